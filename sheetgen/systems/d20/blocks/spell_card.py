"""A spell's own card: its facts in a strip, then its roll, and its text."""

from sheetgen.blocks import Block, Card, Facts, Figures, Prose, Section
from sheetgen.numbers import ordinal
from sheetgen.systems.conventions import capitalized
from sheetgen.systems.d20.analysis.spell import SpellAnalysis
from sheetgen.systems.d20.blocks.typography import value_and_detail
from sheetgen.systems.d20.spells.amounts import read_amount
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.d20.spells.per_level import range_at

# In characters. A longer fact would crowd the strip, and goes under it.
_LONGEST_IN_STRIP = 18
_LARGE = ("Attack", "Save", "Missiles", "Damage", "Heals")
_SMALL_ROWS = (("Time", "Range", "Area"), ("Components", "Duration"))
_SAVE_RESULTS = {"negates": "negates", "half": "for half", "partial": "partial", "disbelief": "to disbelieve"}


def spell_card(analysis: SpellAnalysis) -> Card:
    """The card of a spell, for any caster."""
    spell = analysis.spell
    facts = dict(_casting_facts(spell) + _effect_facts(spell))
    strip = [_large_figures(facts)]
    for labels in _SMALL_ROWS:
        short = [label for label in labels if label in facts and _fits_strip(facts[label])]
        strip.append(Figures(tuple((label, facts.pop(label)) for label in short), big=False))

    blocks: list[Block] = [row for row in strip if row.items]
    # A line for each, as they are looked up one at a time.
    blocks += [Facts((fact,)) for fact in facts.items()]
    if texts := [Prose(text) for text in (spell.summary, spell.text) if text]:
        blocks += [Section("Effect"), *texts]
    for label, text in _growth_facts(spell):
        blocks += [Section(label), Prose(text)]
    return Card(spell.name, tuple(blocks), _subtitle(spell), _badge(spell), spell.system or "general")


def _large_figures(facts: dict[str, str]) -> Figures:
    """Takes out of the facts those that are rolled, if a word or some dice can stand for them."""
    items = []
    details = []
    for label in _LARGE:
        value, detail = value_and_detail(facts.get(label, ""))
        if value:
            del facts[label]
            items.append((label, capitalized(value)))
            details.append(detail)
    return Figures(tuple(items), details=tuple(details))


def _fits_strip(text: str) -> bool:
    """The strip prints no emphasis."""
    return len(text) <= _LONGEST_IN_STRIP and "*" not in text


def _badge(spell: Spell) -> str:
    if spell.level is None:
        return ""
    if spell.level == 0:
        return "Cantrip"
    return ordinal(spell.level)


def _subtitle(spell: Spell) -> str:
    words = [f"{spell.school} spell".strip().capitalize()]
    if spell.ritual:
        words.append("ritual")
    if spell.concentration:
        words.append("concentration")
    return ", ".join(words)


def _casting_facts(spell: Spell) -> list[tuple[str, str]]:
    facts = {"Time": spell.casting_time, "Range": range_at(spell.range, None), "Duration": spell.duration}
    return _given(facts)


def _effect_facts(spell: Spell) -> list[tuple[str, str]]:
    attack = ""
    if spell.attack:
        attack = f"{spell.attack} {'touch' if spell.system == 'pathfinder' else 'spell attack'}"
    save = ""
    if spell.save:
        save = f"{spell.save.title()} {_SAVE_RESULTS[spell.save_result]}"
    damage = _bold(spell.damage)
    if damage and spell.missiles:
        damage += " each"
    if damage and spell.affects:
        damage += f", to {spell.affects}"
    return _given(
        {
            "Components": spell.components,
            "Area": spell.area,
            "Target": spell.target or ("" if damage else spell.affects),
            "Attack": attack,
            "Save": save,
            "Spell resistance": "applies" if spell.spell_resistance else "",
            "Missiles": spell.missiles,
            "Damage": damage,
            "On a save": _bold(spell.save_damage),
            "Heals": _bold(spell.healing),
            "Condition": _bold(", ".join(spell.condition)),
        }
    )


def _growth_facts(spell: Spell) -> list[tuple[str, str]]:
    facts = {"Higher slots": f"+{spell.upcast.lstrip('+')} a level" if spell.upcast else ""}
    if spell.level == 0 and spell.system != "pathfinder" and spell.damage:
        if spell.missiles:
            facts["Levels 5, 11 and 17"] = "twice, three times and four times the missiles"
        elif any(term.sides and not term.every for term in read_amount(spell.damage).terms):
            facts["Levels 5, 11 and 17"] = "twice, three times and four times the dice"
    if "slot" in spell.scaling:
        facts["Higher slots"] = "; ".join(filter(None, [facts["Higher slots"], spell.scaling]))
    else:
        facts["Grows"] = spell.scaling
    return _given(facts)


def _bold(text: str | None) -> str:
    if not text:
        return ""
    return f"**{text}**"


def _given(facts: dict[str, str] | dict[str, str | None]) -> list[tuple[str, str]]:
    return [(label, text) for label, text in facts.items() if text]
