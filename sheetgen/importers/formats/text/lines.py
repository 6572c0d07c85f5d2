"""A document as lines of words, with Markdown and Homebrewery layout turned into marks on them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from sheetgen.importers.formats.text.long_prose import without_middle_of_long_prose
from sheetgen.importers.markup import simplify_markup, without_emphasis
from sheetgen.regexes import regex

# The ">" of "> Armor Class 12", or all of "> [!note]-"
_QUOTE = regex(r"(?: *+>)++(?: *+\[![\w-]++\][+-]?)?")
# "### Actions"
_HEADING = regex(r"(?P<marks>#{1,6}) *+(?P<title>[^#].*)")
# The "- " of "- At will: fog". Not the "+ " of "+ 4) slashing damage", where a page broke inside the dice.
_BULLET = regex(r"(?:[-*] |\+ (?![0-9]))(?![0-9]++\))|[•●▪◦] ?")
# An empty line, "___", "|:-:|:-:|", "\page" or "```"
_LAYOUT = regex(r"[-_*=|: ]*+|\\(?:page|column)\w*+ ?(?:\{.*\})?|```.*|~~~.*")
# "{{monster,frame,wide"
_OPENS_FRAME = regex(r"""\{\{(?:[\w,:#%.()=-]|"[^"]*+")*+ *+""")
_CLOSES_FRAME = "}}"
# "{{bonus **Proficiency Bonus** +2}}"
_SPAN = regex(r"""\{\{(?P<style>[\w,:#%.()=-]{0,200}+) ?(?P<text>[^{}]{0,500}+)\}\}""")
# The style of "{{pageNumber,auto}}" or "{{footnote Part 2}}"
_PAGE_FURNITURE = regex(r"footnote|pageNumber|artist|watermark|watercolor|imageMask")
# "{font-size:20px}" anywhere, or "{wide}" as a whole line, which style what is before them
_STYLE = regex(r"(?<!\{)\{(?:[\w#-]++,)*+ ?[a-z-]++ ?:[^{}]{1,300}+\}(?!\})|^ *+\{[\w,#-]++\} *+$")
# "== Actions ==", as wikis write a heading
_WIKI_HEADING = regex(r"(?P<marks>={2,6}+) ?(?P<title>[^=]{1,100}?) ?(?P=marks)")
# The "--------" that Hero Lab puts around a title
_RULE_IN_LINE = regex(r"(?<![|:-])(?<!\| )-{8,}+(?! ?[|:])")

# What opens text that is not shown, and what closes it.
_HIDDEN = {"<!--": "-->", "<style": "</style>", "```metadata": "```", "```css": "```"}
# Alone on a line, these are the value of an empty field, and not a rule across the page.
_DASHES = ("-", "--")
_SOFT_HYPHEN = "\u00ad"


@dataclass(frozen=True)
class Line:
    """One line of a document that has words on it."""

    number: int
    """Its place in the file, from 1."""
    text: str
    """Its words, with asterisks for emphasis."""
    plain: str
    """Its words alone."""
    heading: int = 0
    """Its level as a heading, from 1 for the highest, or 0 if it is none."""
    bullet: bool = False
    """Whether it starts an item of a list."""
    after_gap: bool = False
    """Whether an empty line, a rule or a page break is just above it."""
    after_box: bool = False
    """Whether a box, which is a Homebrewery frame or a Markdown quote, has just ended."""


def read_lines(document: str) -> list[Line]:
    """The lines of a document that have words on them."""
    lines: list[Line] = []
    after_gap = False
    after_box = False
    in_quote = False
    open_frames = 0
    for number, typed in without_middle_of_long_prose(_visible_lines(document)):
        if quote := _QUOTE.match(typed):
            in_quote = True
            typed = typed[quote.end() :]
            # One blank line between two quotes is a mistake inside one box.
            if lines and number - lines[-1].number <= 2:
                after_box = False
        elif in_quote and not typed.strip():
            in_quote = False
            after_box = True

        text = _STYLE.sub("", _SPAN.sub(_text_of_span, typed)).strip()
        if _OPENS_FRAME.fullmatch(text):
            open_frames += 1
            text = ""
        elif text == _CLOSES_FRAME:
            open_frames = max(0, open_frames - 1)
            if not open_frames:
                after_box = True
            text = ""

        for piece in _split_at_tags(text):
            if _LAYOUT.fullmatch(piece) and piece not in _DASHES:
                after_gap = True
            else:
                lines.append(_make_line(number, piece, after_gap, after_box))
                after_gap = False
                after_box = False
    return lines


def _visible_lines(document: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, without comments, styles and metadata."""
    # macOS may copy "é" as "e" and an accent, which is no letter to the patterns.
    document = unicodedata.normalize("NFC", document)
    document = document.replace(f"{_SOFT_HYPHEN}\n", "-\n")
    awaited_closer = ""
    for number, line in enumerate(document.split("\n"), start=1):
        if not awaited_closer:
            for opener, closer in _HIDDEN.items():
                if line.lstrip().startswith(opener):
                    line = line.lstrip().removeprefix(opener)
                    awaited_closer = closer
                    break
        if awaited_closer:
            _, closed, line = line.partition(awaited_closer)
            if closed:
                awaited_closer = ""
        yield number, line


def _text_of_span(span: re.Match[str]) -> str:
    if _PAGE_FURNITURE.search(span["style"]):
        return ""
    return f" {span['text']}"


def _split_at_tags(text: str) -> Iterator[str]:
    """The lines that one typed line shows as, since it may hold tags such as <br>."""
    for piece in _RULE_IN_LINE.sub("\n\n", simplify_markup(text)).split("\n"):
        # Homebrewery puts "::" between a label and its value.
        yield " ".join(piece.replace("::", " ").split())


def _make_line(number: int, text: str, after_gap: bool, after_box: bool) -> Line:
    level = 0
    bullet = _BULLET.match(text)
    if heading := _HEADING.fullmatch(text) or _WIKI_HEADING.fullmatch(text):
        level = len(heading["marks"])
        text = heading["title"].rstrip("# ")
    elif bullet:
        text = text[bullet.end() :]
    plain = without_emphasis(text).strip()
    return Line(number, text, plain, level, bool(bullet), after_gap, after_box)
