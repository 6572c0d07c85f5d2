"""Writes a book's lines as the Markdown that the text importer reads."""

from dataclasses import dataclass, field

from sheetgen.importers.formats.pdf.printed_lines import PrintedLine
from sheetgen.importers.formats.pdf.words import text_of
from sheetgen.importers.formats.text.wrapping import ends_sentence

_DEEPEST_HEADING = 6
_LEAD_ENDS = (".", ":", "!", "?", ")")
# A word that starts with one of these is the rest of a sum, and no bullet.
_SIGNS = ("+ ", "- ", "− ", "– ")


@dataclass
class Markdown:
    """Lines of Markdown, each with the page that it is from."""

    lines: list[str] = field(default_factory=list)
    pages: list[int] = field(default_factory=list)

    def add(self, text: str, page: int) -> None:
        """Adds a line."""
        self.lines.append(text)
        self.pages.append(page)


def to_markdown(lines: list[PrintedLine]) -> Markdown:
    """Large type becomes headings, and the bold or italic that opens a paragraph becomes emphasis."""
    sizes = sorted({round(line.heading_size) for line in lines}, reverse=True)
    # The levels count up from the smallest headings, as a cover may have many sizes.
    levels = {size: max(1, _DEEPEST_HEADING + 2 - len(sizes) + rank) for rank, size in enumerate(sizes)}
    markdown = Markdown()
    above = None
    for line in lines:
        if above and _continues_name(above, line):
            markdown.lines[-1] += f" {line.text}"
        elif line.heading_size:
            markdown.add(f"{'#' * levels[round(line.heading_size)]} {line.text}", line.page)
        elif above and _continues_lead(above, line) and markdown.lines[-1].endswith("**"):
            _finish_lead(markdown, line)
        elif above and above.text[-1].isdigit() and line.text.startswith(_SIGNS) and line.text[2].isdigit():
            markdown.lines[-1] += f" {line.text[0]}"
            markdown.add(line.text[2:], line.page)
        else:
            if line.after_gap:
                markdown.add("", line.page)
            markdown.add(_with_lead(above, line), line.page)
        above = line
    return markdown


def _continues_name(above: PrintedLine, line: PrintedLine) -> bool:
    return above.is_full and above.heading_size == line.heading_size and above.is_name and line.is_name


def _continues_lead(above: PrintedLine, line: PrintedLine) -> bool:
    """Whether the name of an ability is too long for one line."""
    is_open = above.is_full and not above.text.endswith(_LEAD_ENDS) and not line.after_gap
    return is_open and text_of(line.lead(bold=True)).endswith(_LEAD_ENDS) and not above.is_section_title


def _finish_lead(markdown: Markdown, line: PrintedLine) -> None:
    lead = text_of(line.lead(bold=True))
    start = markdown.lines[-1].removesuffix("**")
    start = start.removesuffix("-") if start.endswith("-") and lead[0].islower() else f"{start} "
    markdown.lines[-1] = f"{start}{lead}**"
    if rest := line.text.removeprefix(lead).strip():
        markdown.add(rest, line.page)


def _with_lead(above: PrintedLine | None, line: PrintedLine) -> str:
    """Bold in the middle of a sentence, which a line may start with by chance, is left plain."""
    is_in_sentence = above and above.is_full and not line.after_gap and not ends_sentence(above.text)
    for stars, words in (("**", line.lead(bold=True)), ("*", line.lead(bold=False))):
        lead = text_of(words)
        if not lead or "*" in lead or not line.text.startswith(lead) or lead[0].islower():
            continue
        rest = line.text.removeprefix(lead)
        is_closed = lead.endswith(_LEAD_ENDS) or rest.startswith((".", ":"))
        is_bold_lead = stars == "**" and (is_closed or not is_in_sentence)
        is_italic_lead = lead.endswith(".") and rest and not is_in_sentence
        if (is_bold_lead or is_italic_lead) and not rest[:1].isalnum():
            return f"{stars}{lead}{stars}{rest}"
    return line.text
