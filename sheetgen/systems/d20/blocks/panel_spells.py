"""A caster's part of a panel: its slots, a row for each spell with a roll, and a line for each other."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sheetgen.blocks import Prose, RollRow
from sheetgen.numbers import ordinal, signed
from sheetgen.systems.conventions import capitalized, one_paragraph, ticks
from sheetgen.systems.d20.analysis.casting import (
    concentration_level,
    defensive_needs,
    hurt_needs,
    raised_armor,
)
from sheetgen.systems.d20.analysis.fight import FoeAnalysis
from sheetgen.systems.d20.analysis.single_rolls import AttackRolls, SaveRolls
from sheetgen.systems.d20.blocks.panel_checks import dispel_text
from sheetgen.systems.d20.blocks.rows import save_text, sentence
from sheetgen.systems.d20.blocks.spells import (
    cost_words,
    dc_text,
    list_numbers,
    reach_text,
    result_text,
    save_outcome,
)
from sheetgen.systems.d20.blocks.wording import bonus_text, comma_list
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.ruleset import ALWAYS_SAVES, NEVER_SAVES
from sheetgen.systems.d20.short_forms import ShortForm
from sheetgen.systems.d20.spells.casting import Casting, Spellcasting
from sheetgen.systems.d20.spells.lists import SpellGroup, SpellList

QUICK_TIMES = ("reaction", "immediate action", "bonus action", "swift action")
"""The casting times that have a paragraph of their own, in its order."""


@dataclass(frozen=True)
class _Spell:
    """A spell, with every way in which the monster can pay for it."""

    casting: Casting
    payments: tuple[str, ...]

    level: str = ""
    """Such as "level 3", where casting defensively goes by a level that no slot shows."""

    @property
    def quick_time(self) -> str:
        """Which of `QUICK_TIMES` it takes, if any."""
        words = [word.lower() for word in cost_words(self.casting)]
        return next((time for time in QUICK_TIMES for word in words if time in word), "")

    def uses(self, without: str = "") -> str:
        """What it costs, but for a word that its paragraph's lead has."""
        payments = " or ".join(dict.fromkeys(filter(None, self.payments)))
        words = [word for word in cost_words(self.casting) if word not in payments and word != without]
        return comma_list([payments, self.level, *words])


def casting_facts(foe: FoeAnalysis) -> list[Prose]:
    """For each list, its slots to tick, and then its numbers and its remark."""
    monster = foe.group.monster
    items = []
    for listing in monster.spellcasting:
        spells = listing.list
        form = _form_of(spells, monster)
        slots = [] if _is_paid_by(form) else [_slots(group, foe.group.count) for group in spells.groups]
        if any(slots):
            items.append(Prose("\u2002".join(filter(None, slots)), "Slots"))
        is_printed = not spells.stands_for_text or (form and not form.is_spell_list)
        texts = [] if is_printed else [sentence(list_numbers(spells)), spells.remark]
        checks = [_defensive_text(listing, monster), _hurt_text(listing, monster)]
        if text := " ".join(filter(None, [*texts, *checks])):
            items.append(Prose(text, spells.title))
    return items


def spell_rows(foe: FoeAnalysis) -> Iterator[tuple[RollRow, AttackRolls | SaveRolls]]:
    """A row for each spell's roll to hit and for each save, the highest level first."""
    spells = [spell for spell in _spells(foe) if not _is_only_named(spell.casting, foe)]
    for spell in sorted(spells, key=lambda spell: -(spell.casting.group.level or 0)):
        casting = spell.casting
        line = one_paragraph(casting.spell.line) if casting.spell else ""
        effect = result_text(casting, foe.group.monster)
        row = RollRow(casting.name, spell.uses(), reach_text(casting), effect, more=line)
        for rolls in foe.attacks:
            if rolls.casting is casting:
                yield replace(row, roll=bonus_text(rolls.attack) or "?"), rolls
                row = RollRow(casting.name, "on a hit", effect=_after_a_hit(casting))
        for saves in foe.saves:
            if saves.casting is casting:
                roll = save_text(saves.effect)
                if casting.dc_is_estimate:
                    roll = f"{saves.effect.save.title()} {dc_text(casting)}"
                yield replace(row, roll=roll), saves


def quick_spell_lines(foe: FoeAnalysis, time: str) -> list[Prose]:
    """The spells that take one of `QUICK_TIMES`. One that has a row is only named."""
    lines = []
    for spell in _spells(foe):
        casting = spell.casting
        if spell.quick_time == time and not _is_only_named(casting, foe):
            has_row = casting.attack or casting.effect
            lines.append(Prose("(above)", casting.name) if has_row else _line(spell, foe))
    return lines


def spell_lines(foe: FoeAnalysis) -> list[Prose]:
    """A line for each other spell with no row. Those that are unknown, or not for a fight, are only named."""
    lines = []
    utility = []
    unknown = []
    for spell in sorted(_spells(foe), key=lambda spell: not _hurts_or_heals(spell.casting)):
        casting = spell.casting
        if casting.spell is None:
            facts = comma_list([spell.uses(), result_text(casting, foe.group.monster)])
            unknown.append(f"{casting.name} ({facts})")
        elif _is_only_named(casting, foe):
            utility.append(spell)
        elif not (casting.attack or casting.effect or spell.quick_time):
            lines.append(_line(spell, foe))
    if unknown:
        lines.append(Prose(f"{', '.join(unknown)}.", "Look up before play"))
    if utility:
        lines.append(Prose(_by_payment(utility), "Out of a fight"))
    return lines


