"""Which conditions and rules can come up in a fight: the user's own, or else those of the reference."""

import re
from collections.abc import Iterator, Sequence

from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.source.merging import fold_name
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.vitals import read_stat
from sheetgen.systems.d20.rules_in_play import RulesInPlay
from sheetgen.systems.prose.text import plain
from sheetgen.systems.rule_book import Rule, RuleBook, is_named_in, once_each
from sheetgen.systems.text_entries import Condition, NoteEntry

_UNIVERSAL_TAG = "monsters"
_FEAT_TAG = "feats"
# " (bite)", or the "B" of a bonus feat, after a feat's name
_FEAT_MARKS = regex(r" ?\(.*|(?<=[a-z]) ?[A-Zᴮ*]{1,3}$")
# The conditions whose text in the reference leaves a part to another's.
_DEPENDS_ON = {"unconscious": "prone", "panicked": "cowering"}
_GOES_BY_ABILITY = {
    "str": "melee attacks and damage, CMB, CMD",
    "dex": "AC, CMD, Ref, ranged attacks",
    "con": "Fort, and hp for each level",
    "int": "its spell DCs",
    "wis": "Will, Perception, its spell DCs",
    "cha": "its spell DCs",
}
# "- **Blindsight:** perceives without eyes."
_SENSE = regex(r"^- \*\*(\w+):\*\* (.+)", re.M)
# Its row says all that the rule does.
_IN_ITS_ROW = ("breath weapon",)


def rules_in_play(monsters: Sequence[tuple[Monster, RuleBook]]) -> RulesInPlay:
    """The conditions that the monsters can cause; their universal rules and feats; and the general rules."""
    conditions = once_each(rule for monster, book in monsters for rule in _conditions(monster, book))
    universal = once_each(rule for monster, book in monsters for rule in _universal_rules(monster, book))
    notes = [universal[name] for name in sorted(universal) if name not in conditions]
    notes += _ability_rules(monsters, but_for=universal.keys() | conditions.keys())
    general = once_each(rule for monster, book in monsters for rule in _general_rules(monster, book))
    notes += [general[name] for name in sorted(general, key=_is_dying) if name not in conditions]
    senses = once_each(rule for monster, book in monsters for rule in _senses(monster, book))
    return RulesInPlay(
        tuple(conditions[name] for name in sorted(conditions)),
        tuple(notes),
        tuple(senses[name] for name in sorted(senses) if name not in general),
    )


def _ability_rules(monsters: Sequence[tuple[Monster, RuleBook]], but_for: set[str]) -> list[Rule]:
    """Ability damage and drain. The last of ours also says what goes by each ability that can suffer."""
    rules: dict[str, Rule] = {}
    abilities = set()
    is_ours: dict[str, bool] = {}
    for monster, book in monsters:
        for kind, ability in monster.ability_harm:
            name = f"Ability {kind}"
            if fold_name(name) not in but_for and (rule := book.note(name)):
                rules.setdefault(kind, rule)
                is_ours.setdefault(kind, rule not in book.own)
                abilities.add(ability)
    if ours := [kind for kind in sorted(rules) if is_ours[kind]]:
        uses = [f"**{key.title()}:** {text}." for key, text in _GOES_BY_ABILITY.items() if key in abilities]
        last = rules[ours[-1]]
        rules[ours[-1]] = last.model_copy(update={"text": " ".join([last.text, *uses])})
    return [rules[kind] for kind in sorted(rules)]


def _is_dying(name: str) -> bool:
    return name.endswith("dying")


def _conditions(monster: Monster, book: RuleBook) -> Iterator[Rule | None]:
    text = "\n".join(
        [monster.entry.rules_text(), *(each.spell.line for each in monster.castings if each.spell)]
    )
    rules = [book.condition(name) for name in monster.conditions]
    # Its name does not tell what it is, so it is explained even where it only ends or limits something.
    if is_named_in(text, "incapacitated"):
        rules.append(book.condition("incapacitated"))
    for rule in book.own:
        # One that the game has too is printed only if it is caused, and not for an immunity to it.
        is_new = isinstance(rule, Condition) and rule.name not in book.conditions
        if is_new and is_named_in(text, rule.name):
            rules.append(rule)
    for rule in filter(None, rules):
        yield rule
        if rule in book.own:
            yield from (book.condition(name) for name in book.conditions if is_named_in(rule.text, name))
        elif rule.name.lower() in _DEPENDS_ON:
            yield book.condition(_DEPENDS_ON[rule.name.lower()])


def _universal_rules(monster: Monster, book: RuleBook) -> Iterator[Rule | None]:
    for name in monster.bare_names:
        built_in = book.notes.get(name)
        if built_in is None:
            own = book.own_named(name)
            yield own if isinstance(own, NoteEntry) else None
        elif _UNIVERSAL_TAG in built_in.tags and name not in _IN_ITS_ROW:
            yield book.note(name)
    for feat in split_outside_brackets("[,;]", read_stat(monster.entry.stats, "feats").text):
        name = _FEAT_MARKS.sub("", plain(feat))
        if (built_in := book.notes.get(name)) and _FEAT_TAG in built_in.tags:
            yield book.own_named(name) if built_in.name in book.worked_out else book.note(name)


def _general_rules(monster: Monster, book: RuleBook) -> Iterator[Rule | None]:
    yield from (book.own_named(sense.name) for sense in _senses(monster, book))
    if _can_lose_a_spell(monster):
        yield book.note("Concentration")
    if "grappled" in monster.conditions:
        yield book.note("Grappling")
    can_hurt = any(row.roll.damage for form in monster.short_forms for row in form.rows)
    if can_hurt or monster.other_harm or any(casting.damage for casting in monster.castings):
        if monster.ruleset.has_advantage:
            # In 5e, whoever drops goes on being attacked, and then has to stand up.
            yield from (book.condition(name) for name in ("unconscious", "prone"))
        yield book.own_named("Dying") or book.note("Death and dying") or book.note("Dying")


def _senses(monster: Monster, book: RuleBook) -> Iterator[Rule]:
    """Each of its special senses that the reference's note on vision has a line for."""
    senses = read_stat(monster.entry.stats, "senses").text
    vision = book.notes.get("Light and vision")
    if not vision:
        return
    for name, text in _SENSE.findall(vision.text):
        if is_named_in(senses, name):
            yield NoteEntry(name=name, text=text[0].upper() + text[1:])


def _can_lose_a_spell(monster: Monster) -> bool:
    if monster.ruleset.spells_grow_by_caster_level:
        return bool(monster.castings)  # There, any spell can be lost while it is being cast.
    return monster.can_concentrate
