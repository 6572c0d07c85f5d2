"""YAML as people write it in notes: with unquoted colons, and paragraphs at the margin."""

import json
from dataclasses import dataclass

import yaml

from sheetgen import limits
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.record import TOO_DEEP, TOO_LONG
from sheetgen.regexes import regex

_MOST_CHARACTERS = 2 * limits.ENTRY_CHARACTERS
# The only unquoted values that are not read as text.
_KEYWORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
# PyYAML raises the last two for some bad escapes.
_LOAD_ERRORS = (yaml.YAMLError, ValueError, OverflowError)

# "  - name: Bite", or any other line, with no key
_ENTRY = regex(r"""(?P<indent> *+(?:- ++)*+)(?:(?P<key>"?[A-Za-z_][\w+-]{0,40}"?):(?: ++|$))?(?P<value>.*)""")
# The "|-" of "desc: |-", which says that the text is on the lines below
_BLOCK_MARK = regex(r"[|>][+-]?")
# '"Hush"', "[10, 12]" or '!!int "12"'
_OPENS_QUOTE_OR_BRACKET = regex(r"""(?:!!\w+ )?["'\[{]""")


def load(text: str) -> object:
    """The value of YAML text, with numbers left as text. Raises UnreadableError.

    Text that is not valid is tried once more, with its values put in quotes.
    """
    if len(text) > _MOST_CHARACTERS:
        raise UnreadableError(TOO_LONG)
    try:
        try:
            return yaml.load(text, _TextLoader)
        except _LOAD_ERRORS:
            return yaml.load(_quote_values(text), _TextLoader)
    except yaml.YAMLError as error:
        raise UnreadableError(
            f"its stat block is not valid YAML{_place_of(error)}. Mend its indents and quotes."
        ) from None
    except RecursionError:
        raise UnreadableError(TOO_DEEP) from None


class _TextLoader(yaml.BaseLoader):
    """Leaves "+4", "1/2" and "No" as they were typed, and builds no objects."""

    def construct_scalar(self, node: yaml.ScalarNode | yaml.MappingNode) -> str | bool | None:  # type: ignore[override]
        """One value as its text, unless it is an unquoted keyword."""
        is_unquoted = isinstance(node, yaml.ScalarNode) and node.style is None
        if is_unquoted:
            return _KEYWORDS.get(node.value.lower(), node.value)
        return str(node.value)


@dataclass
class _Entry:
    """A key or a list item, with the lines of its value."""

    indent: str
    """The spaces and the dashes of lists before it."""
    key: str
    lines: list[str]

    def is_continued_by(self, following: "_Entry") -> bool:
        """Whether the next line, which was read as an entry, is really more of this one's text."""
        if not following.key and "-" not in following.indent:
            return True
        if not self.lines[0]:
            # A key with nothing after it opens a list or a table.
            return False
        # A sentence such as "Poison: bite" at the margin; the layouts' own keys are not capitalized so.
        if self.indent and not following.indent and following.key.istitle() and following.key.isalpha():
            return True
        margin = len(following.indent) - len(following.indent.lstrip())
        if self.key:
            return margin > len(self.indent)
        return margin >= len(self.indent)

    def to_yaml(self) -> str:
        """The entry as valid YAML."""
        lines = self.lines
        if _BLOCK_MARK.fullmatch(lines[0]):
            lines = lines[1:]
        value = "\n".join(lines).strip()
        if value and not _is_quoted_or_bracketed(value):
            # A JSON string is also a YAML one.
            value = json.dumps(value, ensure_ascii=False)
        if self.key:
            return f"{self.indent}{self.key}: {value}"
        return f"{self.indent}{value}"


def _quote_values(text: str) -> str:
    """The text with every value gathered after its key and put in quotes."""
    entries: list[_Entry] = []
    for line in text.split("\n"):
        found = _ENTRY.fullmatch(line.rstrip())
        if not found or not line.strip() or line.startswith("# "):
            continue
        entry = _Entry(found["indent"], found["key"] or "", [found["value"]])
        if entries and entries[-1].is_continued_by(entry):
            entries[-1].lines.append(line.strip())
        else:
            entries.append(entry)
    return "\n".join(entry.to_yaml() for entry in entries)


def _is_quoted_or_bracketed(value: str) -> bool:
    """Whether a value is valid as it stands: a string in quotes, a list or a table."""
    is_wiki_link = value.startswith("[[")
    if is_wiki_link or not _OPENS_QUOTE_OR_BRACKET.match(value):
        return False
    try:
        yaml.load(f"key: {value}", _TextLoader)
    except _LOAD_ERRORS:
        return False
    return True


def _place_of(error: yaml.YAMLError) -> str:
    """Such as ' near "hp: [2"', or nothing if the error does not say where it is."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return ""
    snippet = error.problem_mark.get_snippet() or ""
    words = " ".join(snippet.rstrip("^").split())
    return f' near "{words}"'
