"""Whether a text may name an entry, in any of the ways that books spell a name."""

import re
from functools import lru_cache

from sheetgen.file_names import without_accents

# "dispel" and "magic", of "dispel magic"
_WORD = re.compile(r"[^\W\d_]{3,}")
# A book may print 3 for III, and "hand" for "arcane hand".
_WORDS_LEFT_OUT = {"iii", "vii", "viii", "arcane", "arcanist"}


def may_name(text: str, name: str) -> bool:
    """Whether the text has all the words of the name, or of a half of "enlarge/reduce", in any order."""
    plain_text = _plain(text)
    for half in _plain(name).split("/"):
        words = set(_WORD.findall(half)) - _WORDS_LEFT_OUT
        if all(word.removesuffix("s") in plain_text for word in words):
            return True
    return False


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    return without_accents(text).casefold()
