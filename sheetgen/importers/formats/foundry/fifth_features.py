"""The items of a dnd5e NPC as traits and actions."""

import re

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import with_note
from sheetgen.importers.formats.foundry.enrichers import Enricher
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.fifth_activities import Activity, activities_of
from sheetgen.importers.formats.foundry.fifth_actor import NpcActor
from sheetgen.importers.formats.foundry.formulas import FormulaError, read_number
from sheetgen.importers.formats.foundry.rich_text import plain_html
from sheetgen.importers.markup import one_line
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_SECTIONS = {
    "action": "action",
    "bonus": "bonus_action",
    "reaction": "reaction",
    "legendary": "legendary_action",
    "mythic": "mythic_action",
    "lair": "lair_action",
}
_PREAMBLES = {"legendary actions": "legendary_action", "lair actions": "lair_action"}
_RESTS = {"sr": "Short or Long Rest", "lr": "Long Rest"}
_PERIODS = {"day": "Day", "dawn": "Day", "dusk": "Day", "turn": "Turn", "turnStart": "Turn"}
_SECRET = regex(r'<section[^<>]{0,200}"secret[^<>]{0,200}>((?:(?!</?section).)*+)</section>', re.S)
"""Matches '<section class="secret">It bites.</section>'."""
_PRINTED_ATTACK = regex(r"(?:Attack(?: Roll)?[:.] ?|(?=[+-]\d+ to hit))([+-] ?\d{1,2})")  # "Attack: +4"
# "Attack:+4 to hit,, 5 ft., one target", as version 3 has it
_OLD_ATTACK = regex(r"Attack: ?(?P<bonus>[+-] ?\d+) to hit[, ]+(?P<feet>(?=\d+(?P<far>/)?))?")
_LOST_BREAK = regex(r"(?=&bull;|•)|(?<=\.) ?(?=\*\*[A-Z])")  # Before the bullet of "light• 1st level"
_BOLD = regex(r"</?(?:strong|b)>")  # "<strong>"
_EMPHASIS = regex(r"</?(?:strong|b|em|i)>")  # "<em>"
_LETTERS = regex(r"\w+")  # "bite"
_NUMBER = regex(r"\d")  # "4"
_STOCK_WORDS = "the attacks with its make a saving throw"
_SHARE_OF_A_RETELLING = 0.6


def put_features(creature: ImportedCreature, actor: NpcActor) -> None:
    """Adds each feature and weapon to its section, and lists the other items as gear."""
    gear = []
    # The books start with Multiattack, and with the words that introduce a section.
    leading = ("multiattack", *_PREAMBLES)
    for item in sorted(actor.items, key=lambda item: item.text("name").lower() not in leading):
        activities = activities_of(actor, item)
        has_use = any(activity.kind in ("attack", "save") for activity in activities)
        if item.text("type") in ("feat", "weapon") or (has_use and item.text("type") != "spell"):
            _put_feature(creature, actor, item, activities)
        elif item.text("type") in ("class", "subclass", "race", "background"):
            creature.put_stat(item.text("type").title(), f"{item.text('name')} {item.system.text('levels')}")
        elif item.text("type") != "spell":
            quantity = item.system.text("quantity")
            gear.append(with_note(item.text("name"), "" if quantity == "1" else quantity))
            creature.dropped.add("items.description (of gear)")
    creature.put_stat("Gear", ", ".join(gear))
    legendary = creature.features.get("legendary_action", [])
    if legendary and "name" in legendary[0] and (preamble := actor.legendary_preamble()):
        legendary.insert(0, {"text": preamble})


def _put_feature(
    creature: ImportedCreature, actor: NpcActor, item: Fields, activities: list[Activity]
) -> None:
    name = item.text("name")
    first = activities[0] if activities else Activity(actor, item, Fields({}))
    section = _SECTIONS.get(first.fields.text("activation.type"), "trait")
    if "trait" in item.system.texts("properties"):
        section = "trait"
    enricher = Enricher(actor, item)
    text, dropped = for_the_game_master(item, actor.name)
    creature.dropped |= dropped
    text = enricher.expand(text)
    if item.system.get("activities") is None:
        text = _mend_old_text(text)
    if name.lower() in _PREAMBLES:
        creature.add_feature(_PREAMBLES[name.lower()], "", text)
        return
    text = _with_numbers(text, first, enricher)
    name = fifth.with_usage(name, _usage(first))
    cost = first.fields.number("activation.value", 1)
    if section == "legendary_action" and cost > 1 and "cost" not in name.lower():
        name = f"{name} (Costs {cost} Actions)"
    creature.add_feature(section, name, text)


