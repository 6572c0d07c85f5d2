"""One encounter's rating, threats and forecast, as lines for a terminal."""

import textwrap
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING

import click

from sheetgen.numbers import percent
from sheetgen.problems import printable, series
from sheetgen.systems.balance import Balance, CountChange, Difficulty, Threat
from sheetgen.systems.outlook import gap_from_rating, losses_of
from sheetgen.systems.verdict import (
    close_share,
    full_verdict_lines,
    never_certain,
    old_cr_remark,
    xp_in_words,
)

if TYPE_CHECKING:
    from sheetgen.api import BalancedEncounter

BLOCKS = "█▓░·─×–"
"""What it prints that is not ASCII, other than users' text."""

_TO_ASCII = str.maketrans(BLOCKS + "−’", "#=:.-x--'")
_SHADES = "█▓░"
_EMPTY = "·"
_INDENT = "  "
_CHANCE_BAR = 20
_LONGEST_XP_BAR = 50
_TACTICS = {"spread": "Foes pick at random", "focus": "Foes gang up"}


class BalanceReport:
    """Lays out one encounter, in lines of at most `width` wherever names allow."""

    def __init__(self, width: int, is_ascii: bool) -> None:
        self._width = width
        self._is_ascii = is_ascii
        self._lines: list[str] = []

    def lines(self, encounter: "BalancedEncounter") -> list[str]:
        """The verdict, and then each part in detail, or else what would give it."""
        balance = encounter.balance
        self._add(_bold(_safe(encounter.name)) + _safe(f"  ({encounter.game}, {encounter.place})"))
        self._add("─" * self._width)
        foes = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in encounter.foes)
        self._say(f"{foes} against {', '.join(balance.characters) or 'nobody'}", depth=0)
        if summary := full_verdict_lines(balance, close_share):
            self._add("")
        for opening, rest in summary:
            self._say(f"{opening} {rest}." if rest else f"{opening}.")
        self._rating(balance)
        self._threats(balance.threats)
        self._forecast(balance)
        if not (summary or balance.why_no_difficulty or balance.forecasts.why_none):
            self._say("There is nothing to tell of this fight. It needs a party, with hit points.")
        return self._lines

    def _rating(self, balance: Balance) -> None:
        difficulty = balance.difficulty
        if difficulty is None:
            self._missing("Rating", balance.why_no_difficulty)
            return
        self._heading("Rating", f"by the {difficulty.book} rules, from XP alone")
        if difficulty.steps:
            self._ladder(difficulty)
            self._add("")
            self._changes("easier", [change for change in difficulty.changes if not change.is_harder])
            self._changes("harder", [change for change in difficulty.changes if change.is_harder])
        else:
            self._say(f"{difficulty.rating.capitalize()}: {xp_in_words(difficulty)}.")
        if difficulty.with_old_cr:
            self._add("")
            self._say(f'{old_cr_remark(difficulty)} Type a "cr" or an "xp" to change it.')
        if gap_from_rating(balance):
            self._add("")
            self._say(
                f"The rating trusts each creature's {difficulty.rated_by}, but the figures below come from "
                "its attacks and hit points. They are far apart, so check what is typed for both sides."
            )
        for remark in difficulty.remarks:
            self._add("")
            self._say(remark)

    def _ladder(self, difficulty: Difficulty) -> None:
        """A bar for each step, with the fight's own in its place among them."""
        xp = difficulty.xp if difficulty.adjusted_xp is None else difficulty.adjusted_xp
        word = "up to" if difficulty.are_ceilings else "from"
        rows = [(step.rating, word, step.xp) for step in difficulty.steps]
        place = sum(step.xp < xp if difficulty.are_ceilings else step.xp <= xp for step in difficulty.steps)
        rows.insert(place, ("this fight", "", xp))
        most = max(amount for _, _, amount in rows)
        label_width = max(len(label) for label, _, _ in rows)
        texts = [
            f"{label:<{label_width}}  {before:>{len(word)}} {amount:>{len(f'{most:,}')},} XP  "
            for label, before, amount in rows
        ]
        room = min(_LONGEST_XP_BAR, self._width - len(_INDENT + texts[0]))
        for number, (text, (_, _, amount)) in enumerate(zip(texts, rows, strict=True)):
            length = round(room * amount / most)
            line = _bold(text + _SHADES[0] * length) if number == place else text + _SHADES[-1] * length
            self._add(_INDENT + line)

    def _changes(self, aim: str, changes: Sequence[CountChange]) -> None:
        if not changes:
            self._say(f"Changing the number of one kind of creature gives no {aim} rating.")
            return
        self._say(f"To make it {aim}:")
        for change in changes:
            step = f"Use {change.creature} ×{change.count} in place of ×{change.present_count}"
            if change.count == 0:
                step = f"Leave out {'every ' if change.present_count > 1 else ''}{change.creature}"
            self._say(f"{step}, and it is {change.rating}.", depth=2)

    def _threats(self, threats: Sequence[Threat]) -> None:
        if not threats:
            return
        unit = threats[0].unit
        self._heading("Threats", f"the exact chance that one foe alone drops one character, by each {unit}")
        name_width = max(
            *(_columns(threat.character) + len(_INDENT) for threat in threats),
            *(_columns(threat.creature) for threat in threats),
        )
        for number, creature in enumerate(dict.fromkeys(threat.creature for threat in threats)):
            own = [threat for threat in threats if threat.creature == creature]
            if number:
                self._add("")
            turns = "".join(
                f"{f'{shade} {turn + 1}':>6}" for turn, shade in enumerate(_SHADES[: len(own[0].drops)])
            )
            self._add(_INDENT + _bold(_padded(creature, name_width)) + turns)
            for threat in own:
                chances = "".join(f"{percent(chance):>6}" for chance in threat.drops)
                name = _padded(_INDENT + threat.character, name_width)
                self._add(f"{_INDENT}{name}{chances}  {_bar(threat.drops)}")
            self._plans(own)
            if left_out := dict.fromkeys(name for threat in own for name in threat.left_out):
                self._say(f"{', '.join(left_out)}. The chances are at least these.", "Left out: ", depth=2)

    def _plans(self, threats: Sequence[Threat]) -> None:
        """One line for each different plan of one creature."""
        targets: dict[tuple[str, ...], list[str]] = {}
        for threat in threats:
            targets.setdefault(threat.plan, []).append(threat.character)
        for plan, names in targets.items():
            who = f"Against {series(names)}, it" if len(targets) > 1 else "It"
            self._say(f"{who} uses {_plan_in_words(plan, threats[0].unit)}.", depth=2)

    def _forecast(self, balance: Balance) -> None:
        forecasts = balance.forecasts
        each = forecasts.each
        if not each:
            self._missing("Forecast", forecasts.why_none)
            return
        self._heading("Forecast", f"an estimate, from {each[0].fights:,} simulated fights for each column")
        shares = [
            ("The party wins", [forecast.party_wins for forecast in each]),
            ("The party loses", losses_of(balance)),
            ("Someone drops", [forecast.anyone_drops for forecast in each]),
        ]
        if any(forecast.unfinished for forecast in each):
            shares.insert(2, ("Nobody wins", [forecast.unfinished for forecast in each]))
        if all(forecast.drops for forecast in each):
            for number, name in enumerate(balance.characters):
                shares.append((_INDENT + name, [forecast.drops[number] for forecast in each]))
        label_width = max(_columns(label) for label, _ in shares)
        column = min(_CHANCE_BAR + 8, (self._width - label_width - len(_INDENT)) // len(each))
        rows = [
            ("", [_TACTICS[forecast.tactics] for forecast in each]),
            ("It lasts", [f"{forecast.mean_rounds:4.1f}  {forecasts.unit}s" for forecast in each]),
        ]
        for label, values in shares:
            kept = map(never_certain, values)
            rows.append((label, [f"{percent(share):>4}  {_bar([share], column - 8)}" for share in kept]))
        for label, cells in rows:
            self._add(
                _INDENT + _padded(label, label_width) + "".join(f"  {cell}".ljust(column) for cell in cells)
            )
        self._add("")
        self._say("Foes that gang up all turn on whoever has the least left.")
        if forecasts.assumed:
            self._say(f"{'; '.join(forecasts.assumed)}.", "Assumed: ")
        if forecasts.not_counted:
            why = "The forecast cannot play these, so the real fight may go otherwise."
            self._say(f"{', '.join(forecasts.not_counted)}. {why}", "Left out: ")
        if forecasts.never_chosen:
            why = "These can be counted, but something else always does more damage to a single target."
            self._say(f"{', '.join(forecasts.never_chosen)}. {why}", "Never the best choice: ")

    def _missing(self, title: str, why: str) -> None:
        if why:
            self._heading(title, "none")
            self._say(why)

    def _heading(self, title: str, aside: str) -> None:
        self._add("")
        first, *rest = textwrap.wrap(f"{title}: {aside}", self._width)
        for line in (_bold(title) + first.removeprefix(title), *rest):
            self._add(line)

    def _say(self, text: str, lead: str = "", depth: int = 1) -> None:
        """A paragraph, whose later lines hang under its first word."""
        first = _INDENT * depth + lead
        later = " " * len(first) + ("" if lead else _INDENT)
        for line in textwrap.wrap(
            _safe(text), self._width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
        ):
            self._add(line)

    def _add(self, line: str) -> None:
        self._lines.append((line.translate(_TO_ASCII) if self._is_ascii else line).rstrip())


def _bar(chances: Sequence[Fraction], length: int = _CHANCE_BAR) -> str:
    """Rising chances out of 100%, each in a lighter shade."""
    bar = ""
    for chance, shade in zip(chances, _SHADES, strict=False):
        bar = bar.ljust(round(chance * length), shade)
    return bar.ljust(length, _EMPTY)


def _plan_in_words(plan: Sequence[str], unit: str) -> str:
    """Such as "Bite each time", or "Breath (round 1), then Bite (rounds 2–3)"."""
    runs = [(deed or "nothing", len(list(run))) for deed, run in groupby(plan)]
    if len(runs) == 1:
        return f"{runs[0][0]} each time"
    steps = []
    first = 1
    for deed, count in runs:
        when = f"{unit} {first}" if count == 1 else f"{unit}s {first}–{first + count - 1}"
        steps.append(f"{deed} ({when})")
        first += count
    return ", then ".join(steps)


def _safe(text: str) -> str:
    return printable(text).replace("\n", " ").replace("\t", " ")


def _bold(text: str) -> str:
    return click.style(text, bold=True)


def _columns(text: str) -> int:
    """How many columns of a terminal it takes: two for "龍", and none for a combining accent."""
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return len(letters) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in letters)


def _padded(text: str, width: int) -> str:
    return _safe(text) + " " * (width - _columns(text))
