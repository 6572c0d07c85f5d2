"""The laid-out pages of every job: from the cache where nothing has changed, and else typeset in batches."""

import contextlib
import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypedDict

from sheetgen.assets import digest
from sheetgen.compose.products import PrintJob
from sheetgen.pipeline.cache import Cache, key_of
from sheetgen.pipeline.fingerprint import fingerprint
from sheetgen.pipeline.long_runs import WorkAhead
from sheetgen.pipeline.page_setup import PageSetup
from sheetgen.pipeline.request import Progress
from sheetgen.press.arrangement import Face
from sheetgen.problems import Finding, InputError, Problem

if TYPE_CHECKING:
    from sheetgen.pipeline.batches import TypesetBatch

_MOST_BYTES_HELD = 3_000_000


@dataclass(frozen=True)
class LaidOut:
    """One job's finished pages, and what was found on the way."""

    identity: str
    """Changes whenever the pages, or the code that will place them, do."""
    faces: tuple[Face, ...]
    findings: tuple[Finding, ...]
    problems: tuple[Problem, ...]
    """About the theme or the installation, and so not about any entry."""


class _CacheRecord(TypedDict):
    """What the cache holds of one job. Its pages are in a PDF that it shares with its batch."""

    pdf_key: str
    pages: list[int]
    findings: list[dict[str, Any]]
    problems: list[dict[str, Any]]
    file_digests: dict[str, str]


class LayoutRun:
    """Lays out the jobs of one run, in up to so many `processes`."""

    def __init__(
        self, setup: PageSetup, store: Cache, processes: int, work: WorkAhead, progress: Progress
    ) -> None:
        self._setup = setup
        self._store = store
        self._processes = processes
        self._work = work
        self._progress = progress
        self._fingerprint = fingerprint(setup)
        self._stored_pdf = cache(store.get)
        self._digest = cache(lambda path: digest(Path(path)))

    def lay_out(self, cards: Sequence[PrintJob], sheets: Sequence[PrintJob]) -> dict[PrintJob, LaidOut]:
        """The pages of each job. Jobs with the same recipe are laid out once."""
        keys = {job: key_of(self._fingerprint, job.recipe) for job in (*sheets, *cards)}
        done = {}
        missing = {}
        for key, job in {key: job for job, key in keys.items()}.items():
            recalled = self._recall(key)
            if recalled:
                done[key] = recalled
            else:
                missing[key] = job
        self._work.begin(missing.values())
        if missing:
            self._typeset(missing, {keys[job] for job in sheets}, done)
        return {job: done[key] for job, key in keys.items()}

    def _typeset(self, missing: dict[str, PrintJob], sheet_keys: set[str], done: dict[str, LaidOut]) -> None:
        # Imported here, as a cached build does without them.
        from sheetgen.pipeline.batches import Batch
        from sheetgen.pipeline.sharing import in_batches, typeset_batches

        groups = [[key] for key in missing if key in sheet_keys]
        card_keys = [key for key in missing if key not in sheet_keys]
        groups += in_batches(card_keys, lambda key: self._work.of(missing[key]))
        batches = []
        for group in groups:
            recipes = [missing[key].recipe for key in group]
            batches.append(Batch(self._setup, recipes, is_sheet=group[0] in sheet_keys))
        total = len(done) + len(missing)
        self._progress(len(done), total)
        unread = []
        # The PDFs of a large run wait on the disk until the workers have given their memory back.
        with _spool() as spool:
            with contextlib.closing(typeset_batches(batches, self._processes)) as results:
                finished = len(done)
                for position, result in results:
                    unread.append((self._remember(groups[position], result), len(result.pdf)))
                    spool.write(result.pdf)
                    finished += len(groups[position])
                    self._progress(finished, total)
            spool.seek(0)
            for records, size in unread:
                pdf = spool.read(size)
                done |= {key: _from_record(key, record, pdf) for key, record in records.items()}

    def _remember(self, keys: Sequence[str], batch: "TypesetBatch") -> dict[str, _CacheRecord]:
        pdf_key = key_of(batch.pdf)
        # An error may lie in a missing file, whose arrival the cache would not notice.
        is_worth_keeping = not batch.has_errors
        if is_worth_keeping:
            self._store.put(pdf_key, batch.pdf)
        records = {}
        for key, part in zip(keys, batch.parts, strict=True):
            records[key] = _CacheRecord(
                pdf_key=pdf_key,
                pages=list(part.pages),
                findings=[asdict(finding) for finding in part.findings],
                problems=[asdict(problem) for problem in batch.problems],
                file_digests=batch.file_digests,
            )
            if is_worth_keeping:
                self._store.put(key, json.dumps(records[key]).encode())
        return records

    def _recall(self, key: str) -> LaidOut | None:
        """None if the cache lacks the job, or if an image or a font that it used has changed."""
        stored = self._store.get(key)
        if stored is None:
            return None
        record: _CacheRecord = json.loads(stored)
        if any(self._digest(path) != content for path, content in record["file_digests"].items()):
            return None
        pdf = self._stored_pdf(record["pdf_key"])
        if pdf is None:
            return None
        return _from_record(key, record, pdf)


@contextlib.contextmanager
def _spool() -> Iterator[IO[bytes]]:
    """A place for bytes, which moves from memory to a temporary file as it grows.

    Layout has temporary files too, so a failure of any in the block is reported here.
    """
    try:
        with tempfile.SpooledTemporaryFile(_MOST_BYTES_HELD) as spool:
            yield spool
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"layout could not use its temporary files: {cause}. Free some space.") from None


def _from_record(key: str, record: _CacheRecord, pdf: bytes) -> LaidOut:
    return LaidOut(
        identity=f"{key} {record['pdf_key']}",
        faces=tuple(Face(pdf, page) for page in record["pages"]),
        findings=tuple(Finding(**_with_tuples(fields)) for fields in record["findings"]),
        problems=tuple(Problem(**_with_tuples(fields)) for fields in record["problems"]),
    )


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    """Turns back into tuples what JSON has made into lists."""
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}
