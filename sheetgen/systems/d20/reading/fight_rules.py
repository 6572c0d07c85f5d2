"""Which of a creature's abilities bear on a fight's numbers, so that a forecast can name those it skips."""

from collections.abc import Iterator, Sequence

from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.ledger.abilities import SPECIAL_ATTACK, STAT, TRAIT, Ability
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.prose.fight_words import FightRule, fight_rule, recoveries

# What is under these keys and stats is for a fight, even if it is only a name.
_SURE_SOURCES = (SPECIAL_ATTACK, ActionKind.REACTION, ActionKind.LAIR)
_SURE_STATS = ("aura", "auras", "defensiveabilities")
_WEAKNESS_STATS = ("weakness", "weaknesses")


def read_fight_rules(monster: Monster, abilities: Sequence[Ability]) -> tuple[FightRule, ...]:
    """All but its attack lines, its Multiattacks and its lists of spells, which have typed values."""
    typed = {form.place.key for form in monster.short_forms if form.is_multiattack or form.is_spell_list}
    untyped = [each for each in abilities if not each.is_in_a_line and each.key[:2] not in typed]
    # The "fear" of an Aura line is the trait "Fear Aura".
    told = {each.name.lower() for each in untyped if each.source == TRAIT}
    rules = [
        _rule_of(each)
        for each in untyped
        if not (each.is_listed and told & {f"{each.name.lower()} aura", f"aura of {each.name.lower()}"})
    ]
    return (*filter(None, rules), *_of_stats(monster))


def _rule_of(ability: Ability) -> FightRule | None:
    label = loose_form(str(ability.key[1])) if ability.source == STAT else ""
    if label == "feats" or ability.words.strip(" .-") in ("", "none"):
        return None
    is_sure = ability.source in _SURE_SOURCES or label in _SURE_STATS
    # What an action adds is in an attack's text only as another case, which is not the one that is played.
    is_sure |= ability.is_action and "damage" in ability.words
    return fight_rule(ability.name, ability.words, is_sure=is_sure)


def _of_stats(monster: Monster) -> Iterator[FightRule]:
    """The ledger passes over these stats, as they hurt no character."""
    yield from recoveries(monster.entry.hp)
    for label in monster.entry.stats:
        yield from recoveries(label)
        if loose_form(label) in _WEAKNESS_STATS:
            yield FightRule("weaknesses")
