"""Counts the steps that one card or sheet takes, and stops its optional work at an allowance.

The count depends only on the input: a result that is remembered costs what it did when it was worked out.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar, cast

from sheetgen.dice.budget import TooCostlyError, afford

Parameters = ParamSpec("Parameters")
ResultT = TypeVar("ResultT")

_SPENT = "it is over what is left of this run's budget. Use fewer or smaller dice."


class _Bill:
    """What one call of a remembered function cost: its own steps, and the bills of those that it called."""

    def __init__(self, call: Hashable) -> None:
        self._call = call
        self._hash = hash(call)  # Arguments are slow to hash.
        self.steps = 0
        self.parts: list[_Bill] = []

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Bill) and self._call == other._call


@dataclass
class Meter:
    """The steps taken so far, of an allowance."""

    allowance: int
    spent: int = 0
    ran_short: bool = False
    """Whether any work was refused that a larger allowance might admit."""
    is_optional: bool = False
    paid: set[_Bill] = field(default_factory=set)

    def require(self, steps: float) -> None:
        """Raises TooCostlyError if the work in hand is optional, and so many more steps do not fit."""
        if self.is_optional and self.spent + steps > self.allowance:
            self.ran_short = True
            raise TooCostlyError(_SPENT)

    def add(self, steps: int) -> None:
        """Counts the steps even if they are refused, so that all later work is refused too."""
        self.spent += steps
        self.require(0)

    def pay(self, bill: _Bill) -> None:
        """Counts a remembered call, the first time that it is met."""
        if bill not in self.paid:
            self.add(bill.steps)
            for part in bill.parts:
                self.pay(part)
            self.paid.add(bill)


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)
_open_bill: ContextVar[_Bill | None] = ContextVar("open_bill", default=None)


@contextmanager
def metering(allowance: int) -> Iterator[Meter]:
    """Counts the work that this thread does in the block."""
    meter = Meter(allowance)
    token = _meter.set(meter)
    try:
        yield meter
    finally:
        _meter.reset(token)


@contextmanager
def optional_work() -> Iterator[None]:
    """Work that the page can do without. Only here does a spent allowance raise TooCostlyError."""
    meter = _meter.get() or Meter(0)
    was_optional, meter.is_optional = meter.is_optional, True
    try:
        meter.require(0)
        yield
    finally:
        meter.is_optional = was_optional


@contextmanager
def uncounted() -> Iterator[None]:
    """Small work whose result is kept elsewhere, so that only the first to need it would pay."""
    meter_token, bill_token = _meter.set(None), _open_bill.set(None)
    try:
        yield
    finally:
        _open_bill.reset(bill_token)
        _meter.reset(meter_token)


def count(steps: float) -> None:
    """Counts work that is about to be done."""
    if bill := _open_bill.get():
        bill.steps += int(steps)
    if meter := _meter.get():
        meter.add(int(steps))


def spend(steps: float) -> None:
    """Counts one computation that is about to be done, or raises TooCostlyError."""
    afford(steps)
    count(steps)


def foresee(steps: float) -> None:
    """Raises TooCostlyError before a series of computations that would not fit. They count as they come."""
    afford(steps)
    meter = _meter.get()
    # A remembered function must fare the same whether or not it runs.
    if meter and not _open_bill.get():
        meter.require(steps)


def remembered(
    most: int,
) -> Callable[[Callable[Parameters, ResultT]], Callable[Parameters, ResultT]]:
    """`lru_cache`, for a function whose work is counted."""

    def decorate(function: Callable[Parameters, ResultT]) -> Callable[Parameters, ResultT]:
        @lru_cache(maxsize=most)
        def with_bill(*arguments: Any, **named: Any) -> tuple[ResultT, _Bill]:
            bill = _Bill((function, arguments, tuple(named.items())))
            meter = _meter.get()
            # The cache may have dropped a call that has been paid for.
            meter_token = _meter.set(None if meter and bill in meter.paid else meter)
            bill_token = _open_bill.set(bill)
            try:
                result = function(*arguments, **named)
            finally:
                _open_bill.reset(bill_token)
                _meter.reset(meter_token)
            if meter:
                meter.paid.add(bill)
            return result, bill

        @wraps(function)
        def recall(*arguments: Any, **named: Any) -> ResultT:
            result, bill = with_bill(*arguments, **named)
            if outer := _open_bill.get():
                outer.parts.append(bill)
            if meter := _meter.get():
                meter.pay(bill)
            return result

        return cast("Callable[Parameters, ResultT]", recall)

    return decorate
