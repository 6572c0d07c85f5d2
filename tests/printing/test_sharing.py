import pytest

from sheetgen.pipeline.sharing import in_batches


@pytest.mark.parametrize(
    ("cards", "sizes"),
    [(0, []), (1, [1]), (16, [16]), (17, [8, 9]), (33, [8, 8, 8, 9]), (64, [16] * 4)],
)
def test_batches_are_even_in_size_and_in_number(cards, sizes):
    assert [len(batch) for batch in in_batches(list(range(cards)), lambda card: 1)] == sizes


def test_every_card_is_in_one_batch_in_its_order():
    for count in range(200):
        cards = [str(number) for number in range(count)]
        assert [card for batch in in_batches(cards, lambda card: 1) for card in batch] == cards


def test_very_long_entries_end_a_batch_sooner():
    assert in_batches([1, 70, 1, 1], lambda work: work) == [[1, 70], [1, 1]]
