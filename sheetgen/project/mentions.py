"""Whether a text may name an entry, in any of the ways that books spell a name."""

from functools import lru_cache

from sheetgen import limits
from sheetgen.file_names import without_accents
from sheetgen.regexes import regex

# "dispel" and "magic", of "dispel magic"
_WORD = regex(r"[^\W\d_]{3,}")
# A book may print 3 for III, and "hand" for "arcane hand".
_WORDS_LEFT_OUT = {"iii", "vii", "viii", "arcane", "arcanist"}


def may_name(text: str, name: str) -> bool:
    """Whether the text has all the words of the name, or of a half of "enlarge/reduce", in any order."""
    plain_text = _plain(text)
    for stems in _stems_of_halves(name):
        for stem in stems:
            if stem not in plain_text:
                break
        else:
            return True
    return False


# Every name is tried on every caster, so a smaller cache would never be hit.
@lru_cache(maxsize=2 * limits.ENTRIES)
def _stems_of_halves(name: str) -> tuple[tuple[str, ...], ...]:
    halves = []
    for half in _plain(name).split("/"):
        words = set(_WORD.findall(half)) - _WORDS_LEFT_OUT
        halves.append(tuple(word.removesuffix("s") for word in words))
    return tuple(halves)


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    return without_accents(text).casefold()
