"""A caster's spells in words: for a row, for the line of one with no roll, and for a card."""

from sheetgen.numbers import ordinal, signed
from sheetgen.source.fields import loose_form
from sheetgen.systems.conventions import capitalized
from sheetgen.systems.d20.analysis.casting import higher_slots, slot_level, total_mean
from sheetgen.systems.d20.attacks import Damage
from sheetgen.systems.d20.blocks.rows import critical_text, half_text, mean_and_dice
from sheetgen.systems.d20.blocks.wording import comma_list
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.spells.casting import Casting
from sheetgen.systems.d20.spells.lists import SpellList

# These go without saying. They are in `loose_form`.
_USUAL_TIMES = ("action", "1action", "standardaction", "1standardaction")
_USUAL_DURATIONS = ("instantaneous", "instant")
_USUAL_RANGES = ("self", "personal")
# With more higher slots than this, their means are too long for a row.
_MOST_SLOTS = 4


def dc_text(casting: Casting) -> str:
    """Such as "14"; or "about 14" for a DC that the stat block neither prints nor bears out."""
    if casting.dc is None:
        return "?"
    if casting.dc_is_estimate and not casting.dc_is_sure:
        return f"about {casting.dc}"
    return str(casting.dc)


def cost_words(casting: Casting) -> list[str]:
    """What it takes to cast besides its slot or use, such as "bonus action" and "conc."."""
    words = []
    if spell := casting.spell:
        if "quickened" in casting.listed.metamagic:
            words.append("swift action")
        elif spell.casting_time[:1].isdigit() and "action" not in spell.casting_time:
            words.append(f"{spell.casting_time} to cast")  # "1 round" alone reads as a duration.
        elif loose_form(spell.casting_time) not in _USUAL_TIMES:
            words.append(spell.casting_time)
        if spell.concentration:
            words.append("conc.")
    return words


def reach_text(casting: Casting) -> str:
    """Such as "150 ft., 20-ft. radius"."""
    is_its_cone = casting.area == casting.range.replace(" ft.", "-ft. cone")
    if loose_form(casting.range) in _USUAL_RANGES or is_its_cone:
        return casting.area
    return comma_list([casting.range, casting.area])


def damage_of(casting: Casting) -> str:
    """Its damage for this caster, or else as the spell has it. Empty if it deals none."""
    spell = casting.spell
    if spell is None or not spell.damage:
        return ""
    if not casting.damage:
        return f"{spell.missiles} missiles of {spell.damage}" if spell.missiles else spell.damage
    text = mean_and_dice(casting.damage)
    if casting.missiles > 1:
        text = f"{casting.missiles} missiles, each {text}"
    if spell.affects:
        text += f" to {spell.affects}"
    return text


def save_outcome(casting: Casting) -> str:
    """What a save does to its damage, such as "14 on a save"."""
    spell = casting.spell
    if spell is None or not (spell.save and spell.damage):
        return ""
    if casting.save_damage:
        return f"{mean_and_dice(casting.save_damage).replace('**', '')} on a save"
    if spell.save_damage:
        return f"{spell.save_damage} on a save"
    if spell.save_result == "half":
        return half_text(casting.effect) if casting.effect and casting.damage else "half on a save"
    if spell.save_result == "partial":
        return "even on a save"
    return "none on a save"


def result_text(casting: Casting, monster: Monster) -> str:
    """Its damage, healing and conditions, and then its facts, such as how long it lasts."""
    spell = casting.spell
    if spell is None:
        return comma_list([f"DC\u00a0{casting.dc}" if casting.dc else "", casting.listed.note])
    results = [damage_of(casting)]
    if casting.attack:
        results.append(critical_text(casting.attack, monster))
    elif casting.missiles > 1 and casting.damage:
        results.append(f"**{total_mean(casting)}** if all are on one")
    results.append(save_outcome(casting))
    if casting.healing is not None:
        results.append(f"heals {mean_and_dice([Damage(casting.healing)])}")
    elif spell.healing:
        results.append(f"heals {spell.healing}")
    if spell.condition:
        results.append(f"**{', '.join(spell.condition)}**")
    results += [casting.listed.note, casting.target, _duration(casting), _growth(casting, monster)]
    if casting.dc and not spell.save:
        results.append(f"DC\u00a0{dc_text(casting)}")
    if spell.spell_resistance and (casting.attack or casting.effect or spell.condition or casting.dc):
        results.append("SR")
    return capitalized("; ".join(filter(None, results)))


def _duration(casting: Casting) -> str:
    line = casting.spell.line if casting.spell else ""
    if loose_form(casting.duration) in _USUAL_DURATIONS or line.endswith(f" for {casting.duration}."):
        return ""
    if "extended" in casting.listed.metamagic:
        return f"twice {casting.duration}"
    return casting.duration


def _growth(casting: Casting, monster: Monster) -> str:
    """A spell with no slots to choose from has no use for what a higher one adds."""
    spell = casting.spell
    if spell is None:
        return ""
    has_slots = casting.group.level is not None and casting.group.shared_uses is not None
    texts = []
    if spell.upcast and (slots := higher_slots(casting, monster)):
        step = f"+{spell.upcast.lstrip('+')} a level"
        means = _slot_means(casting, slots)
        texts.append(f"{step}: {means}" if means else f"{step} above {ordinal(slot_level(casting))}")
    if "slot" not in spell.scaling or has_slots or casting.listed.cast_at:
        texts.append(spell.scaling)
    if casting.listed.cast_at:
        texts.append(f"cast at level {casting.listed.cast_at}")
    return comma_list(texts)


def _slot_means(casting: Casting, slots: list[int]) -> str:
    """Such as "4th 31 (15), 5th 35 (17)", with the half on a save. Empty if one figure will not do."""
    if len(slots) > _MOST_SLOTS or (casting.attack and casting.missiles > 1):
        return ""
    texts = []
    for slot in slots:
        mean = total_mean(casting, slot - slot_level(casting))
        if mean is None:
            return ""
        half = f"\u00a0({mean // 2})" if casting.effect and casting.effect.half_on_save else ""
        texts.append(f"{ordinal(slot)}\u00a0**{mean}**{half}")
    return ", ".join(texts)


def list_numbers(spells: SpellList, level_label: str = "caster level") -> str:
    """Such as "caster level 9, Int, DC 14, +6 to hit"."""
    return comma_list(
        [
            f"{level_label} {spells.caster_level}" if spells.caster_level else "",
            spells.ability.title(),
            f"DC\u00a0{spells.dc}" if spells.dc else "",
            "" if spells.attack_bonus is None else f"{signed(spells.attack_bonus)} to hit",
            "" if spells.concentration is None else f"concentration {signed(spells.concentration)}",
        ]
    )
