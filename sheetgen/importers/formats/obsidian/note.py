"""Finds the stat blocks of a note: in `statblock` code blocks, in its front matter, or as bare YAML."""

import re
import textwrap
from dataclasses import dataclass, field
from functools import partial

from sheetgen.importers.contract import Candidate, Contents, ReadOptions, TextFormat
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.obsidian import inheritance, lenient_yaml
from sheetgen.importers.markup import tidy_characters
from sheetgen.importers.originals import Originals, name_key
from sheetgen.importers.record import check_bounds
from sheetgen.regexes import regex

# "```", "~~~yaml" or "> ```statblock"
_FENCE = regex(r"(?P<margin>[> ]*+)(?P<marks>`{3,}+|~{3,}+) *+(?P<language>[\w-]*+)[^`]*")
# A line "```statblock", anywhere in a note
_STATBLOCK_FENCE = regex(r"^[> \t]*+(?:```++|~~~++) *+statblock\b", re.M | re.I)
# "---\ntags: monster\n---\n", at the top of a note
_FRONT_MATTER = regex(r"\s*+--- *+\n(?P<yaml>.*?)\n--- *+(?:\n|\Z)", re.S)
# "statblock: true" or "statblock: yes", by which front matter says that it is the creature
_STATBLOCK_FLAG = regex(r"""^"?statblock"?: *+["']?(?:true|yes|on)\b""", re.M | re.I)
# "stats: [10, 12" or "actions:\n  - name:", by which YAML with no fence or flag is known
_BARE_STATBLOCK = regex(r"^(?:pf1e_)?stats: *+(?:\[|\n *+- *+[0-9])|^actions: *+\n *+- name:", re.M)
# "name: Marsh Hulk"
_NAME = regex(r"""^"?name"?: *+(?P<name>.+)""", re.M | re.I)
# "monster: Marsh Hulk"
_BASE_NAME = regex(r"""^"?(?:monster|creature|extends)"?: *+(?P<name>.+)""", re.M | re.I)
# "stats: [10, 12"
_OWN_SCORES = regex(r"""^"?(?:pf1e_)?stats"?:""", re.M | re.I)
# "## Source Link\n[Archives of Nethys](...)"
_LINK_SECTION = regex(r"^#++ Source Link *+\n\[.*", re.M)
# The lines "# Description" and "^statblock", which are not part of the description
_NOT_LORE = regex(r"^#++ Description *+$|^\^statblock *+$", re.M)


@dataclass(frozen=True)
class _StatBlock:
    """The YAML of one creature, and the line of the note that it starts on."""

    line: int
    yaml: str


@dataclass
class _CodeBlock:
    """A fenced block whose lines are being gathered."""

    line: int
    marks: str
    """The backticks or tildes that opened it."""
    quote_margin: str
    """What is before each of its lines if it is in a callout, such as "> "."""
    is_statblock: bool
    lines: list[str] = field(default_factory=list)

    def is_closed_by(self, fence: re.Match[str]) -> bool:
        """Whether a fence is bare, and has at least the marks that opened the block."""
        return not fence["language"] and fence["marks"].startswith(self.marks)

    def add(self, line: str) -> None:
        """Adds a line, without the margin of its callout."""
        if line.strip() == self.quote_margin.strip():
            self.lines.append("")
        else:
            self.lines.append(line.removeprefix(self.quote_margin))


def recognizes(text: str) -> bool:
    """Whether the text has a stat block in any of the three places."""
    if _STATBLOCK_FENCE.search(text) or _BARE_STATBLOCK.search(text):
        return True
    front_matter, _ = _split_front_matter(text)
    return bool(_STATBLOCK_FLAG.search(front_matter))


