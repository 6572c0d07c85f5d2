"""Times sheetgen beside a baseline renderer, and prints the table in docs/performance.md.

    python scripts/benchmark.py BASELINE.py MONSTERS.json [--runs 3] [--no-tenfold]
    python scripts/benchmark.py --before CHECKOUT [--fight FILE NAME] [--runs 3]
    python scripts/benchmark.py --forecast [--runs 3]
    python scripts/benchmark.py --books [--runs 3]
    python scripts/benchmark.py --app [--edits 500]

BASELINE.py is called with MONSTERS.json (in 5e-database's format) and a PDF to write. The second form times
one encounter's sheet beside an earlier checkout of sheetgen, which must be able to read FILE. The third times
the forecast of four characters against eight monsters, beside the layout of their sheet. The fourth
times an encounter and `find` with the books on the shelf, which must include srd-2014. The fifth, which
needs that book too, times the app in Chromium.
"""

import argparse
import compileall
import contextlib
import multiprocessing
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from pathlib import Path
from unittest import mock

import psutil

import sheetgen

SHEETGEN = [sys.executable, "-m", "sheetgen"]
QUICK_REPEATS = 3
MOST_MEGABYTES = 450
ONE_LINE_THEME = "article, main, .frame { --accent: #204060 }\n"
MOST_FOR_A_SHEET = 0.6
# In the earlier checkout.
USUAL_FIGHT = ("tests/sheets/fifth.toml", "The Drowned Hollow")
FORECAST_FIGHT = Path(__file__).with_name("four_against_eight.toml")
BOOK_MONSTERS = ("Goblin", "Ogre", "Mage")
BOOK_FIGHT = """system = "5e"
encounter = { name = "Ambush", creatures = { Goblin = 4, Ogre = 1, Mage = 1 } }
pc = [{ name = "Ayla", level = 5, ac = 18, hp = 44 }, { name = "Bren", level = 5, ac = 14, hp = 31 }]
"""
# Each case's time is divided by that of another, and has a target for that ratio.
TARGETS = {
    "Cold `cards`": ("Baseline", 0.25),
    "Cold, with a one-line theme": ("Baseline", 0.29),
    "After editing one monster": ("Baseline", 0.025),
    "Nothing changed": ("Baseline", 0.012),
    "Ten times the monsters": ("Cold `cards`", 10.5),
    "`--help`": ("`import weasyprint`", 0.4),
    "`odds roll 4d6kh3`": ("`import weasyprint`", 0.4),
}


def measure(command: list[str | Path], cache: Path) -> tuple[float, float]:
    """Wall seconds, and the peak megabytes resident in all of the command's processes together."""
    started = time.perf_counter()
    environment = os.environ | {"SHEETGEN_CACHE_DIR": str(cache)}
    process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    peak, finished = [0], threading.Event()

    def sample() -> None:
        while not finished.wait(0.2):
            with contextlib.suppress(psutil.Error):
                peak.append(
                    sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
                )

    threading.Thread(target=sample, daemon=True).start()
    _, errors = process.communicate()
    finished.set()
    if process.returncode:
        sys.exit(f"{command} failed:\n{errors.decode()}")
    return time.perf_counter() - started, max(peak) / 1e6


def variant(toml: str, number: int) -> str:
    """Another name, so that no card is the same, and one of five sets of bonuses to hit."""
    renamed = re.sub(r'(?m)^name = "(.*)"', rf'name = "\1 {number}"', toml, count=1)
    return re.sub(r"\+(\d+) to hit", lambda found: f"+{int(found[1]) + number % 5} to hit", renamed)


def write_tenfold(source: Path, target: Path) -> None:
    target.mkdir()
    for path in source.glob("*.toml"):
        for number in range(10):
            (target / f"{number}-{path.name}").write_text(variant(path.read_text("utf-8"), number), "utf-8")


