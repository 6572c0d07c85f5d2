"""Try each limit, just under and just over, and print a table of what it cost.

    python scripts/check_limits.py [WORD ...] [--seconds 120] [--megabytes 3000] [--keep FOLDER]

Words choose the cases whose names have one of them. Each command runs alone, with an empty cache and shelf,
under a cap on processor time and on address space, so this needs Linux. The exit status is 1 if a command is
stopped or crashes, or if a limit is not where it is said to be.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from limit_cases import CASES
from limit_cases.case import Case

_OVER_BUDGET = "share of this run's budget"


@dataclass(frozen=True)
class Trial:
    """How one command ended."""

    status: int
    messages: str
    seconds: float
    megabytes: int

    @property
    def has_failed(self) -> bool:
        """Whether it crashed, or met a cap."""
        return self.status not in (0, 1, 2) or "Traceback" in self.messages

    def __str__(self) -> str:
        ending = "refused" if self.status else "done"
        if self.has_failed:
            ending = "FAILED"
        elif not self.status and _OVER_BUDGET in self.messages:
            ending = "fewer charts"
        return f"{ending}, {self.seconds:.1f} s, {self.megabytes} MB"


def write_files(number: int, size: int, folder: Path) -> None:
    """Writes the input of one of the cases."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in CASES[number].files(size).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def try_case(case: Case, size: int, folder: Path, seconds: int, megabytes: int) -> Trial:
    """Runs the case's command in the folder."""
    # In another process, as a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as writer:
        writer.submit(write_files, CASES.index(case), size, folder).result()
    places = {"SHEETGEN_CACHE_DIR": str(folder / ".cache"), "SHEETGEN_DATA_DIR": str(folder / ".data")}
    caps = f'ulimit -t {seconds} -v {megabytes * 1000}; exec "$@"'
    command = ["bash", "-c", caps, "-", sys.executable, "-m", "sheetgen", *case.arguments(size)]
    log = folder / ".messages"
    with log.open("wb") as output:
        child = subprocess.Popen(command, cwd=folder, env=os.environ | places, stdout=output, stderr=output)
        _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return Trial(child.returncode, log.read_text(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1000)


def main() -> int:
    """Prints the table, a row at a time."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--megabytes", type=int, default=3000)
    parser.add_argument("--keep", type=Path, help="A folder to keep the inputs and messages in.")
    options = parser.parse_args()

    def trial_of(case: Case, size: int) -> Trial:
        with tempfile.TemporaryDirectory() as scratch:
            folder = (options.keep or Path(scratch)).absolute() / f"{CASES.index(case)}-{size}"
            return try_case(case, size, folder, options.seconds, options.megabytes)

    print("| What | Size | At that size | One more |\n|---|---|---|---|")
    is_well = True
    for case in CASES:
        if options.words and not any(word in case.name for word in options.words):
            continue
        under = trial_of(case, case.size)
        is_well &= not under.has_failed
        beyond = ""
        if case.refusal:
            over = trial_of(case, case.size + 1)
            is_refused_early = under.status != 0 and case.refusal in under.messages
            is_in_place = case.refusal in over.messages and not is_refused_early
            is_well &= is_in_place and not over.has_failed
            beyond = str(over) if is_in_place else f"{over}; THE LIMIT IS ELSEWHERE"
        print(f"| {case.name} | {case.size:,} | {under} | {beyond} |", flush=True)
    return 0 if is_well else 1


if __name__ == "__main__":
    sys.exit(main())
