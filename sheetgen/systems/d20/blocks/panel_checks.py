"""The monster's own saves and checks, each as the bare d20 that it needs."""

from collections.abc import Iterator, Sequence

from sheetgen.blocks import Grid, Prose, Section
from sheetgen.numbers import ordinal
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.analysis.casting import damage_borne
from sheetgen.systems.d20.analysis.fight import FoeAnalysis
from sheetgen.systems.d20.analysis.own_checks import DamageBand, concentration_bands
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.d20.ruleset import ALWAYS_SAVES, NEVER_SAVES
from sheetgen.systems.d20.spells.casting import Casting

_WORDS = {ALWAYS_SAVES: "any", NEVER_SAVES: "never"}


def spell_save_lines(foe: FoeAnalysis) -> list[Prose]:
    """A lead, and then such as "DC 15", "Str 16, Dex 13" for each of the party's spell DCs."""
    if not foe.spell_saves:
        return []
    lines = [Prose(f"(bare d20{_against_spells(foe.group.monster)})", "Its saves")]
    for dc, needs in foe.spell_saves.items():
        text = ", ".join(_need(save.capitalize(), need) for save, need in needs.items())
        lines.append(Prose(text, f"DC\u00a0{dc}"))
    return lines


def concentration_lines(foe: FoeAnalysis) -> list[Prose]:
    """Such as "(damage, bare d20) 1–21 **10**, 22–23 **11**"."""
    bands = concentration_bands(foe.group.monster, foe.group.house_rules.table(FifthRules).edition)
    text = ", ".join(_need(_damage(band), band.need) for band in bands)
    return [Prose(f"(damage, **bare d20**) {text}", "Concentration", is_spare=True)] if bands else []


def hurt_grids(foes: Sequence[FoeAnalysis]) -> Iterator[Grid]:
    """For each list of a Pathfinder caster's spells, the most damage that a d20 keeps a spell through."""
    for foe in foes:
        monster = foe.group.monster
        if foe.group.house_rules.charts == "none":
            continue
        for listing in monster.spellcasting:
            borne = damage_borne(listing, monster)
            d20s = sorted({d20 for by_d20 in borne.values() for d20 in by_d20})
            rows = []
            for level, by_d20 in borne.items():
                rows.append((ordinal(level), *(str(by_d20.get(d20, "–")) for d20 in d20s)))
            which = f", {listing.list.title}" if len(monster.spellcasting) > 1 else ""
            heading = Section(monster.name, f"hurt while casting{which}: keeps the spell up to this damage")
            if d20s:
                yield Grid(heading, (("d20", *map(str, d20s)),), tuple(rows))


def dispel_text(casting: Casting, foe: FoeAnalysis) -> str:
    """Such as "Bare d20: 4th **11**, 5th **12**.". Empty for a spell that ends no other by a check."""
    needs = next(needs for each, needs in foe.dispels if each is casting)
    if not needs:
        return ""
    if foe.group.monster.ruleset.spells_grow_by_caster_level:
        texts = [_need(f"{level}:", need) for level, need in needs.items()]
        return f"Bare d20, against caster level {', '.join(texts)}."
    return f"Bare d20: {', '.join(_need(ordinal(level), need) for level, need in needs.items())}."


def _damage(band: DamageBand) -> str:
    """Such as "22–23", which no line may break, or "42+"."""
    return f"{band.least}+" if band.most is None else f"{band.least}–\N{WORD JOINER}{band.most}"


def _against_spells(monster: Monster) -> str:
    """Such as "; advantage: Magic Resistance". Any other trait may have limits, and is only pointed to."""
    for trait in monster.entry.trait:
        if "advantage on saving throws against spells" in trait.text.lower():
            is_plain = loose_form(trait.name) == "magicresistance"
            return f"; advantage: {trait.name}" if is_plain else f"; see {trait.name}"
    return ""


def _need(label: str, need: int) -> str:
    return f"{label}\u00a0**{_WORDS.get(need, need)}**"
