"""The brackets of an ability's name: how often it can be used, and what it costs."""

import re
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import ActionPlace
from sheetgen.systems.d20.reading.uses import read_uses_in_name
from sheetgen.systems.d20.short_forms import ShortForm
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.prose.text import plain

# "Fire Breath (Recharge 5-6)"
_BRACKETS = regex(r"(?P<name>[^()]+?) ?\((?P<inside>[^()]+)\)[.:]?")
# "Costs 2 Actions", "2 actions" or "2"
_COST = regex(r"(?:costs? )?([1-9])(?: (?:legendary )?actions?)?", re.I)
# "Recharges after a Short or Long Rest"
_AFTER_A_REST = regex(r"recharges? after a (?:(short) or long|(long)) rest", re.I)
# "Recharge 5-6" or "3/Day", which need no capitals
_RATE = regex(r"recharge [1-6](?:-6)?|[0-9]+ ?/ ?[a-z]+(?: rest| each)?", re.I)
_NATURES = ("ex", "su", "sp")


def titled_form(place: ActionPlace, typed_name: str) -> ShortForm:
    """A short form that has only what its name says."""
    name = plain(typed_name)
    found = _BRACKETS.fullmatch(name)
    uses = read_uses_in_name(name)
    form = ShortForm(place, name.rstrip(".:"), uses=(1 if uses.count is None else uses.count) if uses else 0)
    if not found or found["inside"].lower() in _NATURES:
        return form
    form = replace(form, name=found["name"])
    for item in re.split("; |, (?!or )", found["inside"]):
        if place.kind in (ActionKind.LEGENDARY, ActionKind.MYTHIC) and (cost := _COST.fullmatch(item)):
            form = replace(form, cost=int(cost[1]))
        else:
            form = replace(form, limits=(*form.limits, _limit(item)))
    return form


def _limit(item: str) -> str:
    if rest := _AFTER_A_REST.fullmatch(item):
        return f"1/{(rest[1] or rest[2]).lower()} rest"
    if _RATE.fullmatch(item):
        return item.lower().replace("-", "–")
    return item
