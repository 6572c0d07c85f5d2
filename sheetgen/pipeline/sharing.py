"""Sharing out a run's layout: cards among batches, and batches among processes."""

from collections.abc import Callable, Generator, Sequence
from itertools import pairwise
from math import ceil

from sheetgen.compose.workload import in_groups
from sheetgen.pipeline.batches import Batch, TypesetBatch

# Enough to share the cost of embedding fonts, and few enough to keep memory low.
_MOST_CARDS_A_BATCH = 16
# In ordinary cards. It ends a batch of very long entries sooner.
_MOST_WORK_A_BATCH = 60
_MOST_SHEETS_WITHOUT_WORKERS = 4
# A batch of cards is about as much work as so many sheets.
_SHEETS_LIKE_A_BATCH = 3


def in_batches(cards: Sequence[str], work_of: Callable[[str], float]) -> list[list[str]]:
    """The cards in runs of about one length, so that workers end together.

    The number of workers plays no part, as the same input must give the same bytes.
    """
    if not cards:
        return []
    count = ceil(len(cards) / _MOST_CARDS_A_BATCH)
    if count > 1 and count % 2 == 1:
        count += 1
    starts = [len(cards) * number // count for number in range(count + 1)]
    batches = []
    for start, end in pairwise(starts):
        batches += in_groups(cards[start:end], end - start, lambda card: work_of(card) / _MOST_WORK_A_BATCH)
    return batches


def typeset_batches(
    batches: Sequence[Batch], processes: int
) -> Generator[tuple[int, TypesetBatch], None, None]:
    """Each batch's result as it is ready, with its position. Close the generator to stop any workers."""
    if processes == 1 or not _is_worth_workers(batches):
        from sheetgen.pipeline.typesetter import typeset_in_turn

        yield from enumerate(typeset_in_turn(batches))
    else:
        from sheetgen.press.workers import in_parallel

        yield from in_parallel(_typeset_in_worker, batches, processes)


def _is_worth_workers(batches: Sequence[Batch]) -> bool:
    """A worker takes longer to start than a sheet or two take to lay out."""
    return (
        sum(1 if batch.is_sheet else _SHEETS_LIKE_A_BATCH for batch in batches) > _MOST_SHEETS_WITHOUT_WORKERS
    )


def _typeset_in_worker(batch: Batch) -> TypesetBatch:
    # Imported by the worker, so that the parent can start it sooner.
    from sheetgen.pipeline.typesetter import typeset_in_worker

    return typeset_in_worker(batch)
