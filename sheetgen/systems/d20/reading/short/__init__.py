"""Every ability in the short form of a row.

A row stands only for words that a pattern here takes in whole, and whose numbers are those that the charts
count. Every other sentence is kept as typed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.problems import KeyPath
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.attacks import ActionPlace, AreaEffect, Attack
from sheetgen.systems.d20.combatant import Action, Monster
from sheetgen.systems.d20.model import TypedAction
from sheetgen.systems.d20.reading.ability_harm import ability_harm
from sheetgen.systems.d20.reading.conditions import in_bold
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.reading.other_saves import AURA_LINES
from sheetgen.systems.d20.reading.self_names import own_words
from sheetgen.systems.d20.reading.short.draft import Speaker, capitalized
from sheetgen.systems.d20.reading.short.lines import line_form
from sheetgen.systems.d20.reading.short.listed import listed_forms
from sheetgen.systems.d20.reading.short.prose import prose_form
from sheetgen.systems.d20.reading.universal import UNIVERSAL_EFFECTS, read_bare_names
from sheetgen.systems.d20.reading.usual_reach import with_usual_reach
from sheetgen.systems.d20.short_forms import ShortForm, ShortRow
from sheetgen.systems.d20.vocabulary import LINE_KINDS, PROSE_KINDS, ActionKind
from sheetgen.systems.entries import Feature
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.text import NormalizedText, plain

__all__ = ["with_short_forms"]


def with_short_forms(monster: Monster) -> Monster:
    """The monster with its `short_forms`, its `bare_names` and its `conditions`."""
    ruleset = monster.ruleset
    speaker = Speaker(own_words(monster.entry), ruleset.conditions, ruleset.saves)
    lists = list(_lists(monster, speaker))
    listed = [row for form in lists for row in form.rows]
    features = [_unless_listed(form, listed, monster) for form in _features(monster, speaker)]
    forms = [*_lines(monster, speaker), *_typed_routines(monster), *lists, *features]
    monster = replace(monster, short_forms=tuple(_with_flags(form, monster) for form in forms))
    if ruleset.has_universal_rules:
        monster = replace(
            monster, bare_names=read_bare_names(monster), ability_harm=frozenset(ability_harm(monster))
        )
    return replace(monster, conditions=_conditions(monster, speaker))


def _lines(monster: Monster, speaker: Speaker) -> Iterator[ShortForm]:
    """The lines of attacks, and the attacks that are typed as tables."""
    reach = next((text for label, text in monster.entry.stats.items() if loose_form(label) == "reach"), "")
    for action in monster.actions:
        if action.kind in LINE_KINDS and action.text:
            form = line_form(action, _passage_of_line(monster, action), plain(reach))
            yield with_usual_reach(form, monster)
        elif action.kind is ActionKind.ATTACK_TABLE:
            attack = action.attacks[0]
            notes = tuple(in_bold(note, speaker.conditions) for note in (*attack.riders, *attack.left_out))
            row = ShortRow(attack.name, attack, reach="ranged" if attack.ranged else "", notes=notes)
            yield with_usual_reach(ShortForm(action.place, action.name, (row,)), monster)


def _typed_routines(monster: Monster) -> Iterator[ShortForm]:
    """Each routine that is typed as a table, with rows for the attacks whose numbers it changes."""
    plain_attacks = [attack for attack, _ in monster.attacks]
    for routine in monster.routines:
        if routine.is_typed:
            attacks = routine.routine.attacks
            rows = [
                ShortRow(each.name, each, times, routine.name, notes=each.riders) for each, times in attacks
            ]
            edge = f", with {routine.advantage}" if routine.advantage else ""
            changed = tuple(row for row in rows if row.roll not in plain_attacks)
            yield ShortForm(
                routine.place, routine.name, changed, capitalized(f"{routine.routine.summary}{edge}.")
            )


def _passage_of_line(monster: Monster, action: Action) -> Passage:
    """A line may be typed in several pieces, which its action has joined."""
    pieces: list[NormalizedText] = []
    length = 0
    for number, line in list(enumerate(monster.entry.lines_of(action.kind)))[action.place.number :]:
        if length < len(action.text):
            pieces.append(NormalizedText.of_prose((action.kind.value, number), line))
            length += len(line) + 1
    return Passage.of_pieces(*pieces)


def _features(monster: Monster, speaker: Speaker) -> Iterator[ShortForm]:
    """Actions of every cost, and then traits."""
    actions = {action.place: action for action in monster.actions}
    for place, feature in _placed_features(monster):
        key = (*place.key, "text")
        if _is_spell_list(monster, key, feature.text):
            yield ShortForm(place, feature.name, rest=feature.text, is_spell_list=True)
            continue
        action = actions.get(place) or Action(place, feature.name, feature.text)
        attacks = dict(each for choice in reversed(action.choices) for each in choice.attacks)
        in_order = [(attack, attacks[attack]) for attack in dict.fromkeys(action.attacks)]
        yield prose_form(place, feature, in_order, [*action.effects, *_other_saves(monster, key)], speaker)


def _unless_listed(form: ShortForm, listed: Sequence[ShortRow], monster: Monster) -> ShortForm:
    """A trait that describes a row of the Special Attacks or the Aura line has no row of its own."""
    if form.place.kind is not ActionKind.TRAIT or len(form.rows) != 1:
        return form
    roll = form.rows[0].roll
    for row in listed:
        is_namesake = name_words(row.name) == name_words(form.name)
        if row.roll == roll or (is_namesake and _is_within(roll, row.roll)):
            return replace(form, rows=(), rest=monster.entry.trait[form.place.number].text, carried=())
    return form


def _is_within(roll: Attack | AreaEffect, other: Attack | AreaEffect) -> bool:
    if not (isinstance(roll, AreaEffect) and isinstance(other, AreaEffect)):
        return False
    return (roll.dc, roll.save) == (other.dc, other.save) and roll.damage in ((), other.damage)


def _placed_features(monster: Monster) -> Iterator[tuple[ActionPlace, Feature]]:
    for kind in PROSE_KINDS:
        for number, action in enumerate(monster.entry.actions_of(kind)):
            yield ActionPlace.in_list(kind, number), action
    for number, trait in enumerate(monster.entry.trait):
        yield ActionPlace.in_list(ActionKind.TRAIT, number), trait


def _is_spell_list(monster: Monster, key: KeyPath, text: str) -> bool:
    length = 0
    for listing in monster.spellcasting:
        if listing.list.stands_for_text:
            length += sum(span.end - span.start for span in listing.list.spans if span.key == key)
    return 0 < len(text) <= length


def _other_saves(monster: Monster, key: KeyPath) -> list[AreaEffect]:
    return [effect for effect in monster.other_saves if effect.dc_span and effect.dc_span.key == key]


def _lists(monster: Monster, speaker: Speaker) -> Iterator[ShortForm]:
    """The Special Attacks line, and each line of auras."""
    traits = monster.entry.trait
    for action in monster.actions:
        if action.kind is ActionKind.SPECIAL_ATTACK:
            passage = Passage.of(action.text, action.place.key)
            yield from listed_forms(action.place, "Special attacks", passage, action.effects, traits, speaker)
    for number, (label, text) in enumerate(monster.entry.stats.items(), 1):
        if loose_form(label) in AURA_LINES:
            place = ActionPlace(ActionKind.SPECIAL_ATTACK, number, ("stats", label))
            effects = _other_saves(monster, place.key)
            yield from listed_forms(place, label, Passage.of(text, place.key), effects, traits, speaker)


def _with_flags(form: ShortForm, monster: Monster) -> ShortForm:
    """The form with what its attacks count as, where a key says so and the text does not."""
    flagged: TypedAction | None = None
    if form.place.kind in PROSE_KINDS:
        flagged = monster.entry.actions_of(form.place.kind)[form.place.number]
    rows = []
    for row in form.rows:
        is_typed = form.place.kind is ActionKind.ATTACK_TABLE or row.roll.name in monster.amended_attacks
        source = row.roll if is_typed and isinstance(row.roll, Attack) else flagged
        notes = list(row.notes)
        if source is row.roll and isinstance(source, Attack):
            said = " ".join([row.outcome, *notes, row.rest]).lower()
            notes += [rider for rider in (*source.riders, *source.left_out) if rider.lower() not in said]
        if source and (qualities := [*(["magic"] if source.magical else []), *source.bypasses]):
            notes.append(f"counts as {', '.join(dict.fromkeys(qualities))}")
        rows.append(replace(row, notes=tuple(notes)))
    return replace(form, rows=tuple(rows))


def _conditions(monster: Monster, speaker: Speaker) -> tuple[str, ...]:
    names: set[str] = set()
    texts = [action.text for action in monster.actions if action.kind is not ActionKind.TRAIT]
    texts += [trait.text for trait in monster.entry.trait]
    texts += [text for label, text in monster.entry.stats.items() if loose_form(label) in AURA_LINES]
    texts += [rider for attack, _ in monster.attacks for rider in attack.riders]
    rows = [row for form in monster.short_forms for row in form.rows]
    texts += [row.outcome for row in rows if isinstance(row.roll, AreaEffect)]
    for casting in monster.castings:
        if casting.spell and not casting.spell.is_utility:
            names.update(name.lower() for name in casting.spell.condition)
            texts.append(casting.spell.line)
    for text in texts:
        names.update(speaker.causes(plain(text)))
    for name in monster.bare_names:
        if name in UNIVERSAL_EFFECTS:
            names.update(UNIVERSAL_EFFECTS[name].conditions)
    if any(maneuver.name in ("grab", "escape") for maneuver in monster.maneuvers):
        names.add("grappled")
    return tuple(sorted(names))
