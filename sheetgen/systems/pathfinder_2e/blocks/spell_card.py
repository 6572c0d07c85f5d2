"""A spell's own card: its rolls, its facts, its outcomes and its heightening."""

from sheetgen.blocks import Block, Card, Facts, Figures, Prose, Section
from sheetgen.numbers import ordinal
from sheetgen.systems.pathfinder_2e.analysis.spell import SpellAnalysis
from sheetgen.systems.pathfinder_2e.spell_amounts import read_amount
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell
from sheetgen.systems.pathfinder_2e.symbols import symbol, with_symbols

# In characters. A longer fact would crowd the strip, and goes under it.
_LONGEST_IN_STRIP = 16


def spell_card(analysis: SpellAnalysis) -> Card:
    """The card of a spell, for any caster."""
    spell = analysis.spell
    facts = {
        "Cast": symbol(analysis.cost) or spell.casting_time,
        "Range": spell.range,
        "Area": spell.area,
        "Target": spell.target,
        "Duration": spell.duration,
    }
    short = [label for label in ("Cast", "Range", "Area") if 0 < len(facts[label]) <= _LONGEST_IN_STRIP]
    small = Figures(tuple((label, facts.pop(label)) for label in short), big=False)
    large, long_amounts = _rolls(spell)
    blocks: list[Block] = [row for row in (large, small) if row.items]
    blocks += [Facts((fact,)) for fact in (facts | long_amounts).items() if fact[1]]
    effect = [Prose(spell.summary)] if spell.summary else []
    outcomes = {
        "Critical success": spell.critical_success,
        "Success": spell.success,
        "Failure": spell.failure,
        "Critical failure": spell.critical_failure,
    }
    sections: dict[str, list[Block]] = {
        "Effect": [*effect, *(Facts((outcome,)) for outcome in outcomes.items() if outcome[1])],
        "Heightened": [Facts((change,)) for change in _heightening(spell)],
        "In full": [Prose(with_symbols(spell.text))] if spell.text else [],
    }
    for title, content in sections.items():
        if content:
            blocks += [Section(title), *content]
    subtitle = ", ".join(spell.traits).capitalize() or "Spell"
    badge = f"Rank {spell.level}" if spell.level else ""
    return Card(spell.name, tuple(blocks), subtitle, badge, spell.system or "general")


def _rolls(spell: SecondSpell) -> tuple[Figures, dict[str, str]]:
    """What is rolled, in large type, and the amounts that are too long for that."""
    figures = []
    long_amounts = {}
    if spell.attack:
        figures.append(("Attack", "AC", ""))
    if spell.save:
        figures.append(("Save", spell.save.title(), "basic" if spell.basic else ""))
    for label, text in (("Damage", spell.damage), ("Heals", spell.healing)):
        parts = read_amount(text) or ()
        if len(parts) == 1 and parts[0].kind == "plain":
            figures.append((label, str(parts[0].dice), parts[0].type))
        elif text:
            long_amounts[label] = f"**{text}**"
    items = tuple((label, value) for label, value, _ in figures)
    return Figures(items, details=tuple(detail for _, _, detail in figures)), long_amounts


def _heightening(spell: SecondSpell) -> list[tuple[str, str]]:
    changes = [(f"Each +{spell.upcast_ranks}", f"adds {spell.upcast}")] if spell.upcast else []
    for rank, text in spell.heightened.items():
        if rank.isdecimal() and len(rank) <= 2:
            changes.append((ordinal(int(rank)), text))
        else:
            changes.append((f"Each {rank}" if rank.startswith("+") else rank, text))
    return changes
