"""What a Markdown document says about itself: its front matter, and Homebrewery's variables."""

import re
from dataclasses import dataclass

from sheetgen.regexes import regex

# A block between "+++" lines or "---" lines, at the top
_FRONT_MATTER = regex(r"\s*+(?P<fence>\+\+\+|---) *+\n(?P<fields>.*?)\n(?P=fence) *+(?=\n|\Z)", re.S)
# "tags: [npc]", "  - npc", "# note" or an empty line
_YAML_LINE = regex(r"[\w-]++:.*|[ #-].*|")
# "ac: 15", by which the block between the lines is the creature itself
_ARMOR_FIELD = regex(r"^(?:ac|armou?r class) ?[:=]", re.M | re.I)
# 'title = "Gable Hound"' or "name: Gable Hound"
_TITLE = regex(r"^(?:title|name) ?[:=] *+(?P<title>.+)", re.M | re.I)
# The line "[hp]: 22", the definition and use "$[hp](22)", or the use "$[hp]"
_VARIABLE = regex(
    r"^[$!]?\[(?P<defined>[^\[\]\n]{1,80})\]: *+(?P<definition>.{0,500})$"
    r"|\$\[(?P<used>[^\[\]\n]{1,80})\](?::?\((?P<value>(?:[^()\n]|\([^()\n]{0,80}\)){0,200})\))?",
    re.M,
)
# The "+" of "bonus + 2"
_SIGN = regex(r" ?([+-]) ?")
_WHOLE_NUMBER = regex(r"[+-]?[0-9]{1,6}")  # "+4"


@dataclass(frozen=True)
class DocumentBody:
    """A document without its front matter, and with its variables filled in. Lines keep their numbers."""

    text: str
    title: str = ""
    has_front_matter: bool = False


def read_document(text: str) -> DocumentBody:
    """Takes the front matter off a document, and fills in its variables."""
    if "$[" in text:
        text = _fill_variables(text)
    found = _FRONT_MATTER.match(text)
    if not found or _ARMOR_FIELD.search(found["fields"]):
        return DocumentBody(text)
    if found["fence"] == "---" and not all(map(_YAML_LINE.fullmatch, found["fields"].split("\n"))):
        return DocumentBody(text)
    title = ""
    if field := _TITLE.search(found["fields"]):
        title = field["title"].strip("\"' ")
    return DocumentBody("\n" * found[0].count("\n") + text[found.end() :], title, has_front_matter=True)


def _fill_variables(text: str) -> str:
    """A variable has the value last given above its use, or failing that, the last given below."""
    values = {}
    for found in _VARIABLE.finditer(text):
        if found["defined"]:
            values[found["defined"]] = found["definition"].strip()
        elif found["value"] is not None:
            values[found["used"]] = found["value"]

    def fill(found: re.Match[str]) -> str:
        if found["defined"]:
            values[found["defined"]] = found["definition"].strip()
            return ""
        if found["value"] is not None:
            values[found["used"]] = found["value"]
        return values.get(found["used"]) or _sum_of(found["used"], values) or found[0]

    return _VARIABLE.sub(fill, text)


def _sum_of(expression: str, values: dict[str, str]) -> str:
    """The value of "bonus + 2", or nothing if it is not a sum of known whole numbers."""
    parts = ["+", *_SIGN.split(expression.strip())]
    total = 0
    for sign, term in zip(parts[::2], parts[1::2], strict=True):
        number = values.get(term, term)
        if not _WHOLE_NUMBER.fullmatch(number):
            return ""
        total += int(f"{sign}1") * int(number)
    return str(total)
