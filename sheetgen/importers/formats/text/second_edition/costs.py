"""The ways in which books, web pages and notes write the cost of an action."""

import re

from sheetgen.regexes import regex

_GLYPHS = {
    "[three-actions]": r"⬽|[◆❖]{3}|\[>>>\]|\[AAA\]",
    "[two-actions]": r"⬺|[◆❖]{2}|\[>>\]|\[AA\]",
    "[one-action]": r"⬻|[◆❖]|\[>\]|\[A\]",
    "[reaction]": r"[⬲⤾↺↻⟳]|\[R\]",
    "[free-action]": r"[⭓◇]|\[F\]",
}
_SPELLED = {
    "[three-actions]": r"[\[(](?:three|3)[- ]?actions?[\])]|`?pf2: ?3`?",
    "[two-actions]": r"[\[(](?:two|2)[- ]?actions?[\])]|`?pf2: ?2`?",
    "[one-action]": r"[\[(](?:one|single|1)[- ]?action[\])]|`?pf2: ?1`?",
    "[reaction]": r"[\[(]reaction[\])]|`?pf2: ?r\b`?",
    "[free-action]": r"[\[(]free[- ]?action[\])]|`?pf2: ?[0f]\b`?",
}
# "◆◆", "[Two Actions]" or "`pf2:2`"
_MARKS = {mark: regex(f"{glyphs}|(?i:{_SPELLED[mark]})") for mark, glyphs in _GLYPHS.items()}
_PICTURE_NAMES = {
    "Single Action": "[one-action]",
    "One Action": "[one-action]",
    "Two Actions": "[two-actions]",
    "Three Actions": "[three-actions]",
    "Free Action": "[free-action]",
    "Reaction": "[reaction]",
}
# "Two Actions", but not the end of the name in "Chain Reaction Two Actions"
_PICTURE_NAME = regex(rf"(?:{'|'.join(_PICTURE_NAMES)})(?![a-z.,:)])(?! (?:{'|'.join(_PICTURE_NAMES)})| \[)")
# "Melee Single Action", which shows that a browser copied the names of pictures
_SURE_PICTURE_NAME = regex(r"Single\sAction|(?:Two|Three)\sActions|(?:Reaction|Free\sAction)\s?Trigger")
_MARK = r"\[(?:one-action|two-actions|three-actions|reaction|free-action)\]"

# "[reaction]" or "[one-action] to [three-actions]"
COST = regex(rf"{_MARK}(?:,? (?:to |or |[–-] )?{_MARK}){{0,2}}")


def has_picture_names(text: str) -> bool:
    """Whether a block gives costs in words. If not, "Reaction" is a word like any other."""
    return bool(_SURE_PICTURE_NAME.search(text))


def with_marks(text: str, *, picture_names: bool = False) -> str:
    """One line, with each cost as a mark such as "[two-actions]"."""
    for mark, pattern in _MARKS.items():
        text = pattern.sub(f" {mark} ", text)
    if picture_names:
        text = _PICTURE_NAME.sub(lambda found: f" {_PICTURE_NAMES[found[0]]} ", text)
    return re.sub(r"(?<=\]) (?=[,.;)])|(?<=\() (?=\[)", "", " ".join(text.split()))
