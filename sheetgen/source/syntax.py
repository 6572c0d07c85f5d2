"""TOML syntax errors, explained for people who are not programmers."""

import re
from dataclasses import dataclass

import tomli

from sheetgen.problems import Problem
from sheetgen.regexes import regex

_MOST_ERRORS = 20
# Each further error costs one more parse of the whole text, so a large file is given fewer.
_MOST_PARSED_CHARACTERS = 2_000_000
_MOST_EXAMINED_CHARACTERS = 10_000
_MOST_QUOTED_CHARACTERS = 40

# `hp = 1d6`, but not `tags = [` or `text = """`, which go on to the next line.
_WHOLE_PAIR = regex(r"""\s*[\w"-][^=]*=(?!.*(\"\"\"|'''|[\[{][^\]}]*+$))""")
_OPEN_SINGLE_QUOTE = regex(r"=\s*'[^']*$")  # name = 'Troll


@dataclass(frozen=True)
class _Cause:
    """A common mistake. It is known by two regular expressions, of which an empty one fits anything."""

    explanation: str
    in_line: str = ""
    """What the faulty line has."""
    in_reason: str = ""
    """What the parser's message has."""

    def fits(self, line: str, reason: str) -> bool:
        """Whether this is the mistake on that line."""
        return bool(re.search(self.in_reason, reason) and re.search(self.in_line, line))


# The first that fits is given.
_CAUSES = (
    # name = “Troll”
    _Cause(
        'curly quotes (“ ”) cannot enclose a value. Retype them as straight quotes (").',
        in_line=r"""[=\[,{]\s*[“”‘’„]|^\s*[“”‘’]|=\s*"[^"]*[“”]\s*$""",
    ),
    # image = "C:\Users\troll.png"
    _Cause(
        "a backslash inside double quotes starts an escape, as in a Windows path. "
        "Use forward slashes (art/troll.png), or single quotes around the value.",
        in_line=r"\\",
        in_reason=r"\\' in|hex|scalar",
    ),
    # A second [creature]
    _Cause(
        "this table is given twice. For several entries, use double brackets on each: [[creature]].",
        in_line=r"^\s*\[",
        in_reason="twice|overwrite|redefine|mutate",
    ),
    # A second hp = 5
    _Cause(
        "this key is given twice. Remove one, or start a new entry above it with a line like [[creature]].",
        in_reason="overwrite|redefine|Duplicate",
    ),
    # name = "Troll
    _Cause(
        'a quote is not closed. Close it, and put text of several lines in triple quotes (""").',
        in_reason=r"string|character '\\n'|^Expected \"'",
    ),
    # name = "Troll", with a character such as U+0007 between the quotes
    _Cause(
        "this line has an invisible control character. Retype it.",
        in_reason="(?i)(illegal|invalid) character",
    ),
    # ```toml
    _Cause(
        "this line of backticks came with the copied text, and is not TOML. Remove it.",
        in_line=r"^\s*```",
    ),
    # [[creature]
    _Cause(
        "a heading is one word in matching brackets, such as [[creature]] or [[creature.bonus_action]].",
        in_reason="declaration",
    ),
    # tags = ["a" "b"]
    _Cause(
        'a comma or a closing bracket is missing, here or just above. Write lists like ["a", "b"], '
        'and tables like { a = 1, b = "1d6" }.',
        in_reason="Unclosed",
    ),
    # tags = "a", "b"
    _Cause(
        "something follows the closing quote. Put a list in [brackets], "
        "and text that has quotes of its own in triple quotes (''').",
        in_line=r"""=\s*["']""",
        in_reason="Expected newline",
    ),
    # hp =
    _Cause(
        "this key has no value. Give it one, or remove the line.",
        in_line=r"=\s*(#.*)?$",
        in_reason="Invalid value",
    ),
    # tags = [undead]
    _Cause(
        'text and dice need quotes, in lists and tables too: ["claw", "1d6"].',
        in_line=r"^\s*[\"'\[]|=\s*[\[{]",
        in_reason="Invalid value",
    ),
)


def syntax_problems(error: tomli.TOMLDecodeError, typed: str, shown: str) -> list[Problem]:
    """The first syntax error, and those that show once a faulty `key = value` line is set aside.

    The parser's text has the same lines as `typed`, which is what messages quote.
    """
    lines = error.doc.split("\n")
    typed_lines = typed.split("\n")
    affordable_parses = max(1, _MOST_PARSED_CHARACTERS // len(typed))
    problems = []
    for _ in range(min(_MOST_ERRORS, affordable_parses)):
        number = _blamed_line(lines, error)
        line = typed_lines[number - 1][:_MOST_EXAMINED_CHARACTERS]
        problems.append(Problem(_explanation(line, error.msg), shown, number))
        if not _WHOLE_PAIR.match(line) or "Unclosed" in error.msg:
            break
        lines[number - 1] = ""
        next_error = _first_syntax_error("\n".join(lines))
        if next_error is None:
            break
        error = next_error
    return problems


def _first_syntax_error(text: str) -> tomli.TOMLDecodeError | None:
    try:
        tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        return error
    except (RecursionError, ValueError):
        # Too deep, or too long a number: that is reported once the syntax is mended.
        return None
    return None


def _blamed_line(lines: list[str], error: tomli.TOMLDecodeError) -> int:
    """The number of the line that has the mistake."""
    if error.pos < len(error.doc):
        return error.lineno
    # What is left open runs to the end of the file, and the fault is where it opens.
    numbered = list(enumerate(lines, 1))
    if error.msg == 'Expected "\'"':
        for number, line in numbered:
            if _OPEN_SINGLE_QUOTE.search(line):
                return number
        return len(lines)
    if "string" in error.msg or "'''" in error.msg:
        with_triple_quotes = [number for number, line in numbered if '"""' in line or "'''" in line]
        if len(with_triple_quotes) % 2 == 1:
            return with_triple_quotes[-1]
    for number, line in reversed(numbered):
        if line.strip():
            return number
    return 1


def _explanation(line: str, reason: str) -> str:
    """What is wrong with the line and how to mend it, given the parser's reason for refusing it."""
    for cause in _CAUSES:
        if cause.fits(line, reason):
            return cause.explanation

    key, equals, value = line.partition("=")
    key = key.strip()[:_MOST_QUOTED_CHARACTERS]
    value = value.strip()
    is_bare_value = value != "" and value[0] not in "\"'[{"
    failed_before_value = "key" in reason or "statement" in reason.split()[:2]
    if is_bare_value and not failed_before_value:
        without_comment = value.partition(" #")[0].strip()
        return f'text and dice need quotes: write {key} = "{without_comment[:_MOST_QUOTED_CHARACTERS]}".'
    if not equals and not key.startswith("["):
        return 'this line is not a key and a value. Write key = "value", or start a comment with #.'
    if "key" in reason or reason == "Invalid statement":
        return f'a key with punctuation needs quotes: write "{key}" = ...'
    return f"this is not valid TOML ({reason[:1].lower()}{reason[1:]}). Check the quotes and brackets."