def one_round(
    baseline: list[str | Path], folder: Path, results: dict[str, list[tuple[float, float]]], is_last: bool
) -> None:
    cache, pdf = folder / "cache", folder / "cards.pdf"

    def time_case(name: str, *command: str | Path) -> None:
        results[name].append(measure(list(command), cache))
        print(f"{name}: {results[name][-1][0]:.2f} s", file=sys.stderr)

    shutil.rmtree(cache, ignore_errors=True)
    time_case("Baseline", *baseline, folder / "baseline.pdf")
    cards = [*SHEETGEN, "cards", folder / "one", "-o", pdf]
    time_case("Cold `cards`", *cards)
    monsters = sorted((folder / "one").glob("*.toml"))
    for repeat in range(QUICK_REPEATS):
        time_case("Nothing changed", *cards)
        edited = monsters[(2 * repeat + 1) * len(monsters) // (2 * QUICK_REPEATS)]
        edited.write_text(variant(edited.read_text("utf-8"), 1), "utf-8")
        time_case("After editing one monster", *cards)
        time_case("`import weasyprint`", sys.executable, "-c", "import weasyprint")
        time_case("`--help`", *SHEETGEN, "--help")
        time_case("`odds roll 4d6kh3`", *SHEETGEN, "odds", "roll", "4d6kh3")
    shutil.rmtree(cache)
    theme = folder / "theme.css"
    theme.write_text(ONE_LINE_THEME, "utf-8")
    time_case("Cold, with a one-line theme", *cards, "--theme", theme)
    # It takes longer than all the rest, and so evens out the machine's noise by itself.
    if is_last and (folder / "ten").exists():
        shutil.rmtree(cache)
        time_case("Ten times the monsters", *SHEETGEN, "cards", folder / "ten", "-o", pdf)


def report(results: dict[str, list[tuple[float, float]]]) -> None:
    seconds = {name: statistics.median(each[0] for each in runs) for name, runs in results.items()}
    print("| Case | Median | Peak memory | Ratio | Target |\n|---|--:|--:|---|---|")
    for name, runs in results.items():
        memory = f"{max(each[1] for each in runs):.0f} MB" if seconds[name] > 1 else ""
        ratio = target = ""
        if name in TARGETS:
            other, most = TARGETS[name]
            is_met = (
                seconds[name] / seconds[other] <= most and max(each[1] for each in runs) <= MOST_MEGABYTES
            )
            ratio, target = (
                f"{seconds[name] / seconds[other]:.3g} × {other}",
                f"{most}: {'met' if is_met else 'missed'}",
            )
        print(f"| {name} | {seconds[name]:.2f} s | {memory} | {ratio} | {target} |")


def processor_seconds(checkout: Path, fight: Path, name: str) -> float:
    """Of a cold `sheet` in all its processes. Unlike the clock's, they leave out waiting for a busy core."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(fight, folder)
        settings = {"PYTHONPATH": str(checkout), "SHEETGEN_CACHE_DIR": "cache"}
        return seconds_in(Path(folder), "sheet", str(copy), "--only", name, "-o", "sheet.pdf", **settings)


def compare_sheets(before: Path, fight: Path, name: str, runs: int) -> None:
    """The two checkouts take turns, so that a change in the machine's load falls on both."""
    now = Path(sheetgen.__file__).parents[1]
    compileall.compile_dir(before / "sheetgen", quiet=1)
    pairs = [[processor_seconds(checkout, fight, name) for checkout in (before, now)] for _ in range(runs)]
    old, new = (statistics.median(seconds) for seconds in zip(*pairs, strict=True))
    ratio = statistics.median(pair[1] / pair[0] for pair in pairs)
    verdict = "met" if ratio <= MOST_FOR_A_SHEET else "missed"
    print("| Encounter | Before | Now | Ratio | Target |\n|---|--:|--:|--:|---|")
    print(f"| {name} | {old:.2f} s | {new:.2f} s | {ratio:.2f} | {MOST_FOR_A_SHEET}: {verdict} |")


def forecast_and_layout_seconds() -> tuple[float, float]:
    """Processor seconds of the two parts of one build. Only the forecast's include the import of its code."""
    from sheetgen.press.fights import FightFitter
    from sheetgen.systems.d20.analysis import fight  # noqa: F401  The sheet needs it with no forecast too.

    seconds: dict[str, float] = defaultdict(float)

    def timed(owner: object, name: str) -> contextlib.AbstractContextManager[object]:
        function = getattr(owner, name)

        def call(*arguments: object) -> object:
            started = time.process_time()
            result = function(*arguments)
            seconds[name] += time.process_time() - started
            return result

        return mock.patch.object(owner, name, call)

    started = time.process_time()
    from sheetgen.systems.d20.analysis import balance

    seconds["forecast_fight"] = time.process_time() - started
    with tempfile.TemporaryDirectory() as folder, timed(balance, "forecast_fight"), timed(FightFitter, "fit"):
        sheetgen.build(FORECAST_FIGHT, folder, only="Four against eight", cache=False, strict=True)
    return seconds["forecast_fight"], seconds["fit"]


def compare_forecast(runs: int) -> None:
    """Each run has a new process, so that no odds are remembered from the last."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        pairs = [pool.apply(forecast_and_layout_seconds) for _ in range(runs)]
    forecast, layout = (statistics.median(seconds) for seconds in zip(*pairs, strict=True))
    ratio = statistics.median(pair[0] / pair[1] for pair in pairs)
    verdict = "met" if ratio < 1 else "missed"
    print("| Encounter | Forecast | Layout | Ratio | Target |\n|---|--:|--:|--:|---|")
    print(f"| Four against eight | {forecast:.2f} s | {layout:.2f} s | {ratio:.2f} | under 1: {verdict} |")


def seconds_in(folder: Path, *arguments: str, **settings: str) -> float:
    """The processor seconds of one command, with those environment variables."""
    environment = os.environ | settings
    before = os.times()
    subprocess.run([*SHEETGEN, *arguments], cwd=folder, env=environment, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def compare_books(runs: int) -> None:
    """With no books, the encounter has copies of the same monsters. The cases take turns."""
    builds, searches = [], []
    with tempfile.TemporaryDirectory() as scratch:
        empty, copied, named = (Path(scratch, name) for name in ("", "copied", "named"))
        for project in (copied, named):
            (project / "input").mkdir(parents=True)
            (project / "input/fight.toml").write_text(BOOK_FIGHT, "utf-8")
        for name in BOOK_MONSTERS:
            seconds_in(copied, "copy", name)
        build = ("build", "--only", "Ambush", "--no-cache")
        for _ in range(runs):
            builds.append((seconds_in(copied, *build, SHEETGEN_DATA_DIR="none"), seconds_in(named, *build)))
            for _ in range(QUICK_REPEATS):
                roll = seconds_in(empty, "odds", "roll", "4d6kh3")
                searches.append((roll, seconds_in(empty, "find", "dragn", "red")))
    print("| Case | Median | Beside | Ratio | Target |\n|---|--:|---|--:|---|")
    for case, other, pairs, most in (
        ("One encounter", "with no books", builds, 1.1),
        ("`find dragn red`", "for `odds roll`", searches, 2),
    ):
        base, seconds = (statistics.median(each) for each in zip(*pairs, strict=True))
        ratio = statistics.median(pair[1] / pair[0] for pair in pairs)
        verdict = "met" if ratio <= most else "missed"
        print(f"| {case} | {seconds:.2f} s | {base:.2f} s {other} | {ratio:.2f} | {most}: {verdict} |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("baseline", type=Path, nargs="?")
    parser.add_argument("monsters", type=Path, nargs="?")
    parser.add_argument("--before", type=Path, metavar="CHECKOUT")
    parser.add_argument("--fight", nargs=2, metavar=("FILE", "NAME"))
    parser.add_argument("--forecast", action="store_true")
    parser.add_argument("--books", action="store_true")
    parser.add_argument("--app", action="store_true")
    parser.add_argument("--no-tenfold", action="store_true", help="leave out ten times the monsters")
    parser.add_argument("--edits", type=int, default=500)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    # An installed package has its bytecode compiled, and a checkout may not.
    compileall.compile_dir(Path(sheetgen.__file__).parent, quiet=1)
    if arguments.app:
        from benchmark_app import compare_app  # It alone needs Playwright.

        compare_app(arguments.edits)
        return
    if arguments.forecast:
        compare_forecast(arguments.runs)
        return
    if arguments.books:
        compare_books(arguments.runs)
        return
    if arguments.before:
        before = arguments.before.resolve()
        file, name = arguments.fight or (before / USUAL_FIGHT[0], USUAL_FIGHT[1])
        compare_sheets(before, Path(file), name, arguments.runs)
        return
    if not arguments.monsters:
        parser.error("give BASELINE.py and MONSTERS.json, or --before, --forecast, --books or --app")
    results: dict[str, list[tuple[float, float]]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        measure([*SHEETGEN, "import", arguments.monsters, "-o", folder / "one"], folder / "cache")
        if not arguments.no_tenfold:
            write_tenfold(folder / "one", folder / "ten")
        baseline = [sys.executable, arguments.baseline, arguments.monsters]
        for run in range(1, arguments.runs + 1):
            one_round(baseline, folder, results, is_last=run == arguments.runs)
    report(results)


if __name__ == "__main__":
    main()
