"""The HTML and the links in Foundry's descriptions, whatever the game."""

import re
from collections.abc import Callable

from sheetgen.problems import quoted
from sheetgen.regexes import regex

# "@UUID[Compendium.dnd5e.spells.Item.a1]{fog cloud}" or "&Reference[prone apply=false]"
_LINK = regex(
    r"(?P<kind>@[A-Za-z]{3,20}|&(?:amp;)?[Rr]eference)\[(?P<target>[^\[\]]{1,400})\](?:\{(?P<label>[^{}]{0,300})\})?"
)
_OPTION = regex(r" \w+=\S+| (?:inline|caption|cite)\b")  # " apply=false"
_WORD_BREAK = regex(r"(?<=[a-z])(?=[A-Z])")  # Between the words of "DifficultTerrain"
_BOOK_ID = regex(r"(?:phb[a-z]{3}|mm|dmg)([A-Z][A-Za-z]+)0*")  # "phbsplFogCloud00"
_TAG = regex(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,15})(?:\s[^<>]{0,2000})?/?>")  # '<p class="feature">'
_KEPT_TAGS = ("p", "br", "div", "ul", "ol", "li", "tr", "em", "i", "strong", "b")
_BREAKING_TAGS = ("section", "table", "caption", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6")
_CELL_BREAK = regex(r"</t[dh]>\s*(?=<t[dh][ >])")  # Between "<td>1</td>" and "<td>Fog</td>"
_ROW = regex(r"<tr>((?:(?!</?tr>).)*+)</tr>")  # "<tr>1 | Fog</tr>"
_SPACE_BEFORE_CLOSE = regex(r" (</(?:em|i|strong|b)>)")  # The end of "<em>Hit: </em>"
_SPACE_AFTER_OPEN = regex(r"(<(?:em|i|strong|b)>) ")  # The start of "<em> fire</em>"


def plain_html(text: str) -> str:
    """HTML with only the tags that `markup.paragraphs` reads, and a table's rows as a list."""
    if _TAG.search(text):
        text = " ".join(text.split())
    text = _TAG.sub(_plain_tag, _CELL_BREAK.sub(" | ", text))
    text = _ROW.sub(lambda row: f"<li>{re.sub('</?p>', ' ', row[1])}</li>", text)
    return _SPACE_AFTER_OPEN.sub(r" \1", _SPACE_BEFORE_CLOSE.sub(r"\1 ", text))


def _plain_tag(found: re.Match[str]) -> str:
    name = found[2].lower()
    if name in _KEPT_TAGS:
        return f"<{found[1]}{name}>"
    return "<br>" if name in _BREAKING_TAGS else ""


def replace_links(text: str, name_of: Callable[[str], str], warnings: list[str]) -> str:
    """Puts each link's words in its place. `name_of` gives the name at an address, or empty text."""

    def words(found: re.Match[str]) -> str:
        if found["label"]:
            return found["label"]
        target = _OPTION.sub("", found["target"])
        if found["kind"].startswith("&"):
            return _WORD_BREAK.sub(" ", target.rpartition("=")[2].strip('"'))
        if found["kind"].lower() != "@embed" and (name := name_of(target)):
            return name
        warnings.append(f'its text links to {quoted(target)}, which is not in the file. Type it in at "(?)".')
        # The ids of the 2024 books start with the entry's name, which may be cut short.
        hint = _BOOK_ID.fullmatch(target.rpartition(".")[2])
        return f"{_WORD_BREAK.sub(' ', hint[1])} (?)" if hint else "(?)"

    return _LINK.sub(words, text)


def has_words_of_its_own(text: str) -> bool:
    """False for text that is only links and tags."""
    return any(map(str.isalnum, _TAG.sub("", _LINK.sub("", text))))


def without_embeds(text: str) -> str:
    """The text without the places where Foundry shows another document, which is not in the file."""
    return _LINK.sub(lambda found: "" if found["kind"] == "@Embed" else found[0], text)
