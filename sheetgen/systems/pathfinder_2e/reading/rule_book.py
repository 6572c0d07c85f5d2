"""Which conditions and rules can come up in a fight."""

from collections.abc import Iterator, Sequence

from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.pathfinder_2e.built_in_files import built_in_files
from sheetgen.systems.pathfinder_2e.combatant import Monster
from sheetgen.systems.pathfinder_2e.model import SecondCreature
from sheetgen.systems.rule_book import Rule, RuleBook, is_named_in, once_each, rule_book_of
from sheetgen.systems.text_entries import Condition, NoteEntry

_ABILITY_TAG = "monsters"
_REMASTER_NAMES = {"attack of opportunity": "reactive strike", "negative healing": "void healing"}
# The rules and conditions that the reference's text for each leaves a part to.
_DEPENDS_ON = {
    "confused": ("off-guard",),
    "constrict": ("grabbed",),
    "dazzled": ("concealed",),
    "encumbered": ("clumsy",),
    "engulf": ("grabbed", "slowed"),
    "frightful presence": ("frightened",),
    "grab": ("grapple",),
    "grabbed": ("off-guard", "immobilized"),
    "grapple": ("grabbed", "restrained"),
    "greater constrict": ("constrict", "unconscious"),
    "improved grab": ("grab",),
    "improved knockdown": ("knockdown",),
    "improved push": ("push",),
    "invisible": ("undetected", "hidden"),
    "knockdown": ("trip",),
    "light blindness": ("blinded", "dazzled"),
    "paralyzed": ("off-guard",),
    "prone": ("off-guard",),
    "push": ("shove",),
    "restrained": ("off-guard", "immobilized"),
    "stench": ("sickened", "slowed"),
    "swallow whole": ("grabbed", "slowed"),
    "trip": ("prone",),
    "unconscious": ("off-guard", "blinded"),
    "aquatic ambush": ("off-guard",),
    "buck": ("prone",),
}


def rules_in_play(monsters: Sequence[tuple[Monster, ResolvedEntry[SecondCreature]]]) -> tuple[Rule, ...]:
    """The conditions that the monsters can cause, then the rules that they name, and last of all dying."""
    found: list[Rule] = []
    for monster, resolved in monsters:
        book = rule_book_of(built_in_files, resolved)
        found += _with_what_they_name([*_conditions(monster, book), *_abilities(monster, book)], book)
    rules = once_each(found)

    def place(name: str) -> tuple[bool, bool, str]:
        return name == "dying", not isinstance(rules[name], Condition), name

    return tuple(rules[name] for name in sorted(rules, key=place))


def _conditions(monster: Monster, book: RuleBook) -> Iterator[str]:
    yield from monster.conditions
    castings = [casting for spell_list in monster.spell_lists for casting in spell_list.castings]
    damage = [part for strike in monster.strikes for part in strike.damage]
    damage += [part for casting in castings for part in casting.damage]
    for effect in (effect for ability in monster.abilities for effect in ability.saves):
        damage += effect.damage
        damage += [part for outcome in effect.outcomes.values() for part in outcome.own_damage]
    if any(part.kind == "persistent" for part in damage):
        yield "persistent damage"
    if damage or monster.not_charted:
        yield "dying"
    text = monster.entry.rules_text()
    for rule in book.own:
        # One that the game has too is printed only if it is caused, and not for an immunity to it.
        if isinstance(rule, Condition) and rule.name not in book.conditions and is_named_in(text, rule.name):
            yield rule.name


def _abilities(monster: Monster, book: RuleBook) -> Iterator[str]:
    typed = [ability.name for ability in monster.abilities]
    typed += [name for strike in monster.strikes for rider in strike.riders for name in rider.split(" or ")]
    typed += monster.entry.hp.replace(";", ",").split(",")
    for label in typed:
        name = _bare_name(label)
        name = _REMASTER_NAMES.get(name, name)
        built_in = book.notes.get(name)
        if _ABILITY_TAG in built_in.tags if built_in else isinstance(book.own_named(name), NoteEntry):
            yield name
    if any(is_named_in(ability.text, "stage 1") for ability in monster.abilities):
        yield "afflictions"


def _bare_name(label: str) -> str:
    """Without its figures or brackets: "push", of "Push 10 feet"."""
    words = []
    for word in label.lower().split():
        if not word[0].isalpha():
            break
        words.append(word)
    return " ".join(words)


def _with_what_they_name(names: Sequence[str], book: RuleBook) -> Iterator[Rule]:
    waiting = [name.lower() for name in names]
    seen = set()
    while waiting:
        name = waiting.pop()
        rule = book.condition(name) or book.note(name)
        if name in seen or rule is None:
            continue
        seen.add(name)
        yield rule
        if rule in book.own:
            waiting += [each.lower() for each in book.conditions if is_named_in(rule.text, each)]
        else:
            waiting += _DEPENDS_ON.get(name, ())
