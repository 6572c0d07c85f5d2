"""A variant's `ac = "+2"`, which looks as if it adds to the inherited number, and does not."""

from collections.abc import Iterator

from sheetgen.dice.notation import tidy
from sheetgen.problems import Problem, quoted
from sheetgen.regexes import regex
from sheetgen.source.tree import Node

# The numbers that no book prints with a sign, unlike a save or an initiative bonus.
_UNSIGNED_KEYS = ("ac", "hp", "cr", "dr", "stun", "body", "end", "spd", "ocv", "dcv", "omcv", "dmcv")
# "+2", "- 1" or "+2d8"
_SIGNED = regex(r"[+-] ?[0-9]")


def signed_replacements(base: Node, own: Node) -> Iterator[Problem]:
    """A warning for each of a variant's own values that has a sign where none belongs."""
    own_keys = own.table or {}
    for key in _UNSIGNED_KEYS:
        if key in own_keys:
            yield from _warn_if_signed(key, own_keys[key])

    # An ability may be typed as a modifier, so a sign is doubtful only in place of a score.
    inherited = (base.table or {}).get("abilities")
    if inherited and "abilities" in own_keys:
        scores = inherited.table or {}
        for key, node in (own_keys["abilities"].table or {}).items():
            if key in scores and not _SIGNED.match(_as_typed(scores[key])):
                yield from _warn_if_signed(key, node)


def _warn_if_signed(key: str, node: Node) -> Iterator[Problem]:
    typed = _as_typed(node)
    if _SIGNED.match(typed):
        message = (
            f"{key} {quoted(typed)} replaces the inherited {key}, and does not add to it. Write the total."
        )
        yield node.place.problem(message, "warning")


def _as_typed(node: Node) -> str:
    """The value as text, with the plus that TOML drops from `ac = +2`."""
    file = node.place.file
    if isinstance(node.value, int) and file.has_plus_sign(node.place.key):
        return f"+{node.value}"
    return tidy(str(node.value))
