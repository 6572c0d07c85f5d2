"""A creature's own text and figures, in the pieces that cards and sheets put in order."""

import re
from collections.abc import Mapping, Sequence

from sheetgen.blocks import Block, Facts, Figures, Prose, Section
from sheetgen.numbers import plain, signed
from sheetgen.source.fields import loose_form
from sheetgen.systems.conventions import feature_prose, named_prose
from sheetgen.systems.d20.attacks import Attack, NamedRoutine
from sheetgen.systems.d20.blocks.wording import bonus_text, comma_list, hit_text, typed_list
from sheetgen.systems.d20.combatant import AbilityScore, Monster, NotedNumber
from sheetgen.systems.d20.model import TypedAction
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.vocabulary import LINE_KINDS, PROSE_KINDS, ActionKind

Slot = tuple[ActionKind, int]
"""A line, an action or a table, by its kind and its number."""
Inserts = Mapping[Slot, Sequence[Block]]
"""The blocks that follow each line, trait or action."""

ACTION_TITLES = {
    ActionKind.ACTION: "Actions",
    ActionKind.BONUS_ACTION: "Bonus actions",
    ActionKind.REACTION: "Reactions",
    ActionKind.LEGENDARY: "Legendary actions",
    ActionKind.MYTHIC: "Mythic actions",
    ActionKind.LAIR: "Lair actions",
}
# These saves are few enough to be among the big figures. The six of 5e are listed under them.
_FIGURE_SAVES = ("fort", "ref", "will")
_BACKGROUND = {"skills", "feats", "languages", "environment", "organization", "treasure", "gear", "xp", "sq"}
_DASHES = "-–—"
# "+9/+4", of "longsword +9/+4 (1d8+3)". It only picks what is bold, in a line that was read or not.
_BOLD_BONUS = re.compile(r"(?<= )[-+–−][0-9]{1,3}(?:/[-+–−][0-9]{1,3})*(?=(?: [a-z]+){0,2} ?\()")


def badge(monster: Monster) -> str:
    """Such as "CR 5"."""
    if monster.entry.cr:
        return f"CR {monster.entry.cr}"
    return ""


def figures(monster: Monster) -> list[Block]:
    """A row of the numbers that are looked up most, and a row of ability scores."""
    big = []
    if monster.armor.ac is not None:
        big.append(("AC", plain(monster.armor.ac)))
    if monster.hit_points.value is not None:
        big.append(("HP", plain(monster.hit_points.value)))
    if monster.initiative.value is not None:
        big.append(("Init", signed(monster.initiative.value)))
    for key in _FIGURE_SAVES:
        if key in monster.saves:
            big.append((key.title(), _bonus(monster.saves[key])))

    blocks: list[Block] = []
    if big:
        blocks.append(Figures(tuple(big)))
    if monster.abilities:
        scores = tuple(_ability_figure(key, score) for key, score in monster.abilities.items())
        blocks.append(Figures(scores, big=False))
    return blocks


def defenses(monster: Monster) -> list[Block]:
    """Whatever the figures could not hold, then protection, then the stats that matter in a fight."""
    entry = monster.entry
    listed_saves = []
    for key, save in monster.saves.items():
        if key not in _FIGURE_SAVES:
            listed_saves.append(f"{key.title()}\u00a0{_bonus(save)} {_note(save)}".strip())
    labelled = {
        "Saves": ", ".join(listed_saves),
        "DR": entry.dr,
        "Immune": typed_list(entry.immunities),
        "Resist": typed_list(entry.resistances),
        "Vulnerable": typed_list(entry.vulnerabilities),
    }
    facts = _figures_with_notes(monster)
    facts += [(label, text) for label, text in labelled.items() if text]
    combat_stats, _ = _split_stats(monster)
    return _facts([*facts, *combat_stats])


def background(monster: Monster) -> list[Block]:
    """The stats that are of no use in a fight."""
    _, background_stats = _split_stats(monster)
    return _facts(background_stats)


def attack_lines(monster: Monster) -> dict[Slot, Prose]:
    """The melee and ranged lines as typed, with their bonuses in bold."""
    lines = {}
    for kind in LINE_KINDS:
        for number, line in enumerate(monster.entry.lines_of(kind)):
            if "*" not in line:  # A line with emphasis of its own is left alone.
                line = _BOLD_BONUS.sub(r"**\g<0>**", line)
            if line:
                lines[kind, number] = Prose(line, kind.value.title())
    return lines


def special_attacks(monster: Monster) -> list[Block]:
    """The Special Attacks line, unless it is typed among the stats."""
    if monster.entry.special_attacks:
        return [Prose(monster.entry.special_attacks, "Special attacks")]
    return []


