"""The shapes that people give the values of a stat block, in any layout."""

import re

from sheetgen.importers.record import Record, as_list, as_text
from sheetgen.regexes import regex

# "`dice: 2d6`" or "`dice:1d20+4|noform|text(+4)`", which are codes of the Dice Roller plugin
_DICE_CODE = regex(r"`dice: ?(?P<dice>[^`|]{1,100})(?P<options>[^`]{0,200})`")
# The "text(+4)" of "|noform|text(+4)"
_SHOWN_TEXT = regex(r"text\((?P<text>[^()]*)\)")


def pairs(value: object) -> list[tuple[str, str]]:
    """The (name, text) of each item of a field, in any of the shapes that people give one.

    Those are objects with `name` and `desc`, `key: value` items, two-item lists and plain text.
    """
    found = []
    for item in as_list(value):
        record = Record(item)
        if record.has("name", "desc"):
            found.append((record.text("name"), _text_with_inner_traits(record)))
        elif isinstance(item, dict):
            for name, text in item.items():
                found.append((as_text(name), prose(text)))
        elif isinstance(item, list) and item:
            found.append((as_text(item[0]), prose(item[1:])))
        else:
            found.append(("", prose(item)))
    return found


def _text_with_inner_traits(trait: Record) -> str:
    paragraphs = [prose(trait.get("desc", "description"))]
    for name, text in pairs(trait.get("traits")):
        paragraphs.append(f"**{name}.** {text}")
    return "\n".join(paragraphs).strip()


def prose(value: object) -> str:
    """Any value as lines of text, with the Dice Roller plugin's codes turned back into what they show."""
    if isinstance(value, dict):
        return "\n".join(f"{name}: {text}" for name, text in pairs(value))
    if isinstance(value, list):
        return "\n".join(map(prose, value))
    return _DICE_CODE.sub(_text_of_dice_code, as_text(value)).replace("`", "")


def _text_of_dice_code(code: re.Match[str]) -> str:
    if shown := _SHOWN_TEXT.search(code["options"]):
        return shown["text"]
    return code["dice"]
