"""Words that stand where a damage type would, and are nearly one. Any other word may be a homebrew type."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache

from sheetgen.problems import Finding, KeyPath, quoted
from sheetgen.regexes import regex

# "posion"
_WORD = regex(r"\b[a-z]{3,14}\b")
# "posion", of "3 (1d6) posion" or "1d6 points of posion"
_AFTER_AN_AMOUNT = regex(r"[0-9]\)? (?:(?:points? of|extra|persistent|splash) ){0,2}([a-z]{3,14})\b")
# "posion", of "posion damage"; or both words, of "fier or posion damage"
_BEFORE_DAMAGE = regex(r"\b([a-z]{3,14})(?: or ([a-z]{3,14}))? damage")
_LIKENESS = 0.8
# From this length, a slip may add or drop two letters.
_LONG_NAME = 8
_MOST_WORDS_CHECKED = 200
_MOST_FINDINGS = 5
_ENDINGS = ("s", "ed", "y", "ic", "ing", "ous", "ly", "al", "ual", "er", "ers", "ness")
# Real words that are as near to a type as a slip is.
_ORDINARY_WORDS = frozenset(
    {
        *("five", "fine", "ire", "fare", "firm", "file", "fore", "forge", "farce", "old", "could", "cord"),
        *("colt", "clod", "aid", "amid", "arid", "acrid", "avid", "prison", "potion", "piston", "stoic"),
        *("scion", "radiate", "radiates", "lashing", "smashing", "splashing", "stashing", "slaying"),
        *("slaving", "slaking", "picking", "pecking", "pairing", "burgeoning", "lining", "hole", "hold"),
        *("holly", "divide", "diving", "scared", "shared", "scored", "snared", "spared", "spaced", "seared"),
        *("native", "natives", "negates", "negated", "negate", "position", "vitally", "ovoid", "metal"),
        *("metals", "mantle", "menial", "sprite", "sprint", "gold", "goo", "god", "goad", "veil", "awful"),
        *("blend", "breed", "bled", "fired", "forced", "divined", "profaned"),
    }
)


def misspelt_in_text(texts: Iterable[tuple[KeyPath, str]], types: tuple[str, ...]) -> list[Finding]:
    """A warning for each near miss that follows an amount, or comes before "damage"."""
    return _findings(((key, word) for key, text in texts for word in _in_a_types_place(text)), types)


def misspelt_in_lists(texts: Iterable[tuple[KeyPath, str]], types: tuple[str, ...]) -> list[Finding]:
    """A warning for each near miss in texts where any word may be a type, such as resistances."""
    return _findings(((key, word) for key, text in texts for word in _WORD.findall(text.lower())), types)


def near_misses(text: str, types: tuple[str, ...]) -> dict[str, str]:
    """The type that each near miss among the words may mean."""
    words = list(dict.fromkeys(_WORD.findall(text.lower())))[:_MOST_WORDS_CHECKED]
    return {word: meant for word in words if (meant := type_meant(word, types))}


@lru_cache(maxsize=4096)
def type_meant(word: str, types: tuple[str, ...]) -> str:
    """The type that a word in lower case is a slip for, or else nothing."""
    if word in types or word in _ORDINARY_WORDS:
        return ""
    # A word with another first letter is seldom a slip: "gold", "bashing".
    names = [name for name in types if name[0] in word[:2] and word[0] in name[:2]]
    names += [name for name in types if name[1:] == word]
    # "Poisoned" is a condition, and no slip for "poison".
    if any(word.startswith(name) and word.removeprefix(name) in _ENDINGS for name in names):
        return ""
    names = [name for name in names if abs(len(name) - len(word)) <= (2 if len(name) >= _LONG_NAME else 1)]
    near = get_close_matches(word, names, 1, _LIKENESS)
    near += [name for name in names if _is_one_slip_from(word, name)]
    return near[0] if near else ""


def _is_one_slip_from(word: str, name: str) -> bool:
    """Letters out of order, or one wrong letter. In a short word, those leave too little likeness."""
    if len(word) != len(name):
        return False
    return sorted(word) == sorted(name) or sum(a != b for a, b in zip(word, name, strict=True)) == 1


def _in_a_types_place(text: str) -> Iterator[str]:
    text = " ".join(text.lower().replace("*", "").replace("_", "").split())
    yield from _AFTER_AN_AMOUNT.findall(text)
    if " damage" in text:
        for words in _BEFORE_DAMAGE.findall(text):
            yield from filter(None, words)


def _findings(words: Iterable[tuple[KeyPath, str]], types: tuple[str, ...]) -> list[Finding]:
    unknown = dict.fromkeys((key, word) for key, word in words if word not in types)
    findings = []
    for key, word in list(unknown)[:_MOST_WORDS_CHECKED]:
        if meant := type_meant(word, types):
            message = f"{quoted(word)} is not a damage type, and is not counted as one."
            findings.append(Finding(f"{message} Did you mean {quoted(meant)}?", key))
    return findings[:_MOST_FINDINGS]
