"""Other tools' HTML, Markdown and typography, reduced to the little that our text may use."""

import html
import re
from itertools import pairwise

from sheetgen.regexes import regex

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
# The full-width forms of ASCII, which East Asian keyboards type, are at a fixed distance from it.
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}
_CHARACTERS = str.maketrans(
    _LIGATURES
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\t", " ")
    | dict.fromkeys("\u2028\u2029\x0b\x0c\x85\r", "\n")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | dict.fromkeys("\u2010\u2011", "-")
    | _FULL_WIDTH
)
# A terminal's colour code, such as "\x1b[31m", a control character, or half of a surrogate pair.
_UNPRINTABLE = regex("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_BLOCK_TAGS = "br|p|div|hr|h[1-6]|ul|ol|li|tr|table|tbody|thead|blockquote"
_BLOCK_TAG = regex(_BLOCK_TAGS)  # "h2"
# '<span class="dc">' or "</p>"
_TAG = regex(
    rf"<(/?)({_BLOCK_TAGS}|b|strong|i|em|u|a|span|sup|sub|small|font|center|img|td|th)"
    r"(?: +[a-z-]{1,30} ?=[^<>\n]{0,500})? ?/?>",
    re.I,
)
_TAG_REPLACEMENTS = {"b": "**", "strong": "**", "i": "*", "em": "*", "td": " ", "th": " "}
# "&amp;" or "&#8212;"
_ENTITY = regex(r"&(?:[a-zA-Z]{2,8}|#[0-9]{1,6}|#x[0-9a-fA-F]{1,5});")
# "![[map.png]]" or "![map](map.png){width:100px}"
_IMAGE = regex(r"!\[\[[^\[\]\n]{0,300}\]\]|!\[[^\[\]\n]{0,300}\]\([^()\n]{0,500}\)(?: ?\{[^{}\n]{0,300}\})?")
# "[[Spells/Fog Cloud|fog cloud]]"
_WIKI_LINK = regex(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{1,200})\]\]")
# "[fog cloud](spells/fog.md)", but not "Craft [nets](DC 12)"
_LINK = regex(
    r"\[([^\[\]\n]{1,200})\]\((?=[^()\n]{0,500}?[/#.])[^() \n]{1,500}(?:\([^() \n]{0,80}\)[^() \n]{0,80})?\)"
)
# "_fog_" or "__mire__", but not "snake_case_name"
_UNDERSCORES = regex(r"(?<![\w\\])(_{1,3})([^_\s](?:[^_\n]{0,500}[^_\s])?)\1(?!\w)")
# "*Hit:*" or "***Bite.***", but not "2d6*2 + 1d4*3"
_EMPHASIS = regex(r"(?<![\w*])(\*{1,3})([^*\s](?:[^*\n]{0,500}[^*\s])?)\1(?![0-9*])")
# "1^st^" or "H^^2^^O"
_RAISED = regex(r"(\^{1,2})([^\s^]{1,20})\1")
# "[b]", "[/i]" or "[color=red]", as forums write tags
_FORUM_TAG = regex(
    r"\[/?(b|i|u|size|color|font|url|quote|spoiler|center|indent)(?:=[^\[\]\n]{1,300})?\](?!\()", re.I
)
_FORUM_CLOSER = "[/"
# "'''Bite'''", as wikis write bold
_WIKI_EMPHASIS = regex(r"(?<!['\w])('{2,5})([^'\s](?:[^\n]{0,200}?[^'])?)\1(?!')")
_STARS_OF_QUOTES = {2: "*", 3: "**", 4: "**", 5: "***"}
_BULLET = regex(r"[-*] |\+ (?![0-9])|[•●▪◦] ?")  # The start of "• fog", but not of "+ 2 to hit"
_RULE = regex(r"[-_*=|: ]{3,}")  # "___" or "|:--|:--|"
_HEADING = regex(r"#{1,6} (.+)")  # "### Tactics"
_FOOTNOTE_MARK = regex(r"\w\*(?:,|$)", re.M)  # "fog*, mire"


