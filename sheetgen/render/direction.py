"""Keeping dice and numbers whole and in order among Arabic or Hebrew words.

Left alone, the "2" of "2d6+3" joins the right-to-left words before it, and "5–6" comes out as "6–5".
"""

from sheetgen.regexes import regex

_RIGHT_TO_LEFT = r"\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
_ISOLATE = "\N{LEFT-TO-RIGHT ISOLATE}"
_END_OF_ISOLATE = "\N{POP DIRECTIONAL ISOLATE}"

# The "ז" of "זאב"
_RIGHT_TO_LEFT_LETTER = regex(rf"(?=[^\W\d])[{_RIGHT_TO_LEFT}]")
# The "w" of "wolf"
_OTHER_LETTER = regex(rf"[^\W\d_{_RIGHT_TO_LEFT}]")
# "2d6", "½" or "(2d6 + 3)"
_TERM = rf"(?:(?:\d|[^\W{_RIGHT_TO_LEFT}])++[%°]?|\([^(){_RIGHT_TO_LEFT}]{{1,60}}\))"
# The " + " of "2d6 + 3", but not the ", " of "1, 3"
_LINK = rf"(?:(?![,.;:] [-+−–]?\d)[^\w(){_RIGHT_TO_LEFT}]){{0,6}}"
# "2d6 + 3", "−2", "20/60" or "DC 13". A hyphen straight after a word is no sign: Hebrew joins prefixes so.
_LEFT_TO_RIGHT_RUN = regex(rf"(?:[+−±×]|(?<!\w)[-–])?{_TERM}(?:{_LINK}{_TERM})*+(?:\+(?!\w))?")
# The dash of "5–6", after which a line could break
_BETWEEN_DIGITS = regex(r"(?<=\d)[–/](?=\d)")
# The "." that ends a sentence
_CLOSING_PUNCTUATION = regex(r"[.,:;!?،؛](?= |$)")


def keep_numbers_in_order(pieces: list[str]) -> list[str]:
    """The pieces of one text, with invisible marks around its numbers if it has right-to-left letters."""
    whole = "".join(pieces)
    if whole.isascii():
        return pieces
    right_to_left = len(_RIGHT_TO_LEFT_LETTER.findall(whole))
    if not right_to_left:
        return pieces
    # Each line is ordered on its own, so a run at the end of one needs a mark to say what it stands among.
    mark = "\N{LEFT-TO-RIGHT MARK}"
    if right_to_left >= len(_OTHER_LETTER.findall(whole)):
        mark = "\N{RIGHT-TO-LEFT MARK}"
    marked = []
    for piece in pieces:
        joined = _BETWEEN_DIGITS.sub("\\g<0>\N{WORD JOINER}", piece)
        isolated = _LEFT_TO_RIGHT_RUN.sub(rf"{mark}{_ISOLATE}\g<0>{_END_OF_ISOLATE}{mark}", joined)
        marked.append(_mark_punctuation(isolated, mark))
    return marked


def _mark_punctuation(text: str, mark: str) -> str:
    """Keeps punctuation outside the isolates on the side where its words end."""
    parts = []
    for part in text.split(_ISOLATE):
        inside, end, outside = part.rpartition(_END_OF_ISOLATE)
        parts.append(inside + end + _CLOSING_PUNCTUATION.sub(rf"\g<0>{mark}", outside))
    return _ISOLATE.join(parts)
