"""The short form of a trait or an action that is typed as a name and a text."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import ActionPlace, AreaEffect, Attack
from sheetgen.systems.d20.reading.fifth import named_parts
from sheetgen.systems.d20.reading.multiattack import is_multiattack
from sheetgen.systems.d20.reading.names import bare
from sheetgen.systems.d20.reading.self_names import SELF
from sheetgen.systems.d20.reading.short.draft import Draft, Speaker, capitalized
from sheetgen.systems.d20.reading.short.hits import read_hit
from sheetgen.systems.d20.reading.short.saves import add_summary, note_saves, read_save
from sheetgen.systems.d20.reading.short.stock import carry_stock_sentence
from sheetgen.systems.d20.reading.short.titles import titled_form
from sheetgen.systems.d20.short_forms import ShortForm, ShortRow
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.entries import Feature
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.spans import Span

Attacks = Sequence[tuple[Attack, int]]
"""Each attack, and how often it is made."""

# "The sergeant makes ", before "two attacks" and no other verb; or else "The dragon ", before its verb
_MAKES = regex(
    rf"{SELF} (?:makes (?=(?:one|two|three|four|five|six|seven|eight|[2-9]) )"
    r"(?![^.]*\b(?:uses?|casts?|makes?|(?:and|or) (?:it|can|then))\b)|(?=(?:makes|uses|can) ))"
)
# "The dragon uses one of the following breath weapons."
_ONE_OF = regex(rf"{SELF} uses one of the following(?: (?P<what>[\w ]+))?[.:] ?")
# The rules of legendary actions, which are the same for all. The page has their count.
_LEGENDARY_RULES = regex(
    rf"(?:{SELF}|[\w' -]{{1,40}}) can take [1-9] legendary actions, choosing from the options below"
    r"|Only one (?:legendary action )?(?:option )?can be used at a time,? and only at the end of another "
    r"creature's turn"
    rf"|(?:{SELF}|[\w' -]{{1,40}}) regains spent legendary actions at the start of "
    r"(?:its|his|her|their) turn",
    re.I,
)
# What follows "The mage casts Misty Step", whose own line has the numbers; or a legendary action's limit
_LONG_PHRASE = regex(
    r"(?:, using the same spellcasting ability as Spellcasting"
    rf"|(?<=\. )(?P<again>{SELF} can't take this action again until the start of its next turn))(?=\.)"
)
_LONGEST_TEXT = 4000


def prose_form(
    place: ActionPlace, feature: Feature, attacks: Attacks, effects: Sequence[AreaEffect], speaker: Speaker
) -> ShortForm:
    """The form, with a row for each of the attacks and effects, and for any other save in the text."""
    form = titled_form(place, feature.name)
    as_typed = replace(form, rest=feature.text)
    passage = Passage.of(feature.text, (*place.key, "text"))
    if is_multiattack(feature.name):
        return _multiattack(replace(as_typed, is_multiattack=True), Draft(passage, speaker))
    if not (attacks or effects or "DC" in feature.text):
        if place.kind is ActionKind.LEGENDARY and "legendary action" in feature.text:
            return _without_legendary_rules(as_typed, Draft(passage, speaker))
        if "spellcasting ability as" in feature.text or "this action again" in feature.text:
            return _with_stock_shortened(as_typed, Draft(passage, speaker))
        return as_typed

    parts = named_parts(form.name, passage)
    names = {bare(attack.name) for attack, _ in attacks} | {bare(effect.name) for effect in effects}
    if len(parts) > 1 and any(bare(heading) in names for heading, _ in parts[1:]):
        form = _form_of_parts(form, passage, attacks, effects, speaker)
    else:
        rows, carried = _rows(form.name, Draft(passage, speaker), attacks, effects)
        form = replace(form, rows=rows, carried=carried)
    return form if form.rows else as_typed


def _multiattack(form: ShortForm, draft: Draft) -> ShortForm:
    if makes := _MAKES.match(draft.masked):
        draft.carry_to(makes.end())
        return replace(form, rest=capitalized(draft.text[makes.end() :]), carried=tuple(draft.carried))
    return form


def _with_stock_shortened(form: ShortForm, draft: Draft) -> ShortForm:
    """An ability with no row is as typed, but for a few long phrases."""
    rest = ""
    for found in _LONG_PHRASE.finditer(draft.masked):
        rest += draft.text[draft.position : found.start()]
        rest += "Not again until its next turn" if found["again"] else ""
        draft.move_to(found.start())
        draft.carry_to(found.end())
    if not draft.carried:
        return form
    return replace(form, rest=rest + draft.text[draft.position :], carried=tuple(draft.carried))


def _without_legendary_rules(form: ShortForm, draft: Draft) -> ShortForm:
    while not draft.at_end:
        if draft.sentence_is(_LEGENDARY_RULES):
            draft.carry_sentence()
        else:
            draft.keep_sentence()
    if not draft.carried:
        return form
    return replace(form, rest=" ".join(draft.kept), carried=tuple(draft.carried))


def _form_of_parts(
    form: ShortForm,
    whole: Passage,
    attacks: Attacks,
    effects: Sequence[AreaEffect],
    speaker: Speaker,
) -> ShortForm:
    """An action that lists several, each under a heading. Its own text keeps just the heading of a row."""
    rows: list[ShortRow] = []
    carried: list[Span] = []
    rest = []
    end = 0
    for heading, part in named_parts(form.name, whole):
        rest.append(whole.text[end : part.offset])
        end = part.offset + len(part.text)
        own_attacks = [each for each in attacks if bare(each[0].name) == bare(heading)]
        own_effects = [each for each in effects if bare(heading) in (each.name, each.name.partition(",")[0])]
        attacks = [each for each in attacks if each not in own_attacks]
        effects = [each for each in effects if each not in own_effects]
        draft = Draft(part, speaker)
        own_rows, spans = _rows(heading, draft, own_attacks, own_effects)
        rows += own_rows
        carried += spans
        if (one_of := _ONE_OF.fullmatch(draft.masked)) and _repeats(one_of["what"], form.name):
            rest.append("One of: ")
            carried += part.spans(0, len(part.text))
        elif not own_rows:
            rest.append(part.text)
    rows += [ShortRow(attack.name, attack, times) for attack, times in attacks]
    rows += [ShortRow(effect.name, effect) for effect in effects]
    text = "".join([*rest, whole.text[end:]]).strip()
    return replace(form, rows=tuple(rows), rest=text, carried=tuple(carried))


def _repeats(words: str | None, name: str) -> bool:
    return (words or name).lower().removesuffix("s") == name.lower().removesuffix("s")


def _rows(
    name: str, draft: Draft, attacks: Attacks, effects: Sequence[AreaEffect]
) -> tuple[tuple[ShortRow, ...], tuple[Span, ...]]:
    """The rows of one text, which have all its words between them, and the spans that they carry."""
    if len(attacks) == 1:
        attack, times = attacks[0]
        # A count that is in the name is not said again.
        read_hit(draft, name or attack.name, attack, times if bare(attack.name) == name else 1)
    else:
        for attack, times in attacks:
            draft.start(ShortRow(attack.name, attack, times))
            draft.is_row_open = False
    if len(draft.text) > _LONGEST_TEXT:
        draft.keep(draft.text[draft.position :])
        draft.move_to(len(draft.text))
    while not draft.at_end:
        if not (read_save(draft, name, effects) or carry_stock_sentence(draft, bare(name))):
            note_saves(draft, name, effects)
            draft.keep_sentence()

    for effect in effects:
        if effect not in draft.own_saves and not any(_stands_for(row, effect) for row in draft.rows):
            add_summary(draft, name or effect.name, effect)
    if not draft.rows:
        return (), ()
    return draft.finish(), tuple(draft.carried)


def _stands_for(row: ShortRow, effect: AreaEffect) -> bool:
    roll = row.roll
    if not isinstance(roll, AreaEffect) or (roll.dc, roll.save) != (effect.dc, effect.save):
        return False
    return not effect.damage or roll.damage == effect.damage
