"""One item of a list, such as "empowered fireballᴰ (2, DC 17)"."""

import re
from dataclasses import replace

from sheetgen.dice.notation import tidy
from sheetgen.regexes import regex
from sheetgen.source.brackets import mask_brackets
from sheetgen.systems.d20.spells.lists import ListedSpell

_SURE_METAMAGIC = ("empowered", "maximized", "quickened")
# These may as well start the name of a spell, in a game that has no such feats.
_PATHFINDER_METAMAGIC = (
    *_SURE_METAMAGIC,
    *("bouncing", "dazing", "disruptive", "enlarged", "extended", "heightened", "intensified", "merciful"),
    *("persistent", "reach", "selective", "silent", "silenced", "still", "stilled", "toppling", "widened"),
)
# "silent image", which is no silent casting of "image"
_ONLY_LOOKS_LIKE_METAMAGIC = regex(
    r"(?:silent|persistent) (?:image|table|vigor)|heightened (?:awareness|reflexes)|still waters?", re.I
)
_MARK = r"(?:APG|ACG|ARG|U[CEIMW]|[HMO]A|ISWG|ISG|ISM|XGE|TCE|EE|[BDMS])"
MARKS = rf"(?:{_MARK}{{1,3}}(?![\w'’])|[*†‡¹²³⁴]{{1,3}})"
"""A pattern for a footnote's sign, or for the letters that a book prints raised: "*", "D" or "APG"."""
# The "D" of "blessD", "bless D" or "summon monster IID", or the star of "blur*"
_MARKS_AT_END = regex(rf"(?:(?<=[a-z ])|(?<=[ IV][IVX])|(?=[*†‡¹²³⁴])){MARKS}(?:,? ?{MARKS}){{0,3}}$")
# The end of "blur 3/day", "blur at will", "cure wounds 21" or "confusion4th"
_NOTE_AT_END = regex(r" (?:[0-9]/[a-z]+|at[ -]will|[0-9]{2})$|(?<=[a-z])[0-9](?:st|nd|rd|th)$")
# "bull's strength", "blindness/deafness" or "dispel magic, greater"
_NAME = regex(r"[^\W\d_](?:[^\W_]|['’/, .‐‑–—-])*")
# "can" or "following": a word of a sentence, which no spell has in its name
_PROSE = regex(
    r"\b(?:is|are|has|have|can|can't|cannot|may|must|it|its|he|she|his|her|they|their|this|these|that|which|if"
    r"|when|while|but|only|each|following|casts?|uses|using|requiring|per|plus|DC|CL|level|based)\b"
    r"|^(?:the|an?|any|as|at|in|on|with|see (?:below|above|text|page)|none|plus|one|two|three)\b",
    re.I,
)
_LONGEST_NAME = 60
_MOST_WORDS = 7

# " (DC 17)", in text with its brackets masked, or a mark between two brackets
_BRACKET = regex(rf" ?(?:[(\[](?P<inside>#*+)[)\]]?|,? ?(?P<mark>{MARKS}))")
# The comma or semicolon of "2, DC 17", but not that of "1,000"
_BETWEEN_DETAILS = regex(r"(; ?|,(?![0-9]{3}) ?)")
_DC = regex(r"(?:(?:spell )?save )?\bDC ?([0-9]{1,2})\b(?! ?\+)", re.I)  # "DC 17"
_TIMES = regex(r"[x×]? ?([1-9][0-9]?)[x×]?")  # "2" or "x2"
_TIMES_FIRST = regex(r"([1-9]) ?[x×] ?(?=[a-z]{3})")  # The "2x" of "2xbless"
_CASTER_LEVEL = regex(r"(?:CL|caster level) ?([1-9][0-9]?)(?:st|nd|rd|th)?", re.I)  # "CL 12th"
# "level 3 version", "as a 3rd-level spell" or "7th level"
_CAST_AT = regex(
    r"level ([1-9]) version|(?:cast )?(?:(?:as|at) )?(?:an? )?"
    r"(?:([1-9])(?:st|nd|rd|th)[ -]level|level ([1-9])(?= spell))(?: spell| slot| version)?",
    re.I,
)
# "+8 ranged touch", "melee touch +8" or "+8 to hit"
_ATTACK_BONUS = regex(
    r"([+-][0-9]{1,2}) (?:to hit|(?:ranged |melee )?touch(?: attack)?)"
    r"|(?:ranged |melee )?touch(?: attack)? ([+-][0-9]{1,2})",
    re.I,
)