def typed_attacks(monster: Monster, inserts: Inserts, shown: Sequence[Block]) -> list[Block]:
    """Each attack that a table gives or amends, as the charts count it, unless it is already `shown`."""
    blocks: list[Block] = []
    for attack, place in monster.attacks:
        is_typed = place.kind is ActionKind.ATTACK_TABLE
        if is_typed or attack.name in monster.amended_attacks:
            line = _full_attack_line(attack, monster.ruleset)
            if line not in shown:
                blocks.append(line)
        if is_typed:
            blocks += inserts.get((place.kind, place.number), ())
    return blocks


def features(monster: Monster, inserts: Inserts) -> list[Block]:
    """Traits, then each kind of action."""
    entry = monster.entry
    blocks: list[Block] = []
    if entry.trait:
        blocks.append(Section("Traits"))
    for number, trait in enumerate(entry.trait):
        blocks.append(feature_prose(trait))
        blocks += inserts.get((ActionKind.TRAIT, number), ())
    for kind in PROSE_KINDS:
        if entry.actions_of(kind):
            blocks.append(Section(ACTION_TITLES[kind]))
        for number, action in enumerate(entry.actions_of(kind)):
            blocks.append(_action_prose(action))
            blocks += inserts.get((kind, number), ())
    return blocks


def routine_summary(routine: NamedRoutine, ruleset: Ruleset) -> list[Block]:
    """A routine's name, then a line for each attack with its bonus and damage."""
    blocks: list[Block] = []
    if routine.advantage:
        blocks.append(Section(routine.name, f"with {routine.advantage}"))
    elif not _is_named_by_its_attack(routine):
        blocks.append(Section(routine.name))
    for attack, times in routine.routine.attacks:
        blocks.append(
            Prose(hit_text(attack, ruleset), f"{attack.name_with_count(times)} {bonus_text(attack)}")
        )
    return blocks


def _is_named_by_its_attack(routine: NamedRoutine) -> bool:
    attacks = routine.attacks
    return len(attacks) == 1 and loose_form(attacks[0].name).startswith(loose_form(routine.name))


def _full_attack_line(attack: Attack, ruleset: Ruleset) -> Prose:
    """An attack, with what only the book's own text would otherwise say."""
    details = [hit_text(attack, ruleset), *attack.left_out]
    if attack.ranged:
        details.append("ranged")
    details.append(_counts_as(attack))
    return Prose(comma_list(details), f"{attack.name} {bonus_text(attack)}")


def _action_prose(action: TypedAction) -> Prose:
    if counts_as := _counts_as(action):
        return named_prose(action.name, f"{action.text} It {counts_as}.")
    return feature_prose(action)


def _counts_as(source: Attack | TypedAction) -> str:
    """Such as "counts as magic, silver", or nothing."""
    qualities = list(source.bypasses)
    if source.magical:
        qualities.insert(0, "magic")
    if not qualities:
        return ""
    return f"counts as {', '.join(dict.fromkeys(qualities))}"


def _figures_with_notes(monster: Monster) -> list[tuple[str, str]]:
    """The label and the whole text of each figure that has more than a number."""
    facts = []
    if monster.armor.note:
        facts.append(("AC", monster.entry.ac))
    if monster.hit_points.note:
        facts.append(("HP", monster.entry.hp))
    numbers = {key.title(): save for key, save in monster.saves.items() if key in _FIGURE_SAVES}
    numbers["Init"] = monster.initiative
    for key, score in monster.abilities.items():
        numbers[key.title()] = score.number
    for label, number in numbers.items():
        if _note(number):
            facts.append((label, number.text))
    return facts


def _split_stats(monster: Monster) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """The stats in their typed order, cut before the first that is of no use in a fight."""
    stats = list(monster.entry.stats.items())
    for position, (label, _) in enumerate(stats):
        if loose_form(label) in _BACKGROUND:
            return stats[:position], stats[position:]
    return stats, []


def _facts(items: Sequence[tuple[str, str]]) -> list[Block]:
    if items:
        return [Facts(tuple(items))]
    return []


def _bonus(number: NotedNumber) -> str:
    if number.value is None:
        return "—"
    return signed(number.value)


def _note(number: NotedNumber) -> str:
    """Its note. A dash that stands for no number is not one."""
    return number.note.strip(_DASHES)


def _ability_figure(key: str, score: AbilityScore) -> tuple[str, str]:
    if score.modifier is None:
        return key.title(), "—"
    if score.is_modifier:
        return key.title(), signed(score.modifier)
    return f"{key.title()} {score.number.value}", signed(score.modifier)
