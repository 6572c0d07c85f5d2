"""Saves that no chart covers: a gaze, a roar, an aura, or the poison that follows a sting."""

from collections.abc import Collection, Iterator
from itertools import islice

from sheetgen import limits
from sheetgen.problems import KeyPath
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.attacks import ActionPlace, AreaEffect
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.arsenal import Arsenal
from sheetgen.systems.d20.reading.fifth import named_parts
from sheetgen.systems.d20.reading.fifth.account import Account
from sheetgen.systems.d20.reading.fifth.effect import read_effect
from sheetgen.systems.d20.reading.fifth.figures import SAVES, Save, take_save
from sheetgen.systems.d20.reading.fifth.phrases import PhraseKind, read_sentences
from sheetgen.systems.d20.reading.names import bare, short_name
from sheetgen.systems.d20.reading.wording import label
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.vocabulary import PROSE_KINDS
from sheetgen.systems.entries import Feature
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.text import plain
from sheetgen.systems.prose.tokens import Cursor

AURA_LINES = ("aura", "auras", "gaze", "gazeattack")


def read_other_saves(creature: D20Creature, arsenal: Arsenal, ruleset: Ruleset) -> tuple[AreaEffect, ...]:
    """The saves that are not among its effects: a gaze, a sleep breath, or the poison after a sting."""
    saves = list(islice(_other_saves(creature, arsenal, ruleset), limits.ATTACKS))
    # A trait often describes an aura of the Aura line.
    known = [effect for effect, _ in arsenal.effects] + saves
    for aura in islice(_saves_of_auras(creature), limits.ATTACKS - len(saves)):
        if not any(_is_same_save(aura, effect) for effect in known):
            saves.append(aura)
    return tuple(saves)


def _other_saves(creature: D20Creature, arsenal: Arsenal, ruleset: Ruleset) -> Iterator[AreaEffect]:
    left_out_at: dict[ActionPlace, set[str]] = {}
    for attack, place in arsenal.attacks:
        left_out_at.setdefault(place, set()).update(attack.left_out)
    charted_at: dict[ActionPlace, set[str]] = {}
    for effect, place in arsenal.effects:
        charted_at.setdefault(place, set()).add(effect.name)

    for kind in PROSE_KINDS:
        for number, action in enumerate(creature.actions_of(kind)):
            place = ActionPlace.in_list(kind, number)
            charted = charted_at.get(place, set())
            if place in left_out_at:
                if not charted:
                    yield from _save_after_a_hit(action, place.key, left_out_at[place])
            elif bare(plain(action.name)) not in charted:
                yield from _saves_in_parts(action, place.key, charted)

    if ruleset.has_saves_in_traits:
        # A trait often describes an effect of the Special Attacks line.
        charted = {effect.name.lower() for effect, _ in arsenal.effects}
        for number, trait in enumerate(creature.trait):
            if bare(plain(trait.name)).lower() not in charted:
                yield from _saves_in_parts(trait, ("trait", number), ())


def _find_save(cursor: Cursor) -> Save | None:
    """The first save. The cursor is left where that starts."""
    for start, token in enumerate(cursor.tokens):
        if token.text == "dc" or token.text in SAVES:
            cursor.position = start
            if save := take_save(cursor):
                cursor.position = start
                return save
    return None


def _without_damage(name: str, save: Save) -> AreaEffect:
    return AreaEffect(name, (), save.dc, save.key, dc_span=save.span)


def _save_after_a_hit(attack: Feature, key: KeyPath, left_out: Collection[str]) -> Iterator[AreaEffect]:
    """The attack's first save, with its damage if that can be read."""
    if "dc" not in attack.text.lower():
        return
    cursor = Cursor(Passage.of(attack.text, (*key, "text")))
    save = _find_save(cursor)
    if not save:
        return
    name = f"{short_name(attack.name)}, on a hit"
    before = Cursor(cursor.passage, cursor.tokens[: cursor.position])
    effect = _effect_from(name, cursor) or _effect_on_earlier_damage(name, before, cursor, left_out)
    yield effect or _without_damage(name, save)


def _effect_from(name: str, cursor: Cursor) -> AreaEffect | None:
    """The damage and its save in what is left of the text, if they can be read."""
    try:
        effect = read_effect(name, read_sentences(cursor), Account())
    except UnreadError:
        return None
    return effect if effect and effect.dc else None


def _effect_on_earlier_damage(
    name: str, before: Cursor, whole: Cursor, left_out: Collection[str]
) -> AreaEffect | None:
    """Such as "plus 2d6 poison (DC 11 Con half)", whose poison the attack itself leaves out."""
    last = None
    for sentence in read_sentences(before):
        for phrase in sentence.phrases:
            if phrase.kind is PhraseKind.DAMAGE and phrase.figure:
                last = (phrase.figure.name, sentence.cursor.tokens[phrase.start])
    if not last or last[0] not in left_out:
        return None
    whole.position = whole.tokens.index(last[1])
    if whole.peek(-1).text not in ("plus", "+", "and", ":", ","):
        return None
    return _effect_from(name, whole)


def _saves_in_parts(feature: Feature, key: KeyPath, charted: Collection[str]) -> Iterator[AreaEffect]:
    """The first save of each named part of the text, but for the parts that are charted."""
    if "dc" not in feature.text.lower():
        return
    for heading, part in named_parts(plain(feature.name), Passage.of(feature.text, (*key, "text"))):
        if bare(heading) not in charted and (save := _find_save(Cursor(part))):
            yield _without_damage(label(bare(heading)), save)


def _saves_of_auras(creature: D20Creature) -> Iterator[AreaEffect]:
    """The saves of a line such as "dread (30 ft., DC 19 Will), reek (Fort DC 15)"."""
    for heading, text in creature.stats.items():
        if loose_form(heading) not in AURA_LINES:
            continue
        line = Cursor(Passage.of(text, ("stats", heading)))
        while not line.at_end:
            start = line.position
            name = _take_aura(line) or heading
            if save := _find_save(Cursor(line.passage, line.tokens[start : line.position])):
                yield _without_damage(label(name), save)
            line.take(",", ";")


def _take_aura(line: Cursor) -> str:
    """Moves up to the next comma outside brackets. Gives the words before the first figure or bracket."""
    start = line.position
    while (line.peek().kind == "word" or line.sees("-")) and not line.sees("dc", "will dc", "fort dc"):
        line.take_any()
    name = line.text_from(start)
    depth = 0
    while not line.at_end:
        # In "dread 30 ft., DC 19 Will", the comma does not end the aura.
        goes_on = "dc" in (line.peek(1).text, line.peek(2).text) or line.peek(1).kind == "number"
        if depth <= 0 and line.sees(",", ";") and not goes_on:
            break
        token = line.take_any()
        depth += (token.text == "(") - (token.text == ")")
    return name


def _is_same_save(aura: AreaEffect, effect: AreaEffect) -> bool:
    return (aura.dc, aura.save) == (effect.dc, effect.save) and aura.name.lower() in effect.name.lower()