def for_the_game_master(item: Fields, owner: str) -> tuple[str, set[str]]:
    """A description without Foundry's notes or a retelling for players, and names for what is cut."""
    whole = item.system.text("description.value")
    text = _SECRET.sub(lambda found: "" if "Foundry Note" in found[1] else found[0], whole)
    dropped = set() if text == whole else {"description (Foundry notes)"}
    secret = "<br>".join(_SECRET.findall(text))
    known = set(_LETTERS.findall(f"{secret} {item.text('name')} {owner} {_STOCK_WORDS}".lower()))
    public = _LETTERS.findall(one_line(plain_html(_SECRET.sub(" ", text))).lower())
    new = [word for word in public if word not in known]
    says_more = len(new) > len(public) * (1 - _SHARE_OF_A_RETELLING) or _NUMBER.search("".join(new))
    if not secret or not public or says_more:
        return text, dropped
    return secret, dropped | {"description (retold for players)"}


def _mend_old_text(text: str) -> str:
    """Version 3 has bold numbers, lost line breaks, and doubled commas and no "reach" in its attacks."""

    def mend(found: re.Match[str]) -> str:
        label = "range " if found["far"] else "reach " if found["feet"] is not None else ""
        return f"Attack: {found['bonus']} to hit, {label}"

    text = _LOST_BREAK.sub("<br>", text)
    plain = _EMPHASIS.sub("", text)
    if _OLD_ATTACK.search(plain):
        return _OLD_ATTACK.sub(mend, plain).replace("</p><p>", " ")
    return plain if _BOLD.search(text) else text


def _with_numbers(text: str, activity: Activity, enricher: Enricher) -> str:
    """Puts an attack or a saving throw before a description that lacks it, as that of a plain sword does."""
    words = one_line(text)
    try:
        has_damage = bool(activity.damage())
    except FormulaError:
        has_damage = True
    if activity.kind == "attack":
        if printed := _PRINTED_ATTACK.search(words):
            _compare_bonus(int(printed[1].replace(" ", "")), activity)
        elif has_damage and "Hit:" not in words:
            return enricher.expand("[[/attack extended]]. [[/damage extended]]. ") + text
    elif activity.kind == "save" and has_damage and not _NUMBER.search(words):
        half = ", or half as much damage on a successful one" * (
            activity.fields.text("damage.onSave") == "half"
        )
        lead = "Each target must make a [[/save long]], taking [[/damage average]] damage on a failed save"
        return enricher.expand(f"{lead}{half}. ") + text
    return text


def _compare_bonus(printed: int, activity: Activity) -> None:
    """Typed numbers do not follow when the creature is edited, so the text may be out of date."""
    try:
        rolled = activity.to_hit()
    except FormulaError:
        return
    if rolled != printed:
        activity.actor.warnings.append(
            f"the text of {quoted(activity.item.text('name'))} says {printed:+} to hit, but Foundry rolls "
            f"{rolled:+}. I kept the text. Check which is right."
        )


def _usage(activity: Activity) -> str:
    """How often an item can be used, such as "Recharge 5-6" or "3/Day"."""
    actor, system = activity.actor, activity.item.system
    spent = [target.text("target") for target in activity.fields.children("consumption.targets")]
    if any("legres" in target for target in spent) and (count := actor.system.number("resources.legres.max")):
        return f"{count}/Day, or {count + 1}/Day in Lair" if actor.has_more_in_lair else f"{count}/Day"
    if system.number("recharge.value"):
        return fifth.recharge(system.text("recharge.value"))
    uses = system.child("uses")
    # In a list of spells, each activity has uses of its own, which the text gives.
    if not (uses.text("max") or uses.get("recovery")) and len(system.children("activities")) == 1:
        uses = activity.fields.child("uses")
    recovery = next(iter(uses.children("recovery")), Fields({}))
    period = recovery.text("period") or uses.text("per")
    if period == "recharge":
        if not recovery.text("formula"):
            name = quoted(activity.item.text("name"))
            actor.warnings.append(f"{name} has no recharge number, so I wrote 6. Check it.")
        return fifth.recharge(recovery.text("formula"))
    try:
        count = read_number(uses.text("max"), activity.value)
    except FormulaError as error:
        actor.warnings.append(
            f"I left out the uses of {quoted(activity.item.text('name'))}: {quoted(str(error))}."
        )
        return ""
    if not count:
        return ""
    if period in _RESTS:
        return f"Recharges after a {_RESTS[period]}" if count == 1 else f"{count}/{_RESTS[period]}"
    return f"{count}/{_PERIODS[period]}" if period in _PERIODS else f"{count} Use{'s' * (count > 1)}"