def _line(spell: _Spell, foe: FoeAnalysis) -> Prose:
    casting = spell.casting
    facts = comma_list([spell.uses(without=spell.quick_time), reach_text(casting)])
    result = sentence(result_text(casting, foe.group.monster))
    monster = foe.group.monster
    armor = _own_armor_text(casting, monster) or _armor_text(raised_armor(casting, monster))
    words = [f"({facts})" if facts else "", armor, result, casting.spell.line if casting.spell else ""]
    return Prose(" ".join(filter(None, [*words, dispel_text(casting, foe)])), casting.name)


def _armor_text(raised: list[int]) -> str:
    """Such as "**AC 17 (20)**.", in the tracker's notation."""
    if not raised:
        return ""
    second = f"\u00a0({raised[1]})" if len(raised) > 1 else ""
    return f"**AC\u00a0{raised[0]}{second}**."


def _own_armor_text(casting: Casting, monster: Monster) -> str:
    """Such as "On itself: **AC 18**, flat-footed 16."."""
    if not casting.own_armor:
        return ""
    if casting.own_armor[0][1] == monster.armor.ac:
        return "Adds nothing to its own AC."
    first, *others = (f"{label}\u00a0{value}" for label, value in casting.own_armor)
    return f"On itself: {comma_list([f'**{first}**', *others])}."


def _hurts_or_heals(casting: Casting) -> bool:
    return bool(casting.spell and (casting.spell.damage or casting.spell.healing))


def _defensive_text(listing: Spellcasting, monster: Monster) -> str:
    """Such as "To cast defensively, d20: 1st **5**, 2nd **7**."."""
    words = {ALWAYS_SAVES: "any", NEVER_SAVES: "never"}
    needs = defensive_needs(listing, monster)
    if set(needs.values()) == {ALWAYS_SAVES}:
        return "Always succeeds in casting defensively."
    texts = [f"{ordinal(level)}\u00a0**{words.get(need, need)}**" for level, need in needs.items()]
    feat = " (Combat Casting counted)" if listing.has_combat_casting else ""
    return f"To cast defensively{feat}, d20: {', '.join(texts)}." if texts else ""


def _hurt_text(listing: Spellcasting, monster: Monster) -> str:
    """Such as "Hurt while casting, d20 needs the damage **+3** (1st), **+4** (2nd)."."""
    needs = hurt_needs(listing, monster)
    texts = [f"**{signed(need)}**\u00a0({ordinal(level)})" for level, need in needs.items()]
    return f"Hurt while casting, d20 needs the damage {', '.join(texts)}." if texts else ""


def _spells(foe: FoeAnalysis) -> list[_Spell]:
    """Each spell once, though it may be in two lists or at two levels."""
    spells: list[_Spell] = []
    for listing in foe.group.monster.spellcasting:
        can_fail = set(defensive_needs(listing, foe.group.monster).values()) - {ALWAYS_SAVES}
        for casting in listing.castings:
            level = concentration_level(casting) if can_fail and casting.group.level is None else None
            payment = _payment(casting, listing, foe)
            for position, spell in enumerate(spells):
                has_own_note = casting.listed.note not in ("", spell.casting.listed.note)
                is_repeat = not listing.list.stands_for_text
                if casting.is_like(spell.casting) and (is_repeat or not has_own_note):
                    if not is_repeat:
                        spells[position] = replace(spell, payments=(*spell.payments, payment))
                    break
            else:
                spells.append(_Spell(casting, (payment,), "" if level is None else f"level\u00a0{level}"))
    return spells


def _payment(casting: Casting, listing: Spellcasting, foe: FoeAnalysis) -> str:
    """Such as "3rd" or "2/day ○○"; or the name of the ability that has the ticks."""
    form = _form_of(listing.list, foe.group.monster)
    if form and _is_paid_by(form):
        return "" if form.name == casting.name else form.name
    group = casting.group
    if group.level == 0 and not group.shared_uses:
        return "at will"
    marks = ticks(casting.uses or 0, foe.group.count)
    if casting.listed.times > 1 and not marks:
        marks = f"×{casting.listed.times}"
    return f"{group.label} {marks}".strip()


def _form_of(spells: SpellList, monster: Monster) -> ShortForm | None:
    keys = [span.key[:2] for span in spells.spans]
    return next((form for form in monster.short_forms if form.place.key in keys), None)


def _is_paid_by(form: ShortForm | None) -> bool:
    """Whether the ability that casts it is printed, with uses of its own."""
    return bool(form and form.uses and not form.is_spell_list)


def _slots(group: SpellGroup, count: int) -> str:
    if not group.shared_uses:
        return ""
    return f"{group.label}\u00a0{ticks(group.shared_uses, count) or f'({group.shared_uses})'}"


def _is_only_named(casting: Casting, foe: FoeAnalysis) -> bool:
    return bool(casting.spell and casting.spell.is_utility) and not foe.group.house_rules.has_all_rows


def _by_payment(spells: list[_Spell]) -> str:
    """Such as "Light, Mending (at will); Detect Magic (1st)."."""
    names: dict[str, list[str]] = {}
    for spell in spells:
        note = spell.casting.listed.note
        name = f"{spell.casting.name} ({note})" if note else spell.casting.name
        names.setdefault(" or ".join(filter(None, spell.payments)), []).append(name)
    texts = [", ".join(each) + (f" ({payment})" if payment else "") for payment, each in names.items()]
    return f"{'; '.join(texts)}."


def _after_a_hit(casting: Casting) -> str:
    """What the save does, for a spell whose attack's row has all the rest."""
    conditions = ", ".join(casting.spell.condition) if casting.spell else ""
    texts = [f"**{conditions}**" if conditions else ""]
    if casting.effect and casting.effect.damage:
        texts.append(save_outcome(casting))
    return capitalized("; ".join(filter(None, texts))) or "The spell takes effect"
