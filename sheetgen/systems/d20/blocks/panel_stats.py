"""A monster's figures and stats on its panel. What the tracker has, such as its saves, is not repeated."""

from sheetgen.blocks import Prose
from sheetgen.numbers import plain, signed
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.source.fields import loose_form
from sheetgen.systems.conventions import DASH, one_paragraph, typed_list
from sheetgen.systems.d20.blocks.party import has_words
from sheetgen.systems.d20.blocks.variant import variant_facts
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.prose.text import bare_note

# These labels are in `loose_form`.
_IN_HEADLINE = ("sr", "spellresistance", "regeneration", "fasthealing", "speed")
_DEFENSES = ("senses", "defensiveabilities", "weaknesses", "saves")
_CONDITION_IMMUNITIES = "conditionimmunities"
_NOT_FOR_A_FIGHT = ("environment", "habitat", "ecology", "organization", "treasure", "source", "xp", "lore")
# Longer than this, a figure's note goes in the panel.
_LONGEST_IN_HEADLINE = 48
# About how many letters fit on the line of a name and its figures, besides their labels
_HEADLINE_WIDTH = 90
_USUAL_SPACE = "5 ft."


def headline(monster: Monster) -> tuple[tuple[str, str], ...]:
    """AC, hit points, what keeps it alive, and every speed."""
    entry = monster.entry
    items = []
    if entry.ac:
        items.append(("AC", entry.ac if _has_short_ac(monster) else _number(monster.armor.ac)))
    if entry.hp:
        is_whole = _has_short_hit_points(monster)
        items.append(("HP", entry.hp if is_whole else _number(monster.hit_points.value)))
    items.append(("DR", entry.dr))
    stats = [(label, text) for label, text in entry.stats.items() if _is_in_headline(label, text)]
    items += sorted(stats, key=lambda stat: _IN_HEADLINE.index(loose_form(stat[0])))
    return tuple((label, text) for label, text in items if text)


def defense_facts(monster: Monster) -> list[Prose]:
    """Its ability modifiers, its senses, and what it ignores or resists."""
    entry = monster.entry
    checks = []
    for key, score in monster.abilities.items():
        modifier = DASH if score.modifier is None else signed(score.modifier)
        note = f" {score.number.note}" if has_words(score.number) else ""
        checks.append(f"{key.title()}\u00a0{modifier}{note}")
    facts = [*variant_facts(monster), ("Checks", ", ".join(checks))]
    conditions = [text for label, text in entry.stats.items() if loose_form(label) == _CONDITION_IMMUNITIES]
    facts += [
        ("Immune", "; ".join(filter(None, [typed_list(entry.immunities), *conditions]))),
        ("Resist", typed_list(entry.resistances)),
        ("Vulnerable", typed_list(entry.vulnerabilities)),
    ]
    numbers = {key.title(): save for key, save in monster.saves.items()}
    facts += [(f"{label} save", save.text) for label, save in numbers.items() if has_words(save)]
    for label, text in _stats(monster):
        if loose_form(label) == "senses":
            facts.append((label, _without_perception(text, monster)))
        elif loose_form(label) in _DEFENSES:
            facts.append((label, text))
    return _as_prose(facts)


def other_facts(monster: Monster) -> list[Prose]:
    """Every other stat that bears on a fight, as typed."""
    entry = monster.entry
    facts = [(label, text) for label, text in _stats(monster) if loose_form(label) not in _DEFENSES]
    if monster.armor.has_remark and not _has_short_ac(monster):
        armor = monster.armor
        in_tracker = f"{armor.ac}, touch {armor.touch}, flat-footed {armor.flat_footed} "
        facts.append(("AC", entry.ac.removeprefix(in_tracker)))
    if not _has_short_hit_points(monster):
        facts += _hit_point_facts(monster)
    initiative = monster.initiative
    # The "(12)" of "+2 (12)" is only the bonus plus 10.
    if has_words(initiative) and initiative.note != f"({10 + (initiative.value or 0)})":
        facts.append(("Initiative", initiative.text))
    return _as_prose(facts)


def _hit_point_facts(monster: Monster) -> list[tuple[str, str]]:
    """What is typed after the number that the headline has."""
    hit_points = monster.hit_points
    if hit_points.opening_dice:
        return [("Hit dice", hit_points.opening_dice), ("HP", bare_note(hit_points.rest))]
    return [("HP", monster.entry.hp.removeprefix(f"{hit_points.value} "))]


def only_names_traits(text: str, monster: Monster) -> bool:
    """Whether each item of a list is the name of a trait, with at most a range that the trait's row has."""
    known = set()
    for form in monster.short_forms:
        if form.place.kind is ActionKind.TRAIT:
            name = form.name.partition(" (")[0]
            known.add(loose_form(name))
            known.update(loose_form(f"{name} ({row.reach.removeprefix('within ')})") for row in form.rows)
    return all(loose_form(item) in known for item in split_outside_brackets(", ", text))


def _stats(monster: Monster) -> list[tuple[str, str]]:
    """The stats that have no other place on the sheet."""
    elsewhere = {form.place.key for form in monster.short_forms}
    for listing in monster.spellcasting:
        if listing.list.stands_for_text:
            elsewhere.update(span.key for span in listing.list.spans if span.start == 0)
    has_reach = {row.reach for form in monster.short_forms for row in form.rows}
    stats = []
    for label, text in monster.entry.stats.items():
        key = loose_form(label)
        is_said = (
            (key == "cmd" and monster.cmd.number.value is not None and not has_words(monster.cmd.number))
            or (key == "reach" and text in has_reach)
            or (key == "space" and text == _USUAL_SPACE)
            or key == _CONDITION_IMMUNITIES
            or (key == "sq" and only_names_traits(text, monster))
            or ("stats", label) in elsewhere
        )
        if not (is_said or key in _NOT_FOR_A_FIGHT or _is_in_headline(label, text)):
            stats.append((label, text))
    return stats


def _is_in_headline(label: str, text: str) -> bool:
    return loose_form(label) in _IN_HEADLINE and len(text) <= 2 * _LONGEST_IN_HEADLINE


def _has_short_ac(monster: Monster) -> bool:
    """Whether all of it fits the headline. One with a touch AC has its numbers in the tracker."""
    is_short = monster.armor.touch is None and len(monster.entry.ac) <= _LONGEST_IN_HEADLINE
    return is_short or monster.armor.ac is None


def _has_short_hit_points(monster: Monster) -> bool:
    """Whether all of them fit the headline, beside the rest of it. Dice alone need their average there."""
    entry = monster.entry
    stats = [text for label, text in entry.stats.items() if _is_in_headline(label, text)]
    length = len(f"{entry.name}{entry.kind}{entry.hp}{entry.dr}{''.join(stats)}")
    length += len(entry.ac) if _has_short_ac(monster) else 0
    if monster.hit_points.span is None:
        return monster.hit_points.value is None
    return not monster.hit_points.note or length <= _HEADLINE_WIDTH


def _without_perception(senses: str, monster: Monster) -> str:
    """The tracker has the number that a book ends the senses with."""
    value = monster.perception.value
    if value is not None:
        for ending in (f"passive perception {value}", f"perception {value:+}"):
            if senses.lower().endswith(ending):
                return senses[: -len(ending)].rstrip(" ,;")
    return senses


def _number(value: int | None) -> str:
    return "" if value is None else plain(value)


def _as_prose(facts: list[tuple[str, str]]) -> list[Prose]:
    return [Prose(one_paragraph(text), label) for label, text in facts if text]
