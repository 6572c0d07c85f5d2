"""A creature as TOML, laid out as a careful person would type it."""

from collections.abc import Mapping

import tomli_w

from sheetgen.regexes import regex

_WIDTH = 100
# A line may run a little over, so that a few characters are not wrapped by themselves.
_LONGEST_LINE = _WIDTH + 10
# The \" in: a \"wet\" eel. An escaped backslash also matches, so that its second half is passed over.
_LONE_QUOTE = regex(r'\\\\|\\"(?!\\"|$)')
_WORD = regex(r"[^ ]+ *| +")  # "eel ", with its spaces


def to_toml(system: str, entry: Mapping[str, object], kind: str = "creature") -> str:
    """The text of a file with one entry. With an empty `system`, the file names none."""
    lines = []
    if system:
        lines.append(_pair("system", system))
    lines += _table_lines(f"[{kind}]", kind, entry)
    return "\n".join(lines).lstrip() + "\n"


def _table_lines(header: str, path: str, table: Mapping[str, object]) -> list[str]:
    """An empty line, the header and the table's keys, then the tables inside it that need headers."""
    pairs = []
    inner_tables = []
    for key, value in table.items():
        inner_path = f"{path}.{_key(key)}"
        if isinstance(value, dict) and (key == "stats" or len(key) + len(_inline(value)) > _WIDTH):
            inner_tables += _table_lines(f"[{inner_path}]", inner_path, value)
        elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            for item in value:
                inner_tables += _table_lines(f"[[{inner_path}]]", inner_path, item)
        else:
            pairs.append(_pair(key, value))
    return ["", header, *pairs, *inner_tables]


def _pair(key: str, value: object) -> str:
    """A key and its value, on several lines if it is long."""
    line = f"{_key(key)} = {_inline(value)}"
    is_long = len(line) > _LONGEST_LINE
    if isinstance(value, str) and (is_long or "\n" in value):
        text = "\n".join(map(_wrap, value.split("\n")))
        return f'{_key(key)} = """\n{text}"""'
    if isinstance(value, list) and is_long:
        items = "".join(f"    {_inline(item)},\n" for item in value)
        return f"{_key(key)} = [\n{items}]"
    return line


def _wrap(paragraph: str) -> str:
    """A paragraph for triple quotes. A backslash ends each line but the last, so breaks are not text."""
    escaped = _inline(paragraph)[1:-1]
    # A quote needs no backslash here, unless it is beside another or ends the text.
    escaped = _LONE_QUOTE.sub(lambda found: found[0].replace('\\"', '"'), escaped)
    lines = [""]
    for word in _WORD.findall(escaped):
        if lines[-1].strip() and len(lines[-1]) + len(word) > _WIDTH:
            lines.append("")
        lines[-1] += word
    return "\\\n".join(lines)


def _inline(value: object) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        pairs = [f"{_key(key)} = {_inline(inner)}" for key, inner in value.items()]
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"k": value}).removeprefix("k = ").removesuffix("\n")


def _key(key: str) -> str:
    """A key, in quotes if it needs them."""
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