def tidy_characters(text: str) -> str:
    """Replaces odd spaces, line ends and ligatures with plain ones, and removes what cannot be printed."""
    return _UNPRINTABLE.sub("", text.replace("\r\n", "\n").translate(_CHARACTERS))


def simplify_markup(text: str) -> str:
    """Turns tags, links and underscores into plain words and asterisks. Unknown tags stay as text."""
    text = _TAG.sub(_replace_tag, text)
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    text = tidy_characters(text)
    text = _IMAGE.sub("", text)
    text = _WIKI_LINK.sub(r"\1", text)
    text = _LINK.sub(r"\1", text)
    text = _RAISED.sub(r"\2", text)
    text = _WIKI_EMPHASIS.sub(_replace_quotes, text)
    if _FORUM_CLOSER in text:
        text = _FORUM_TAG.sub(lambda found: _TAG_REPLACEMENTS.get(found[1].lower(), ""), text)
    return _UNDERSCORES.sub(_replace_underscores, text)


def _replace_tag(found: re.Match[str]) -> str:
    is_closing = bool(found[1])
    name = found[2].lower()
    if name == "li" and not is_closing:
        return "\n- "
    if _BLOCK_TAG.fullmatch(name):
        return "\n"
    return _TAG_REPLACEMENTS.get(name, "")


def _replace_quotes(found: re.Match[str]) -> str:
    asterisks = _STARS_OF_QUOTES[len(found[1])]
    return f"{asterisks}{found[2]}{asterisks}"


def _replace_underscores(found: re.Match[str]) -> str:
    asterisks = "*" * len(found[1])
    return f"{asterisks}{found[2]}{asterisks}"


def without_emphasis(text: str) -> str:
    """The text without the asterisks of bold and italic."""
    # Twice, for italic inside bold.
    text = _EMPHASIS.sub(r"\2", text)
    text = _EMPHASIS.sub(r"\2", text)
    return text.replace("**", "")


def one_line(text: str) -> str:
    """The text with no markup, on one line, with single spaces."""
    return _with_single_spaces(without_emphasis(simplify_markup(text)))


def paragraphs(text: str) -> str:
    """Each line as a paragraph or a list item. Headings become bold, and table rows list items."""
    lines = [_with_single_spaces(line) for line in simplify_markup(text).split("\n")]
    has_footnote = _has_footnote(text, lines)
    blocks = []
    for line in lines:
        if not line or _RULE.fullmatch(line):
            continue
        if has_footnote and line.startswith("* "):
            blocks.append("*" + line.removeprefix("* "))
        else:
            blocks.append(_as_block(line))
    return _join_blocks(blocks)


def _with_single_spaces(text: str) -> str:
    return " ".join(text.split())


def _has_footnote(text: str, lines: list[str]) -> bool:
    """Whether the only line that starts with an asterisk is a footnote, and not a list of one item."""
    starred_lines = [line for line in lines if line.startswith("* ")]
    return len(starred_lines) == 1 and bool(_FOOTNOTE_MARK.search(text))


def _as_block(line: str) -> str:
    if bullet := _BULLET.match(line):
        return f"- {line[bullet.end() :]}"
    if heading := _HEADING.match(line):
        return f"**{without_emphasis(heading[1])}**"
    if line.startswith("|") and line.endswith("|"):
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        return "- " + " | ".join(cells)
    return line


def _join_blocks(blocks: list[str]) -> str:
    """Puts an empty line between blocks, except between the items of a list."""
    pieces = blocks[:1]
    for previous, block in pairwise(blocks):
        if previous.startswith("- ") and block.startswith("- "):
            pieces.append(f"\n{block}")
        else:
            pieces.append(f"\n\n{block}")
    return "".join(pieces)
