"""`benchmark.py --app`: a real server and a real Chromium, from a click to the picture on screen."""

import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

SHEETGEN = [sys.executable, "-m", "sheetgen"]
MONSTERS = ("Goblin", "Ogre", "Mage")
LARGEST_COUNT = 8
MOST_EDITS = LARGEST_COUNT ** len(MONSTERS) - 1
COLD_BUILDS = 10
SEARCHES = ("g", "gob", "dragn red", "undead", "zzzz")
MOST_FOR_AN_EDIT, MOST_FOR_A_SEARCH, MOST_GROWTH = 0.5, 0.1, 1.1
BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The characters deal damage, so that every edit has a forecast.
FIGHT = """system = "5e"
pc = [
    { name = "Ayla", level = 5, ac = 18, hp = 49, damage_per_round = 15 },
    { name = "Borin", level = 5, ac = 17, hp = 43, damage_per_round = 12 },
    { name = "Cass", level = 5, ac = 15, hp = 38, damage_per_round = 16 },
    { name = "Dara", level = 5, ac = 13, hp = 32, damage_per_round = 14 },
]

[[encounter]]
name = "Ambush"
creatures = { Goblin = 1, Ogre = 1, Mage = 1 }
"""
# Clicks the button, if one is named, and gives the seconds until a frame shows the verdict and a new sheet.
CLICK_AND_WATCH = """async (label) => {
    const find = (selector) => document.querySelector(selector);
    const frame = () => new Promise(requestAnimationFrame);
    const change = () => new Promise((resolve) => {
        const observer = new MutationObserver(() => resolve(observer.disconnect()));
        observer.observe(document.body, { subtree: true, childList: true, attributes: true });
        setTimeout(resolve, 1000);
    });
    const before = label && find(".preview img").src;
    const started = performance.now();
    if (label) find(`button[aria-label="${label}"]`).click();
    while (true) {
        await change();
        if (find(".preview.outdated") || performance.now() - started > 120000) {
            throw new Error(`No new sheet: ${find(".preview")?.innerText}`);
        }
        const image = find('.preview[aria-busy="false"] img');
        const hasSheet = image?.naturalWidth && image.src !== before;
        if (hasSheet && find('.verdict[aria-busy="false"] strong')) break;
    }
    // The second frame begins when the first has been painted.
    await frame();
    await frame();
    return (performance.now() - started) / 1000;
}"""
SEARCH = """async (words) => {
    const started = performance.now();
    const answer = await fetch(`/api/search?${new URLSearchParams({ system: "5e", words })}`);
    if (!(await answer.json()).has_books) throw new Error("The search found no book.");
    return (performance.now() - started) / 1000;
}"""


def clicks() -> Iterator[str]:
    """The labels of buttons. The counts go to and fro, so that no encounter comes twice."""
    counts = dict.fromkeys(MONSTERS, 1)
    steps = dict.fromkeys(MONSTERS, 1)
    for _ in range(MOST_EDITS):
        for monster in MONSTERS:
            if 1 <= counts[monster] + steps[monster] <= LARGEST_COUNT:
                counts[monster] += steps[monster]
                yield f"One {monster} {'more' if steps[monster] > 0 else 'fewer'}"
                break
            steps[monster] *= -1


@contextlib.contextmanager
def browser_page() -> Iterator[Page]:
    path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    if path is None:
        sys.exit("--app needs Chromium. Install it.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield browser.new_page(viewport={"width": 1366, "height": 768})


@contextlib.contextmanager
def running_app(project: Path, cache: Path) -> Iterator[tuple[psutil.Popen, str]]:
    """The server, and its address."""
    command = [*SHEETGEN, "app", project, "--no-open", "--port", "0"]
    environment = os.environ | {"SHEETGEN_CACHE_DIR": str(cache)}
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def megabytes(server: psutil.Popen) -> float:
    """Resident in the server and its workers."""
    total = 0
    for process in (server, *server.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


def cold_seconds(project: Path) -> float:
    started = time.perf_counter()
    command = [*SHEETGEN, "sheet", "--only", "Ambush", "--no-cache", "-o", project.parent / "cold.pdf"]
    subprocess.run(command, cwd=project, check=True, capture_output=True)
    return time.perf_counter() - started


def measure(edits: int, scratch: Path) -> dict[str, list[float]]:
    """Every so often, the command line builds the sheet that is on screen, while the app is idle."""
    project = scratch / "project"
    (project / "input").mkdir(parents=True)
    (project / "sheetgen.toml").touch()
    (project / "input/fight.toml").write_text(FIGHT, "utf-8")
    found: dict[str, list[float]] = defaultdict(list)
    with browser_page() as page:
        started = time.perf_counter()
        with running_app(project, scratch / "cache") as (server, address):
            found["first line"].append(time.perf_counter() - started)
            page.goto(address)
            page.evaluate(CLICK_AND_WATCH, "")
            found["first sheet"].append(time.perf_counter() - started)
            for number, label in zip(range(edits), clicks(), strict=False):
                found["edit"].append(page.evaluate(CLICK_AND_WATCH, label))
                found["memory"].append(megabytes(server))
                print(f"{label}: {found['edit'][-1]:.2f} s, {found['memory'][-1]:.0f} MB", file=sys.stderr)
                if number % max(1, edits // COLD_BUILDS) == 0:
                    found["search"] += [page.evaluate(SEARCH, words) for words in SEARCHES]
                    found["cold"].append(cold_seconds(project))
                    found["ratio"].append(found["edit"][-1] / found["cold"][-1])
    return found


def report(found: dict[str, list[float]]) -> None:
    median = {name: statistics.median(values) for name, values in found.items()}
    fifth = max(1, len(found["memory"]) // 5)
    early, late = statistics.median(found["memory"][:fifth]), statistics.median(found["memory"][-fifth:])

    def seconds(case: str, name: str, ratio: str = " | ") -> None:
        print(f"| {case} | {median[name]:.2f} s | {max(found[name]):.2f} s | {ratio} |")

    def judged(ratio: float, most: float) -> str:
        return f"{ratio:.2f} | {most}: {'met' if ratio <= most else 'missed'}"

    print("| Case | Median | Most | Ratio | Target |\n|---|--:|--:|--:|---|")
    seconds("Cold `sheet`", "cold")
    seconds("From a click to the verdict and the sheet", "edit", judged(median["ratio"], MOST_FOR_AN_EDIT))
    seconds("A search", "search", judged(median["search"] / median["cold"], MOST_FOR_A_SEARCH))
    memory = f"{early:.0f} MB, then {late:.0f} MB | {max(found['memory']):.0f} MB"
    print(f"| Memory over {len(found['edit'])} edits | {memory} | {judged(late / early, MOST_GROWTH)} |")
    seconds("From `sheetgen app` to its first line", "first line")
    seconds("From `sheetgen app` to the first sheet", "first sheet")


def compare_app(edits: int) -> None:
    """The shelf must include srd-2014."""
    if not 1 <= edits <= MOST_EDITS:
        sys.exit(f"--edits must be from 1 to {MOST_EDITS}.")
    with tempfile.TemporaryDirectory() as scratch:
        report(measure(edits, Path(scratch)))
