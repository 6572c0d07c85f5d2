"""The HTML and the credit that PSRD's databases and JSON have alike."""

import re

from sheetgen.importers.creature import ImportedCreature
from sheetgen.regexes import regex

_NOTICE = (
    "Pathfinder Roleplaying Game {book}, copyright Paizo Publishing, LLC. Open Game Content, under the Open "
    "Game License 1.0a. A copy that you share must carry that licence, with the book's section 15."
)
_BETWEEN_CELLS = regex(r"</t[dh]>\s*(?=<t[dh])")  # The "</td>" of "<td>1</td><td>Cold</td>"
_ROW = regex(r"<tr(?: [^<>]{0,200})?>\s*")  # '<tr class="odd">'
_OTHER_BLOCK = regex(r"</?(?:caption|tfoot|colgroup|col)(?: [^<>]{0,200})?/?>")  # "<caption>"
_RAISED = regex(r"<sup(?:er)?>\s*(\w[^<>]{0,20}?)\s*</sup(?:er)?>")  # "<sup>D</sup>"
_SPACE_IN_EMPHASIS = regex(r"<([ib])>(\s?)([^<>]{0,2000}?)(\s?)</\1>")  # "<i>fog cloud </i>"


def plain_html(html: str) -> str:
    """HTML that keeps its sense as our text: a table's rows are a list, and raised marks are in brackets."""
    html = _RAISED.sub(r" (\1)", " ".join(html.split()))
    html = _SPACE_IN_EMPHASIS.sub(_with_spaces_outside, html)
    html = _ROW.sub("<li>", _BETWEEN_CELLS.sub(" | ", html))
    return _OTHER_BLOCK.sub("<p>", html)


def credit(entry: ImportedCreature, book: str) -> None:
    """Puts the source and its licence."""
    if book:
        entry.put("source", f"Pathfinder {book}")
        entry.put("license", _NOTICE.format(book=book))


def _with_spaces_outside(found: re.Match[str]) -> str:
    tag, before, words, after = found.groups()
    return f"{before}<{tag}>{words}</{tag}>{after}" if words else before + after