def read_item(text: str, *, is_pathfinder: bool = False, has_level: bool = False) -> ListedSpell | None:
    """The spell of an item that is on one line, or None if it is more than a name, marks and brackets."""
    if times := _TIMES_FIRST.match(text):
        text = f"{text[times.end() :]} ({times[1]})"
    masked = mask_brackets(text)
    position = len(masked.replace("[", "(").partition("(")[0])
    name = text[:position].strip(" ,")
    if len(name) > _LONGEST_NAME:
        return None
    brackets = []
    if marks := _MARKS_AT_END.search(name):
        name = name[: marks.start()].strip(" ,")
        brackets.append(marks[0])
    if tail := _NOTE_AT_END.search(name):
        name = name[: tail.start()]
        brackets.insert(0, tail[0].strip())
    if not _is_a_name(name):
        return None
    while found := _BRACKET.match(masked, position):
        start, position = found.span("mark" if found["mark"] else "inside")
        brackets.append(text[start:position].strip())
        position = found.end()
    if position < len(text):
        return None

    feats = _PATHFINDER_METAMAGIC if is_pathfinder else _SURE_METAMAGIC
    return _with_details(_without_metamagic(tidy(name), feats), brackets, feats, has_level)


def _is_a_name(text: str) -> bool:
    """Whether some words could be the name of a spell."""
    if len(text) > _LONGEST_NAME or text.count(" ") >= _MOST_WORDS:
        return False
    return bool(_NAME.fullmatch(text)) and not _PROSE.search(text)


def _feat(word: str) -> str:
    return word.lower().replace("ised", "ized")


def _without_metamagic(name: str, feats: tuple[str, ...]) -> ListedSpell:
    metamagic = []
    while not _ONLY_LOOKS_LIKE_METAMAGIC.fullmatch(name):
        word, _, rest = name.partition(" ")
        if not rest or _feat(word) not in feats:
            break
        metamagic.append(_feat(word))
        name = rest
    return ListedSpell(name, tuple(metamagic))


def _with_details(
    spell: ListedSpell, brackets: list[str], feats: tuple[str, ...], has_level: bool
) -> ListedSpell:
    """The spell with the numbers in its brackets, and all their other words as its note."""
    dcs = set(_DC.findall("; ".join(brackets)))
    if len(dcs) == 1:
        spell = replace(spell, dc=int(dcs.pop()))
    notes = []
    for bracket in brackets:
        pieces = ["", *_BETWEEN_DETAILS.split(bracket)]
        kept = []
        for separator, detail in zip(pieces[::2], pieces[1::2], strict=True):
            if read := _with_detail(spell, detail.strip(), feats, has_level):
                spell = read
            else:
                kept += [separator, detail]
        notes.append("".join(kept[1:]))
    return replace(spell, note="; ".join(note for note in notes if note))


def _with_detail(
    spell: ListedSpell, detail: str, feats: tuple[str, ...], has_level: bool
) -> ListedSpell | None:
    """The spell with one more of its fields, or None if no field can carry the detail."""
    if spell.dc is not None and _DC.fullmatch(detail):
        return spell
    if _feat(detail) in feats and _feat(detail) not in spell.metamagic:
        return replace(spell, metamagic=(*spell.metamagic, _feat(detail)))
    if has_level and spell.times == 1 and (found := _TIMES.fullmatch(detail)):
        return replace(spell, times=int(found[1]))
    if spell.name.lower() == "summon":  # Its level and numbers are those of what comes.
        return None
    if spell.caster_level is None and (found := _CASTER_LEVEL.fullmatch(detail)):
        return replace(spell, caster_level=int(found[1]))
    if spell.cast_at is None and (found := _CAST_AT.fullmatch(detail)):
        return replace(spell, cast_at=int(found[1] or found[2] or found[3]))
    if spell.attack_bonus is None and (found := _ATTACK_BONUS.fullmatch(detail)):
        return replace(spell, attack_bonus=int(found[1] or found[2]))
    return None
