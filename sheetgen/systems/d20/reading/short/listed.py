"""The short form of Pathfinder's lists of abilities: the Special Attacks line, and the Aura line."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.systems.d20.attacks import ActionPlace, AreaEffect, Attack
from sheetgen.systems.d20.reading.conditions import in_bold
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.reading.short.draft import Speaker, capitalized
from sheetgen.systems.d20.reading.short.failures import failure_conditions
from sheetgen.systems.d20.reading.short.phrases import AREA, FEET, NUMBER, area_text, damage_at, end_of_damage
from sheetgen.systems.d20.reading.universal import UNIVERSAL_EFFECTS
from sheetgen.systems.d20.reading.wording import save_key
from sheetgen.systems.d20.short_forms import ShortForm, ShortRow
from sheetgen.systems.entries import Feature
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.text import plain

_SAVE = "fortitude|fort|reflex|ref|will"
# "breath weapon (30-ft. cone, 6d6 fire, Reflex DC 17 half)"
_ITEM = regex(r"(?P<name>[^()]{1,60}?) ?\((?P<inside>[^()]+)\)\.?")
# "constrict 1d10+6"
_BARE_ITEM = regex(r"(?P<name>constrict|rend) (?P<inside>[0-9][^()]*)", re.I)
# "DC 17", "Reflex DC 17 for half" or "DC 17 Will negates"
_DC = regex(
    rf"(?:(?P<before>{_SAVE})(?: save)? )?DC (?P<dc>[0-9]{{1,3}})(?: (?P<after>{_SAVE})(?: save)?)?"
    r"(?: (?:for )?(?P<result>half|negates|partial)(?: damage)?)?",
    re.I,
)
_AREA = regex(AREA, re.I)
# "30 ft."
_DISTANCE = regex(rf"({NUMBER}){FEET}")
# "usable every 1d4 rounds" or "3/day"
_HOW_OFTEN = regex(r"(?:usable )?(?:once )?(every \w{1,5}(?:\+[0-9])? \w+|([0-9]{1,2})/(?:day|hour|minute))")
# "Will save", in the trait that describes an ability
_NAMED_SAVE = regex(rf"\b({_SAVE.title()}) (?:save|saving throw)")
# "once per day" or "every minute"
_ANY_RATE = regex(r"\b(?:every|per|once|usable|times)\b|/")
# "8/day"
_PER_DAY = regex(r"\b([0-9]{1,2})/day\b")
# "2 claws +6"
_RAKING = regex(r"(?P<count>[1-9]) (?P<name>[a-z ]{1,20}) (?P<bonus>[+-][0-9]{1,2})")
# "2 claws"
_RENDING = regex(r"[2-9] [a-z ]{1,20}")
_FOLLOW_UPS = {"constrict": "grapple won", "rend": "if these hit", "rake": "if grappling"}
_USUAL_BREATH = "every 1d4 rounds"


def listed_forms(
    place: ActionPlace,
    heading: str,
    passage: Passage,
    effects: Sequence[AreaEffect],
    traits: Sequence[Feature],
    speaker: Speaker,
) -> list[ShortForm]:
    """A row for each item that has damage or a save. `rest` has the others, but for the names of traits.

    An item with uses to tick, and no row, follows as a form of its own.
    """
    described = {name_words(plain(trait.name)): plain(trait.text) for trait in traits if trait.text}
    left = list(effects)
    rows = []
    rest = []
    carried = []
    with_uses = []
    end = 0
    for item in split_outside_brackets("[,;]", passage.text):
        start = passage.text.index(item, end)
        end = start + len(item)
        found = _ITEM.fullmatch(item) or _BARE_ITEM.fullmatch(item)
        description = described.get(name_words(item), "")
        row = (_row(found, left, description, speaker) or _follow_up_row(found, left)) if found else None
        uses = _PER_DAY.search(item)
        if row:
            rows.append(row)
            left = [effect for effect in left if effect != row.roll]
            carried += passage.spans(start, end)
        elif uses:
            name, limits = (found["name"], (found["inside"],)) if found else (item, ())
            form = ShortForm(place, capitalized(name), limits=limits, uses=int(uses[1]))
            with_uses.append(replace(form, carried=tuple(passage.spans(start, end))))
        elif description and item.replace(" ", "").isalpha():
            carried += passage.spans(start, end)
        else:
            rest.append(item)
    rows += [ShortRow(effect.name, effect) for effect in left]
    if not (rows or rest or carried):
        return with_uses
    return [ShortForm(place, heading, tuple(rows), ", ".join(rest), carried=tuple(carried)), *with_uses]


def _follow_up_row(item: re.Match[str], known: Sequence[AreaEffect]) -> ShortRow | None:
    """The row of a constrict, a rend or a rake, which follow other attacks and so have no chart."""
    name = item["name"]
    *before, last = split_outside_brackets(",", item["inside"]) or [""]
    parts = damage_at(last, needs_word=False)
    if name.lower() not in _FOLLOW_UPS or not parts or any(each.name == name for each in known):
        return None
    damage = tuple(part for part, _ in parts)
    outcome = last[parts[-1][1] :]
    if outcome[:1] not in ("", " ", "/") or not damage[0].dice.dice_count or ";" in item["inside"]:
        return None
    if outcome.startswith("/"):
        outcome = f", critical {outcome[1:]}"
    row = ShortRow(name, AreaEffect(name, damage), when=_FOLLOW_UPS[name.lower()], outcome=outcome)
    if name.lower() == "rend" and len(before) == 1 and _RENDING.fullmatch(before[0]):
        return replace(row, when=f"if {before[0]} hit")
    if name.lower() != "rake":
        return replace(row, notes=tuple(before))
    claws = _RAKING.fullmatch(before[0]) if len(before) == 1 else None
    if not claws:
        return None
    attack = Attack(claws["name"], (int(claws["bonus"]),), damage)
    return replace(row, roll=attack, times=int(claws["count"]), notes=(claws["name"],))


def _row(
    item: re.Match[str], known: Sequence[AreaEffect], description: str, speaker: Speaker
) -> ShortRow | None:
    name = item["name"]
    details = split_outside_brackets("[,;]", item["inside"])
    saves = [found for found in map(_DC.fullmatch, details) if found]
    effect = next((each for each in known if each.name.lower() == name.lower()), None)
    if effect is None and len(saves) == 1:
        effect = _bare_save(name, saves[0], description)
    if effect is None or effect.save not in ("", *speaker.saves):
        return None

    row = ShortRow(name, effect)
    lacks_damage, lacks_dc = bool(effect.damage), effect.dc is not None
    for detail in details:
        end = end_of_damage(detail, 0, effect.damage, needs_word=False)
        save = _DC.fullmatch(detail)
        if lacks_damage and end and detail[end : end + 1] in ("", " "):
            row, lacks_damage = replace(row, outcome=detail[end:]), False
        elif lacks_dc and save and _agrees(save, effect):
            result = (save["result"] or "half").lower()
            row, lacks_dc = replace(row, on_save="" if result == "half" else f"; save {result}"), False
        else:
            row = _with_detail(row, detail)
    if lacks_damage or lacks_dc:
        return None
    if (
        not row.when
        and name.lower() == "breath weapon"
        and not _ANY_RATE.search(item["inside"] + description)
    ):
        row = replace(row, when=_USUAL_BREATH, uses=1)
    return _with_conditions(row, effect, description, speaker)


def _bare_save(name: str, found: re.Match[str], description: str) -> AreaEffect | None:
    """The save of an item with no damage. Its kind is printed, or in its trait, or in the universal rule."""
    kinds = {save_key(word) for word in (found["before"], found["after"]) if word}
    kinds = kinds or set(map(save_key, _NAMED_SAVE.findall(description)))
    if not kinds and (rule := UNIVERSAL_EFFECTS.get(name.lower())) and rule.save:
        kinds = {rule.save}
    if len(kinds) != 1:
        return None
    return AreaEffect(name, (), int(found["dc"]), kinds.pop())


def _agrees(found: re.Match[str], effect: AreaEffect) -> bool:
    words = [word for word in (found["before"], found["after"]) if word]
    if (found["result"] or "").lower() == "half" and not effect.half_on_save:
        return False
    return int(found["dc"]) == effect.dc and all(save_key(word) == effect.save for word in words)


def _with_detail(row: ShortRow, detail: str) -> ShortRow:
    if not row.reach and (area := _AREA.fullmatch(detail)):
        return replace(row, reach=area_text(area))
    if not row.reach and (distance := _DISTANCE.fullmatch(detail)):
        return replace(row, reach=f"{distance[1]} ft.")
    if not row.when and (often := _HOW_OFTEN.fullmatch(detail)):
        return replace(row, when=often[1], uses=int(often[2] or 1))
    return replace(row, notes=(*row.notes, detail))


def _with_conditions(row: ShortRow, effect: AreaEffect, description: str, speaker: Speaker) -> ShortRow:
    """The row with its conditions in bold: those in its own words, or else those of its trait or its rule."""
    if names := speaker.causes(", ".join([row.outcome, *row.notes])):
        notes = tuple(in_bold(note, names) for note in row.notes)
        return replace(row, outcome=in_bold(row.outcome, names), notes=notes)
    names = failure_conditions(description, effect, speaker)
    if not description and (rule := UNIVERSAL_EFFECTS.get(row.name.lower())):
        names = rule.conditions[:1]
    if not names:
        return row
    return replace(row, notes=(in_bold(", ".join(names), names), *row.notes))
