"""Slips in an entry's defenses and plain numbers, which would make a chart differ from what was meant."""

import re
from collections.abc import Iterator, Sequence

from sheetgen.dice.notation import tidy
from sheetgen.problems import Finding, KeyPath, quoted
from sheetgen.regexes import regex
from sheetgen.source.fields import split_rating
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.d20.protection import WardEffect
from sheetgen.systems.d20.reading import vitals
from sheetgen.systems.d20.reading.defenses import WARD_KEYS
from sheetgen.systems.d20.reading.reductions import read_reductions
from sheetgen.systems.d20.reading.wards import read_wards
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPE_WORDS
from sheetgen.systems.misspelt_types import misspelt_in_lists, near_misses

_MOST_DOUBTS = 5
# "nan" or "-inf", as a spreadsheet or TOML writes them; or "-3" or "123456789" where no number was read
_FAILED_NUMBER = regex(r"[+-]?(?:nan|inf|infinity|null|undefined)$|[+-]? ?[.,]?[0-9](?![0-9]* ?d[0-9%])")
# What follows the number in "1.25", "1-", "12+2", "10-15", "12 500", "2k" or "1e+20"
_MORE_NUMBER = regex(r"[.,'][0-9]| ?-$|(?: ?[-+*x] ?[0-9]+)+$| [0-9]{3}\b|[kol]\b|e[+-]?[0-9]|[½¼¾]")
# "lots!"
_ONLY_WORDS = regex(r"[^0-9]+")
# "—", "n/a" or "equal to its summoner's", which leave the number out on purpose
_NO_VALUE = regex(r"[-–—]+$|n/a|none|special|varies|see |as |same |equal|half ")
# "2.0", which is how TOML reads 2.000
_LOST_THOUSANDS = regex(r"[1-9]\.0")


def defense_warnings(entry: D20Creature | D20Character, ruleset: Ruleset) -> Iterator[Finding]:
    """The slips in the defenses and numbers of a creature or a character.

    No chart counts a creature's own defenses, so only a character's are warned of in full.
    """
    is_character = isinstance(entry, D20Character)
    yield from _doubtful_numbers(entry)
    for message in reduction_warnings(entry.dr, in_full=is_character):
        yield Finding(message, ("dr",))
    for key, effect in WARD_KEYS.items():
        if is_character or (effect == "resist" and ruleset.resistance_is_a_number):
            for message in ward_warnings(effect, getattr(entry, key), ruleset, in_full=is_character):
                yield Finding(message, (key,))
        if not is_character:
            yield from misspelt_in_lists([((key,), " ".join(getattr(entry, key)))], DAMAGE_TYPE_WORDS)


def reduction_warnings(typed: str, *, in_full: bool = True) -> list[str]:
    """Messages about DR that cannot be read, and `in_full` also about words that are not understood."""
    reading = read_reductions(typed)
    if not in_full:
        return reading.unread
    return [*reading.unread, *reading.doubts.values()][:_MOST_DOUBTS]


def ward_warnings(
    effect: WardEffect, items: Sequence[str], ruleset: Ruleset, *, in_full: bool = True
) -> list[str]:
    """Messages about wards that cannot be read, and `in_full` also about words that are not understood."""
    reading = read_wards(effect, items, ruleset)
    messages = list(reading.unread)
    if not in_full:
        return messages
    misspelt = near_misses(" ".join(items), DAMAGE_TYPE_WORDS)
    for word, meant in misspelt.items():
        messages.append(
            f"{quoted(word)} is not a damage type, so no chart counts it. Did you mean {quoted(meant)}?"
        )
    for words, message in reading.doubts.items():
        if not any(word in words for word in misspelt):
            messages.append(message)
    return messages[:_MOST_DOUBTS]


def _doubtful_numbers(entry: D20Creature | D20Character) -> Iterator[Finding]:
    values: dict[KeyPath, str] = {
        ("ac",): entry.ac,
        ("hp",): entry.hp,
        ("initiative",): entry.initiative or "",
    }
    for name, table in (("saves", entry.saves), ("abilities", entry.abilities)):
        for key, typed in vitals.typed_scores(table).items():
            values[name, key] = typed
    for path, typed in values.items():
        if message := _doubt_about_number(path, typed, is_inherited=entry.extends is not None):
            yield Finding(message, path)
    if isinstance(entry, D20Creature) and _FAILED_NUMBER.match(tidy(entry.cr).lower()):
        rating, _ = split_rating(entry.cr)
        # A sign on a variant's number has a warning of its own, about "extends".
        if rating is None and not (entry.extends and _is_signed(entry.cr)):
            message = f'cr {quoted(entry.cr)} is not a challenge rating. Write it like 5 or "1/4".'
            yield Finding(message, ("cr",))


def _doubt_about_number(path: KeyPath, typed: str, *, is_inherited: bool) -> str:
    """A message if the value is not plainly the number that is read from it, and else nothing."""
    key = path[-1]
    text = tidy(typed).lower()
    value, rest = vitals.split_number(text)
    if value is None:
        has_only_words = key in ("ac", "hp") and _ONLY_WORDS.fullmatch(text) and not _NO_VALUE.match(text)
        if has_only_words or _FAILED_NUMBER.match(text):
            return f"{key} {quoted(typed)} is not a number that can be counted. Write a whole number."
        return ""
    is_doubtful = bool(_MORE_NUMBER.match(rest) or (key == "hp" and _LOST_THOUSANDS.fullmatch(text)))
    if key in ("ac", "hp") and _is_signed(text) and not is_inherited:
        is_doubtful = True
    if is_doubtful:
        return (
            f"{key} {quoted(typed)} is read as {value}. "
            "If that is wrong, write one whole number, with any note in brackets."
        )
    return ""


def _is_signed(typed: str) -> bool:
    return bool(re.match(r"[+-] ?[0-9]", tidy(typed)))
