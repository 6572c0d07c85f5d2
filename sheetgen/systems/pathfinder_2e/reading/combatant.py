"""Reads a whole creature or character: the grammars first, and then the ledger."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from sheetgen.problems import Finding, KeyPath
from sheetgen.systems.entries import Feature
from sheetgen.systems.pathfinder_2e.combatant import Ability, Character, Monster, SpellList, Strike
from sheetgen.systems.pathfinder_2e.damage_types import misspelt_in_stat_block
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature, SecondStatBlock
from sheetgen.systems.pathfinder_2e.reading.abilities import read_ability, read_off_guard_damage
from sheetgen.systems.pathfinder_2e.reading.conditions import conditions_in
from sheetgen.systems.pathfinder_2e.reading.damage_lists import damage_marks
from sheetgen.systems.pathfinder_2e.reading.defenses import defenses_in, read_defenses, read_skills
from sheetgen.systems.pathfinder_2e.reading.ledger import account_for
from sheetgen.systems.pathfinder_2e.reading.spells import read_spell_list
from sheetgen.systems.pathfinder_2e.reading.stat_notes import read_stat_notes
from sheetgen.systems.pathfinder_2e.reading.strikes import StrikeLine, read_strike
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell
from sheetgen.systems.prose.fight_words import FightRule, fight_rule, recoveries
from sheetgen.systems.spans import Mark

_UNNAMED = "an ability with no name"


def read_creature(entry: SecondCreature, spells: Callable[[str], SecondSpell | None]) -> Monster:
    """A creature's typed values. `spells` looks a spell up by its name."""
    warnings: list[Finding] = []
    marks: list[Mark] = []
    defenses = read_defenses(entry, warnings)
    lines = _read_lines(entry, marks, warnings)
    strikes = [line.strike for line in lines if line.strike]
    not_charted = [
        f"{line.key[0]} Strike {int(line.key[1]) + 1}" for line in lines if line.marks and not line.strike
    ]

    spell_lists: list[SpellList] = []
    reader = _AbilityReader(entry.level, strikes, marks, not_charted)
    for key, feature in features_of(entry):
        if spell_list := read_spell_list(feature, key, entry.level, spells):
            spell_lists.append(spell_list)
            marks += spell_list.marks
        else:
            reader.read(feature, key)

    for key, name, text in other_texts(entry):
        account = account_for(text, key, name, (), is_counted=False)
        marks += account.marks
        if account.has_more:
            not_charted.append(name)
    abilities = reader.abilities()
    skills = next((text for label, text in entry.stats.items() if label.lower() == "skills"), "")
    return Monster(
        entry,
        defenses,
        read_stat_notes(entry, defenses),
        tuple(reader.strikes),
        tuple(abilities),
        tuple(spell_lists),
        read_skills(skills),
        conditions_in(_texts_with_conditions(entry, abilities, spell_lists)),
        tuple(dict.fromkeys(not_charted)),
        tuple(marks),
        tuple(warnings),
        (*filter(None, map(_fight_rule, abilities)), *recoveries(entry.hp)),
    )


def _fight_rule(ability: Ability) -> FightRule | None:
    is_sure = ability.cost == "reaction" or "aura" in map(str.lower, ability.traits)
    return fight_rule(ability.name or _UNNAMED, ability.text, is_sure=is_sure)


def read_character(entry: SecondCharacter) -> Character:
    """A character's typed values, with its defenses in each state."""
    warnings: list[Finding] = []
    defenses = read_defenses(entry, warnings)
    strikes = tuple(line.strike for line in _read_lines(entry, [], warnings) if line.strike)
    states = []
    for number, state in enumerate(entry.state):
        states.append((state.name, defenses_in(state, ("state", number), defenses, warnings)))
    warnings += misspelt_in_stat_block(entry)
    return Character(
        entry, defenses, read_stat_notes(entry, defenses), strikes, tuple(states), tuple(warnings)
    )


def features_of(entry: SecondCreature) -> Iterator[tuple[KeyPath, Feature]]:
    """Each trait, reaction and action, with its key."""
    for kind, features in (("trait", entry.trait), ("reaction", entry.reaction), ("action", entry.action)):
        for number, feature in enumerate(features):
            yield (kind, number), feature


def other_texts(entry: SecondCreature) -> Iterator[tuple[KeyPath, str, str]]:
    """The key, name and text of what no grammar reads, but in which harm may be typed."""
    yield from (
        (("ac",), "AC", entry.ac),
        (("hp",), "HP", entry.hp),
        (("saves", "note"), "Saves", entry.saves.note),
    )
    for key, feature in features_of(entry):
        if any(map(str.isdigit, feature.name)):
            yield (*key, "name"), feature.name, feature.name
    for label, text in entry.stats.items():
        if label.lower() not in ("skills", "languages", "recall knowledge"):
            yield ("stats", label), label, text


