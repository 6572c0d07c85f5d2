"""A fifth edition action: an attack, an effect with a save, or a list of several."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Routine
from sheetgen.systems.d20.marks import Mark, Status
from sheetgen.systems.d20.reading.fifth.account import Account
from sheetgen.systems.d20.reading.fifth.attack import read_attack
from sheetgen.systems.d20.reading.fifth.effect import read_effect
from sheetgen.systems.d20.reading.fifth.further import name_figures
from sheetgen.systems.d20.reading.fifth.head import Head, find_roll
from sheetgen.systems.d20.reading.fifth.parts import named_parts
from sheetgen.systems.d20.reading.fifth.phrases import PhraseKind, Sentence, read_sentences
from sheetgen.systems.d20.reading.fifth.repeats import Repeats, find_repeats
from sheetgen.systems.d20.reading.names import bare
from sheetgen.systems.d20.reading.result import ActionReading, join_readings
from sheetgen.systems.d20.reading.title import Title, read_title
from sheetgen.systems.d20.reading.wording import label, once_each
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.text import plain
from sheetgen.systems.prose.tokens import Cursor

UNNAMED = "Attack"
"""The name of an attack whose text gives it none."""

# "Hit:", "Melee Attack:" or "to hit,"
_MEANT_AS_ATTACK = regex(
    r"\b(?:hit|(?:weapon|spell|melee|ranged) attack|attack roll):|[0-9] to hit(?! with spell| and)|\bto hit,",
    re.I,
)
# The "d6" of "2d6", "+5", or "3 fire damage". A text with none of these has nothing to chart.
_FIGURE = regex(r"d[0-9]|[+-] ?[0-9]+(?![0-9]|-f)|[0-9] to hit|damage|dmg|[0-9] h[ip]", re.I)
# "Angriff: +5 zum Treffen. Treffer: 7 (1W8", in another language
_IN_OTHER_WORDS = regex(r"[^.:]{1,60}: ?[+-][0-9]{1,2} .{1,150}[0-9] ?\([0-9]{1,2}[^\W\d][0-9]")
# "- Pincer x2: " or "Pincer - ", before the bonus of an action that has no name
_OWN_NAME = regex(
    r"(?:[-•] )?(?!(?i:melee|range|at+[ak]|to hit|hit|[mr][ws]a\b))([\w' ()×-]{1,40}?)"
    r"(?:: (?=\+[0-9])| [-—] (?=\+[0-9]|Melee|Ranged))"
)
# "shoots two of the following rays", or "fires 1d4 random eye rays", before a list of them
_SEVERAL_AT_ONCE = regex(
    r"\b(?:two|three|four|five|[2-5]|1?d[346]) (?:of (?:the|these|its)\b"
    r"|(?:[a-z]+ ){0,2}(?:ray|beam|effect)s\b)"
)
# "Healing Touch (2d8)"
_HEALING = regex(r"heal|cure|regain|restor|potion|temp|inspir|summon", re.I)
ATTACK_REMEDY = (
    'Write it like "Melee Weapon Attack: +5 to hit. Hit: 8 (1d10 + 3) slashing damage.", '
    "or give its numbers in an attack table of the same name."
)
_ACCEPT = "To accept that it has no chart, add an attack table with just its name."
_ALL_LATER = f"all its damage comes later or hangs on a condition. {_ACCEPT}"


def without_note_of_later_damage(reading: ActionReading) -> ActionReading:
    """The reading for a creature that has a chart. There, such an attack is named and needs no warning."""
    if not reading.unread:
        return reading
    return replace(reading, unread=tuple(text for text in reading.unread if not text.endswith(_ALL_LATER)))


def read_action(name: str, passage: Passage) -> ActionReading:
    """Each attack is a routine by itself. Multiattack needs the other actions: see `multiattack`."""
    name = plain(name)
    reading = ActionReading()
    if _FIGURE.search(passage.text):
        reading = _read_text(name, passage)
    if reading.routines or reading.effects or reading.unread:
        return reading
    if read_title(name).dice and not _HEALING.search(f"{name} {passage.text}"):
        message = f"cannot chart {quoted(name)}: its dice are in its name. Move them to its text. {_ACCEPT}"
        return replace(reading, unread=(message,))
    return reading


def _read_text(name: str, passage: Passage) -> ActionReading:
    if name in ("", UNNAMED) and (own := _OWN_NAME.match(passage.text)):
        name = own[1]
        passage = passage.part(own.end())
    parts = named_parts(name, passage)
    if _is_one_action(name, parts, passage):
        parts = [(name, passage)]
    reading = join_readings(_read_part(heading or UNNAMED, part) for heading, part in parts)
    heading, opening = parts[0]
    if len(parts) > 1 and heading == name and _SEVERAL_AT_ONCE.search(opening.text):
        return _with_left_out(reading, label(f"the rest of {bare(name) or 'the action'}"))
    return reading


def _with_left_out(reading: ActionReading, name: str) -> ActionReading:
    effects = tuple(replace(effect, left_out=(*effect.left_out, name)) for effect in reading.effects)
    reading = reading.with_attacks(lambda attack: replace(attack, left_out=(*attack.left_out, name)))
    return replace(reading, effects=effects)


def _is_one_action(name: str, parts: Sequence[tuple[str, Passage]], passage: Passage) -> bool:
    """Headings after an attack or after damage list its side effects, not further actions."""
    if not parts or (_IN_OTHER_WORDS.match(passage.text) and not find_roll(Cursor(passage))):
        return True
    heading, first = parts[0]
    if len(parts) == 1:
        # The "heading" of "Mêlée Strike: +5 to hit" is the attack's label.
        is_label = passage.text.startswith(f"{heading}: +") and name not in ("", UNNAMED)
        return heading == name or is_label
    if heading != name or any(find_roll(Cursor(part)) for _, part in parts[1:]):
        return False
    cursor = Cursor(first)
    return bool(find_roll(cursor)) or any(
        sentence.find(PhraseKind.DAMAGE) for sentence in read_sentences(cursor)
    )


def _read_part(name: str, passage: Passage) -> ActionReading:
    title = read_title(name)
    repeats = find_repeats(title.name, passage)
    cursor = repeats.other_words()
    remedy = ATTACK_REMEDY
    try:
        if head := find_roll(cursor):
            return _read_attack(title, repeats, cursor, head)
        if _IN_OTHER_WORDS.match(passage.text):
            raise UnreadError("its words are not those of an attack in English")
        if repeats.counts or repeats.apiece:
            cursor = Cursor(passage)
        sentences = read_sentences(cursor)
        if _MEANT_AS_ATTACK.search(passage.text) and any(map(_has_dice_or_damage, sentences)):
            raise UnreadError("its bonus to hit was not found")
        remedy = _ACCEPT
        return _read_without_a_roll(title, repeats, sentences)
    except UnreadError as error:
        marks = tuple(Mark(span, Status.UNREAD, str(error)) for span in passage.spans(0, len(passage.text)))
        return ActionReading(unread=(f"cannot chart {quoted(name)}: {error}. {remedy}",), marks=marks)


def _has_dice_or_damage(sentence: Sentence) -> bool:
    for phrase in sentence.phrases:
        if phrase.kind in (PhraseKind.DAMAGE, PhraseKind.BAD_DICE) or (
            phrase.figure and phrase.figure.has_dice
        ):
            return True
    return False


def _read_without_a_roll(title: Title, repeats: Repeats, sentences: Sequence[Sentence]) -> ActionReading:
    account = Account()
    if effect := read_effect(bare(title.name), sentences, account):
        left_out = title.figures_missing_from(effect.damage)
        if (title.count or 1) > 1 or title.has_other_number or repeats.counts or repeats.doubts:
            left_out.append(label(f"further uses of {effect.name}"))
        effect = replace(effect, left_out=once_each([*effect.left_out, *left_out]))
        return ActionReading(effects=(effect,), marks=tuple(account.marks))
    account = Account()
    for sentence in sentences:
        name_figures(sentence, account)
    return ActionReading(marks=tuple(account.marks))


def _read_attack(title: Title, repeats: Repeats, cursor: Cursor, head: Head) -> ActionReading:
    account = Account()
    name = title.name
    attack, hit_start = read_attack(name, cursor, head, account)
    in_name = title.figures_missing_from(filter(None, (*attack.damage, attack.two_handed)), attack.bonuses)
    count, further = repeats.settle(attack, title)
    if left_out := list(filter(None, [*in_name, further])):
        attack = replace(attack, left_out=once_each([*attack.left_out, *left_out]))
    routines = (Routine(((attack, count),)),)
    marks = (*account.marks, *repeats.marks(count, further))
    if attack.damage or not any(missing[0].isdigit() for missing in attack.left_out):
        return ActionReading(routines, marks=marks)
    cursor.position = hit_start
    effect = read_effect(f"{attack.name}, on a hit", read_sentences(cursor), Account())
    if effect and effect.dc:
        return ActionReading(routines, (effect,), marks=marks)
    message = f"cannot chart {quoted(name)}: {_ALL_LATER}"
    return ActionReading(routines, unread=(message,), marks=marks)