def find_creatures(text: str, options: ReadOptions) -> Contents:
    """The stat blocks of a note. If there is only one, the rest of the note is its description."""
    text = tidy_characters(text.replace("\t", "  "))
    front_matter, body_start = _split_front_matter(text)
    first_line = text.count("\n", 0, body_start) + 1
    blocks, prose = _split_code_blocks(text[body_start:], first_line)
    if _STATBLOCK_FLAG.search(front_matter):
        # Such a note shows its own creature with a block that only names it.
        blocks = [block for block in blocks if not _only_shows_another(block.yaml)]
        blocks.insert(0, _StatBlock(1, front_matter))
    elif not blocks and _BARE_STATBLOCK.search(front_matter):
        blocks = [_StatBlock(1, front_matter)]
    elif not blocks:
        blocks = [_StatBlock(1, text)]
        prose = ""

    lore = _NOT_LORE.sub("", _LINK_SECTION.sub("", prose))
    dropped = []
    if len(blocks) > 1 and lore.strip():
        lore = ""
        dropped.append("text outside the stat blocks")
    elif _LINK_SECTION.search(prose):
        dropped.append("the source link")

    title = _name_in(front_matter)
    candidates = []
    for block in blocks:
        name = _name_in(block.yaml) or title
        base = _name_in(block.yaml, _BASE_NAME)
        # A variant that keeps its parent's name is not what others mean by that name.
        if name and (name_key(name) != name_key(base) or _OWN_SCORES.search(block.yaml)):
            options.originals.put(inheritance.BLOCK, name, block.yaml)
        read = partial(_read_block, block.yaml, lore, title, options.originals)
        candidates.append(Candidate(name or base, read, block.line))
    return Contents(FORMAT.name, candidates, dropped=tuple(dropped))


def _split_front_matter(text: str) -> tuple[str, int]:
    """The YAML at the top of a note, which may be empty, and the index at which the rest starts."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return "", 0
    return found["yaml"], found.end()


def _only_shows_another(yaml: str) -> bool:
    try:
        fields = lenient_yaml.load(yaml) or {}
        check_bounds(fields)
    except UnreadableError:
        return False
    return isinstance(fields, dict) and inheritance.only_shows_another(fields)


def _name_in(yaml: str, line: re.Pattern[str] = _NAME) -> str:
    """The creature's name, found without loading the YAML, so that a broken block can be named."""
    found = line.search(yaml)
    if not found:
        return ""
    return found["name"].strip("\"' ")


def _split_code_blocks(text: str, first_line: int) -> tuple[list[_StatBlock], str]:
    """The fenced stat blocks, and the text outside all code blocks."""
    blocks: list[_CodeBlock] = []
    # A stack, since other plugins wrap a stat block in a fence of their own.
    open_blocks: list[_CodeBlock] = []
    prose = []
    for number, line in enumerate(text.split("\n"), start=first_line):
        fence = _FENCE.fullmatch(line)
        is_statblock = fence is not None and fence["language"].lower() == "statblock"
        if fence and open_blocks and open_blocks[-1].is_closed_by(fence):
            open_blocks.pop()
        elif fence and (is_statblock or not open_blocks):
            quote_margin = fence["margin"] if ">" in fence["margin"] else ""
            block = _CodeBlock(number, fence["marks"], quote_margin, is_statblock)
            blocks.append(block)
            open_blocks.append(block)
        elif open_blocks:
            open_blocks[-1].add(line)
        else:
            prose.append(line.lstrip("> "))

    stat_blocks = []
    for block in blocks:
        if block.is_statblock:
            stat_blocks.append(_StatBlock(block.line, textwrap.dedent("\n".join(block.lines))))
    return stat_blocks, "\n".join(prose)


def _read_block(yaml: str, lore: str, title: str, originals: Originals) -> ImportedCreature:
    """The creature of one block. `title` is the name in the front matter, for a block that has none."""
    fields = lenient_yaml.load(yaml)
    if not isinstance(fields, dict):
        raise UnreadableError('its stat block has no fields. Write lines such as "name: Marsh Hulk".')
    creature = inheritance.read(fields, originals, yaml, title)
    creature.put_prose("description", lore)
    return creature


FORMAT = TextFormat(
    name="Fantasy Statblocks",
    suffixes=(".md", ".markdown", ".yaml", ".yml"),
    description="Fantasy Statblocks notes",
    place_in_messages=20,
    recognizes=recognizes,
    read=find_creatures,
)
