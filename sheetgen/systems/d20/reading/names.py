"""Matching the names of attacks as people write them: "claws" for "Claw", "longsword" for "+2 longsword"."""

import re
from collections.abc import Iterable
from functools import lru_cache

from sheetgen.regexes import regex
from sheetgen.systems.d20.reading.wording import label, once_each
from sheetgen.systems.prose.text import plain

_IRREGULAR_PLURALS = {
    "hooves": "hoof",
    "knives": "knife",
    "staves": "staff",
    "teeth": "tooth",
    "feet": "foot",
}
_IGNORED_WORDS = {"mwk", "masterwork", "attack"}
# "(Recharge 5-6)"
_NOTE = regex(r"\([^()]*\)")
# The "es" of "touches", the "e" of "antennae", or the "s" of "claws"
_PLURAL_ENDING = regex(r"(?:(?<=ch)|(?<=sh)|(?<=ss))es$|(?<=nna)e$|(?<=[^s])s$")
# The "+2" of "+2 longsword"
_ENHANCEMENT = regex(r"\+[0-9]")
# "tail", of "tail-slap"
_WORD = regex(r"[^\W_]+")
# "+1", "mwk" or "(two-handed)"
_MARK = regex(r"\+[0-9]|mwk|masterwork|\([^()]*\)")
# The "2" of "2 Claws", or the "x2" of "Claw x2". An attack's own name has neither.
_COUNT = regex(
    r"^(?:[0-9]{1,3} ?[x×]?|two|three|four) | (?:[x×] ?[0-9]{1,3}|\w{1,9} ?(?:[x×]|attacks|times)|twice)\b",
    re.I,
)


def bare(name: str) -> str:
    """A name without its note, such as "(Recharge 5-6)"."""
    return " ".join(_NOTE.sub(" ", name).split()).strip(" .:") or name


def short_name(typed_name: str) -> str:
    """A trait's or an action's name as a note under a chart gives it."""
    return label(bare(plain(typed_name)))


def _singular(word: str) -> str:
    for plural, singular in _IRREGULAR_PLURALS.items():
        if word.endswith(plural):
            return word.removesuffix(plural) + singular
    return _PLURAL_ENDING.sub("", word)


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """The words that tell one attack from another: singular and lower case."""
    words = tuple(map(_singular, _WORD.findall(_ENHANCEMENT.sub("", bare(name).casefold()))))
    return tuple(word for word in words if word not in _IGNORED_WORDS) or words


def same_names(typed: str, names: Iterable[str]) -> list[str]:
    """Those that are the typed name, or else differ from it only in number, spacing or enhancement."""
    names = once_each(names)
    wanted = "".join(name_words(typed))
    exact = []
    alike = []
    for name in names:
        if name.casefold() == typed.casefold():
            exact.append(name)
        if wanted and "".join(name_words(name)) == wanted:
            alike.append(name)
    # "claw" and "claws" are one attack, but "+1 dagger" and "dagger" are two.
    marked_alike = [name for name in alike if _marks(name) == _marks(typed)]
    if not alike and not exact and (uncounted := _COUNT.sub("", typed, count=1)) != typed:
        return [name for name in names if name_words(name) == name_words(uncounted)]
    return marked_alike or exact or alike


def _marks(name: str) -> list[str]:
    return _MARK.findall(name.casefold())


def meant_names(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `same_names` gives, or else those of the one attack that has all the typed words."""
    names = once_each(names)
    if same := same_names(typed, names):
        return same
    words = name_words(typed)
    if not words:
        return []
    longer = [name for name in names if set(words) <= set(name_words(name))]
    # "tail" means "spiked tail" sooner than "tail spike".
    meant = [name for name in longer if name_words(name)[-1] == words[-1]] or longer
    if len(set(map(name_words, meant))) == 1:
        return meant
    return []
