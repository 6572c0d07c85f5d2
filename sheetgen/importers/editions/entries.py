"""Spells, conditions and items, from the fields and prose of any source."""

import re
from dataclasses import dataclass, field

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import join_filled
from sheetgen.importers.editions.spell_prose import dice_in, sure_roll
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.markup import one_line, paragraphs
from sheetgen.regexes import regex
from sheetgen.systems.built_in import built_in_entries
from sheetgen.systems.context import HouseRules
from sheetgen.systems.d20.built_in_files import BUILT_IN_FILES
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.d20.spells.model import Spell

_FEET = regex(r"(?<=[0-9][ -])f(?:ee|oo)t\b")  # The "feet" of "60 feet"
_ONE_ACTION = regex(r"^1 (?=(?:bonus |standard |re)?action)")  # The "1 " of "1 bonus action"
_CONCENTRATION = regex(r"^concentration,? (?:up to )?", re.I)  # Of "Concentration, up to 1 hour"
# "close (25 ft. + 5 ft./2 levels)", which is worked out for each caster from its first word
_STANDARD_RANGE = regex(r"(close|medium|long) \((?:25|100|400) ft[^()]*\)")


@dataclass(kw_only=True)
class SpellFacts:
    """What a source says of a spell, each as printed. Its fields for damage mislead, and have no place."""

    name: str
    text: str
    higher_levels: str = ""
    level: str = ""
    school: str = ""
    casting_time: str = ""
    range: str = ""
    area: str = ""
    target: str = ""
    components: str = ""
    duration: str = ""
    concentration: bool = False
    ritual: bool = False
    spell_resistance: bool = False
    classes: str = ""
    """Who can learn it. That is of no use in a fight, so it goes in the description."""
    details: dict[str, str] = field(default_factory=dict)
    """Lines that have no key, such as "Saving Throw", by their labels. They follow the text."""


def make_spell(
    system: str, facts: SpellFacts, edition: int = 2014, *, is_official: bool = False
) -> ImportedCreature:
    """A `spell` with its whole text. Its roll, dice and line are the digest's, or else its sure prose's.

    `edition` is that of 5e. With `is_official`, the source is a copy of the book that the digest was made
    from, so the digest's header wins too, as it is in the words that are worked out for a caster.
    """
    spell = ImportedCreature(system, facts.name, kind="spell")
    spell.put_prose("text", facts.text)
    if facts.higher_levels:
        spell.put_prose("text", f"**At Higher Levels.** {facts.higher_levels}")
    for label, text in facts.details.items():
        if text := one_line(text):
            spell.put_prose("text", f"**{label}** {text}")
    if facts.classes:
        spell.put_prose("description", f"**Classes** {facts.classes}")
    _put_header(spell, facts)

    known = _in_digest(system, one_line(facts.name), edition)
    if known is None or not (is_official or _is_same_spell(known, facts)):
        if system == "5e":
            spell.keys.update(sure_roll(one_line(facts.text)))
        return spell
    for key, value in known.model_dump(include={*Spell.own_keys(), "tags"}, exclude_defaults=True).items():
        if key not in spell.keys or (is_official and key != "components"):
            spell.keys[key] = list(value) if isinstance(value, tuple) else value
    return spell


def make_condition(system: str, name: str, text: str) -> ImportedCreature:
    """A `condition`. Raises UnreadableError if it has no text."""
    if not paragraphs(text):
        raise UnreadableError("it has no text. Mend or remove it.")
    condition = ImportedCreature(system, name, kind="condition")
    condition.put_prose("text", text)
    return condition


def make_item(
    system: str, name: str, text: str, kind: str = "", stats: dict[str, str] | None = None
) -> ImportedCreature:
    """An `item`. `kind` is the line under its name, such as "Wondrous item, rare (requires attunement)"."""
    item = ImportedCreature(system, name, kind="item")
    item.put("kind", kind[:1].upper() + kind[1:])
    for label, value in (stats or {}).items():
        item.put_stat(label, value)
    item.put_prose("text", text)
    return item


def item_kind(category: str, rarity: str, needs_attunement: bool) -> str:
    """The line under an item's name, such as "Ring, rare (requires attunement)"."""
    kind = join_filled(", ", [category, rarity.lower()])
    if needs_attunement and "attunement" not in kind.lower():
        return f"{kind} (requires attunement)".strip()
    return kind


def components_text(letters: list[str], material: str) -> str:
    """The line of a 5e spell's components, such as "V, S, M (a reed)"."""
    text = ", ".join(letters)
    return f"{text} ({material.rstrip('.')})".strip() if material else text


def _put_header(spell: ImportedCreature, facts: SpellFacts) -> None:
    duration = one_line(facts.duration)
    concentration = facts.concentration
    if spell.system == "5e":
        concentration = concentration or bool(_CONCENTRATION.match(duration))
        duration = _CONCENTRATION.sub("", duration)
    spell.put("level", facts.level)
    spell.put("school", facts.school.lower())
    spell.put("casting_time", _ONE_ACTION.sub("", _as_printed(facts.casting_time)))
    spell.put("range", _STANDARD_RANGE.sub(r"\1", _as_printed(facts.range)))
    spell.put("area", _as_printed(facts.area))
    spell.put("target", _as_printed(facts.target))
    spell.put("components", facts.components)
    spell.put("duration", _as_printed(duration))
    flags = {
        # Some sources mark both, which a spell cannot be.
        "concentration": concentration and duration.lower() != "instantaneous",
        "ritual": facts.ritual,
        "spell_resistance": facts.spell_resistance,
    }
    spell.keys.update({key: True for key, is_set in flags.items() if is_set})


def _as_printed(text: str) -> str:
    """A fact as our cards have it: "self (15-ft. cone)" for "Self (15-foot cone)"."""
    text = _FEET.sub("ft.", one_line(text))
    return text[:1].lower() + text[1:]


def _in_digest(system: str, name: str, edition: int) -> Spell | None:
    if system not in BUILT_IN_FILES:
        return None
    rules = HouseRules((FifthRules(edition=edition),))
    return built_in_entries(BUILT_IN_FILES[system], "spell", Spell, rules).get(name)


def _is_same_spell(known: Spell, facts: SpellFacts) -> bool:
    """False for a spell that shares only its name with the digest's, as its level or its dice differ."""
    if facts.level.isdecimal() and facts.level != str(known.level):
        return False
    printed = dice_in(one_line(facts.text))
    return not printed or dice_in(f"{known.damage} {known.healing}") <= printed