class _AbilityReader:
    """Reads a creature's abilities in turn. It adds to the `marks` and the `not_charted` that it is given."""

    def __init__(
        self, level: int | None, strikes: Sequence[Strike], marks: list[Mark], not_charted: list[str]
    ) -> None:
        self.strikes = list(strikes)
        """With what the abilities add to them, and what they leave out."""
        self._bare_strikes = strikes
        self._level = level
        self._marks = marks
        self._not_charted = not_charted
        self._abilities: list[Ability] = []

    def read(self, feature: Feature, key: KeyPath) -> None:
        ability, marks = read_ability(feature, key, self._level, self._bare_strikes)
        if extra := read_off_guard_damage(feature, key):
            marks += damage_marks((extra,))
            for place, strike in enumerate(self.strikes):
                self.strikes[place] = replace(strike, off_guard_damage=(*strike.off_guard_damage, extra))
        name = ability.name or _UNNAMED
        has_damage = _has_damage(ability)
        is_counted = bool(extra) or has_damage
        account = account_for(feature.text, (*key, "text"), name, marks, is_counted)
        self._marks += (*marks, *account.marks)
        if account.has_more or has_damage:
            is_with_a_strike = self._name_under_strikes(ability, name)
            if not is_with_a_strike and not has_damage:
                self._not_charted.append(name)
        if account.has_more:
            more = f"the rest of {name}" if is_counted else name
            ability = replace(ability, saves=tuple(replace(save, left_out=(more,)) for save in ability.saves))
        self._abilities.append(ability)

    def _name_under_strikes(self, ability: Ability, name: str) -> bool:
        """Names it as left out of each Strike that it goes with, and says whether there is one."""
        has_one = False
        for place, strike in enumerate(self.strikes):
            if _goes_with(ability, strike, self._bare_strikes):
                self.strikes[place] = replace(strike, left_out=(*strike.left_out, name))
                has_one = True
        return has_one

    def abilities(self) -> list[Ability]:
        """All that were read, with their Strikes as those now are."""
        abilities = []
        for ability in self._abilities:
            strikes = tuple(self.strikes[self._bare_strikes.index(strike)] for strike in ability.strikes)
            abilities.append(replace(ability, strikes=strikes))
        return abilities


def _read_lines(block: SecondStatBlock, marks: list[Mark], warnings: list[Finding]) -> list[StrikeLine]:
    """Each Strike, with whatever else in its own line may hurt as `left_out`."""
    lines = []
    for kind, texts in (("melee", block.melee), ("ranged", block.ranged)):
        for number, text in enumerate(texts):
            line = read_strike(text, (kind, number))
            marks += line.marks
            warnings += line.warnings
            if strike := line.strike:
                account = account_for(text, line.key, strike.name, line.marks, is_counted=True)
                named = [(mark, _words_around(mark, text, strike)) for mark in account.marks]
                marks += [
                    replace(mark, note=words) if mark.note == strike.name else mark for mark, words in named
                ]
                left_out = dict.fromkeys(words for mark, words in named if mark.note == strike.name)
                line = replace(line, strike=replace(strike, left_out=tuple(left_out)))
            lines.append(line)
    return lines


def _words_around(mark: Mark, line: str, strike: Strike) -> str:
    """The trait, the rider or the last words of a line in which a figure stands."""
    figure = line[mark.span.start : mark.span.end]
    return next((words for words in (strike.rest, *strike.riders, *strike.traits) if figure in words), figure)


def _has_damage(ability: Ability) -> bool:
    return any(
        save.damage or any(each.own_damage for each in save.outcomes.values()) for save in ability.saves
    )


def _goes_with(ability: Ability, strike: Strike, strikes: Sequence[Strike]) -> bool:
    """Whether an ability is a rider of a Strike, or takes no action and speaks of what that Strike does."""
    name = ability.name.lower()
    if name and any(name in words.lower() for words in (*strike.riders, strike.rest)):
        return True
    if ability.cost or ability.saves or not strike.damage:
        return False
    text = ability.text.lower()
    if not any(
        words in text for words in ("strikes deal", "precision damage", "extra damage", "damage rolls")
    ):
        return False
    named = [each for each in strikes if each.name.lower() in text]
    return not named or any(each.name == strike.name for each in named)


def _texts_with_conditions(
    entry: SecondCreature, abilities: Sequence[Ability], spell_lists: Sequence[SpellList]
) -> Iterator[str]:
    yield from (*entry.melee, *entry.ranged)
    for ability in abilities:
        yield ability.text
        for save in ability.saves:
            yield from (outcome.text for outcome in save.outcomes.values())
    for spell_list in spell_lists:
        for spell in filter(None, (casting.spell for casting in spell_list.castings)):
            yield from (spell.summary, spell.damage, spell.success, spell.failure, spell.critical_failure)
