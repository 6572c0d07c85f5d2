"""A spell's own card: its facts in a strip, then its roll, and its text."""

from sheetgen.blocks import Block, Card, Facts, Figures, Prose
from sheetgen.numbers import ordinal
from sheetgen.systems.d20.analysis.spell import SpellAnalysis
from sheetgen.systems.d20.spells.amounts import read_amount
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.d20.spells.per_level import range_at

# In characters. A longer fact would crowd the strip, and goes under it.
_LONGEST_IN_STRIP = 16
_SAVE_RESULTS = {"negates": "negates", "half": "for half", "partial": "partial", "disbelief": "to disbelieve"}


def spell_card(analysis: SpellAnalysis) -> Card:
    """The card of a spell, for any caster."""
    spell = analysis.spell
    strip = []
    facts = []
    for label, text in _casting_facts(spell):
        if len(text) <= _LONGEST_IN_STRIP:
            strip.append((label, text))
        else:
            facts.append((label, text))

    blocks: list[Block] = []
    if strip:
        blocks.append(Figures(tuple(strip), big=False))
    # A line for each, as they are looked up one at a time.
    blocks += [Facts((fact,)) for fact in (*facts, *_effect_facts(spell))]
    blocks += [Prose(text) for text in (spell.summary, spell.text) if text]
    blocks += [Facts((fact,)) for fact in _growth_facts(spell)]
    return Card(spell.name, tuple(blocks), _subtitle(spell), _badge(spell), spell.system or "general")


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
