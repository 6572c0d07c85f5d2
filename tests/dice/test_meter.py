"""The count of steps depends on the work asked for, and never on what a cache holds."""

import pytest

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import count, foresee, metering, optional_work, remembered
from sheetgen.dice.notation import parse


@pytest.mark.parametrize("cache_size", [0, 1, 100])
def test_a_remembered_call_costs_the_same_once_whatever_is_cached(cache_size):
    @remembered(cache_size)
    def inner(steps):
        count(steps)

    @remembered(cache_size)
    def outer(first, second):
        count(1)
        inner(first)
        inner(second)

    for _ in range(2):
        with metering(10_000) as meter:
            outer(10, 100)
            outer(100, 1000)
            outer(10, 100)
        assert meter.spent == 1112


@pytest.mark.parametrize("dice", ["7d19r1", "5d17kh2", "3d23+2d29"])
def test_dice_cost_the_same_the_second_time(dice):
    costs = []
    for _ in range(2):
        with metering(10**9) as meter:
            parse(dice).distribution()
        costs.append(meter.spent)
    assert costs[0] == costs[1] > 0


def test_only_optional_work_is_refused():
    with metering(10) as meter:
        count(11)
        assert not meter.ran_short
        with pytest.raises(TooCostlyError), optional_work():
            pass
        assert meter.ran_short


def test_work_that_is_refused_beforehand_leaves_room_for_less():
    with metering(10) as meter, optional_work():
        with pytest.raises(TooCostlyError):
            foresee(11)
        count(10)
    assert (meter.spent, meter.ran_short) == (10, True)
