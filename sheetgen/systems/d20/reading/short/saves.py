"""The row of a save in prose: who must make it, and what a failure does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import AreaEffect, Attack
from sheetgen.systems.d20.reading.self_names import SELF
from sheetgen.systems.d20.reading.short.draft import Draft, capitalized
from sheetgen.systems.d20.reading.short.failures import failure_summary
from sheetgen.systems.d20.reading.short.phrases import (
    AREA,
    FEET,
    IT,
    NUMBER,
    VICTIM,
    area_text,
    damage_at,
    end_of_damage,
    shortened,
)
from sheetgen.systems.d20.reading.wording import SAVE, save_key
from sheetgen.systems.d20.short_forms import ShortRow

_ON_A_HIT = "on a hit"

_THROW = rf"(?:an? (?:successful )?)?DC (?P<dc>[0-9]{{1,3}}) (?P<save>{SAVE}) (?:saving throw|save)"
_MUST = rf"(?P<who>.+?),? (?:must|has to) (?:then |each )?(?:succeed (?:on|at)|make) {_THROW}"
_AGAINST = r"(?: (?P<against>against [\w' -]{1,40}?))?"
_HALF = r"half(?: as much damage| as much| damage| the damage| that damage| that)?"
_SUCCESS = r"(?:a successful (?:one|save|saving throw)|(?:a )?success|a save)"
_FAILURE = r"(?:a failed (?:save|saving throw)|(?:a )?fail(?:ure)?)"
# ", or half as much on a success", ", half on a save" or " (half on a success)"
_OR_HALF = rf"(?:[,;]? (?:(?:or|and) )?| \((?:or )?)(?:taking )?(?P<half>{_HALF}) on {_SUCCESS}\)?"
_SENTENCES = tuple(
    regex(pattern, re.I)
    for pattern in (
        # "It must make a DC 13 Dexterity save, taking 7 (2d6) fire damage on a failure, or half on a success"
        rf"{_MUST}{_AGAINST},? (?P<fails>taking .+?) on {_FAILURE}{_OR_HALF}",
        # "It must make a DC 13 Dex save or take 2d6 fire damage, half on a success"
        rf"{_MUST}{_AGAINST},?(?: or)? (?P<fails>tak(?:e|ing) [^,;]+? damage){_OR_HALF}",
        # "It must succeed on a DC 13 Strength saving throw or be knocked prone"
        rf"{_MUST}{_AGAINST},? or (?P<fails>.+)",
        # "It must make a DC 13 Wisdom saving throw", with the failure in the next sentence
        rf"{_MUST}{_AGAINST}",
        # "It takes 7 (2d6) fire damage, or half damage with a successful DC 13 Dexterity save"
        rf"(?P<who>.+?) (?P<fails>takes? .+?), or (?P<half>{_HALF}) with a successful {_THROW}",
        # "It takes 2d6 fire damage (DC 13 Dex save for half)"
        rf"(?P<who>.+?) (?P<fails>takes? [^,;]+? damage)(?:[,;] | \(){_THROW} for (?P<half>{_HALF})\)?",
        # "Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone"
        rf"(?P<save>{SAVE}) Saving Throw: DC (?P<dc>[0-9]{{1,3}})(?:, (?P<targets>.+))?",
        # "Sting-injury; save Fort DC 14; frequency 1/round for 6 rounds; effect 1d2 Str; cure 1 save"
        rf"(?P<vector>[^;]+)[;,] save (?P<save>{SAVE}) DC (?P<dc>[0-9]{{1,3}})[;,] (?P<course>.+)",
    )
)
# "Failure: 7 (2d6) Fire damage", or "On a failed save, the creature is pushed"
_FAILS = regex(rf"(?:Failure:|On {_FAILURE},?|A creature that fails(?: the save)?) (?P<fails>.+)", re.I)
# "take ", "the target takes " or nothing, before the damage
_TAKES = regex(rf"(?:(?:{VICTIM} )?(?:takes?|taking) )?", re.I)
_GOES_ON = regex(r"$|[,;] | [a-z(]")
# "The target", or "If the target is a creature, it"
_THE_TARGET = regex(
    r"(?:if (?:the target|it) is (?:a creature|(?P<only>[^,]{1,70})), )?"
    r"(?:the target|the creature|a target creature|it)",
    re.I,
)
_EVERYONE = r"(?:(?:each|any|every) (?:creature|target)|(?:all )?(?:creatures|targets))"
# "Each creature in that line"
_ALL_IN_IT = regex(rf"{_EVERYONE} (?:in|within) (?:that|the|this) (?:area|line|cone)", re.I)
# "each creature in a 60-foot Cone"
_ALL_IN_AREA = regex(rf"{_EVERYONE} in an? {AREA}", re.I)
# "Each creature within 10 ft. of the dragon", or "one creature the hag can see within 30 feet"
_WITHIN = regex(
    rf"(?:{_EVERYONE}|(?P<one>one creature))(?P<chosen> of (?:{SELF}'s|its) choice)?(?P<seen> {IT} can see)?"
    rf"(?: that is)? within (?P<feet>{NUMBER}){FEET}(?: of {IT})?(?P<aware> and aware of {IT})?",
    re.I,
)
# "The dragon exhales fire in a 60-foot cone"
_EXHALES = regex(rf"{IT} (?P<does>(?:exhales|breathes|spits) (?P<what>[\w ,-]{{1,60}}?)) in an? {AREA}", re.I)
# "If the target is a Humanoid, it is subjected to the following effect"
_SUBJECTED = regex(r"If the target is (?P<only>[^,]{1,70}), it is subjected to the following effect")
# "60-foot cone" or "within 30 feet"
_DISTANCE = regex(rf"\b{AREA}|\bwithin (?P<feet>{NUMBER}){FEET}", re.I)
# "DC 15 Wisdom saving throw", "Wisdom Saving Throw: DC 15" or "Will save (DC 15"
_ANY_SAVE = regex(
    rf"\b{_THROW}|\b(?P<save_first>{SAVE}) (?:saving throw|save):? \(?DC (?P<dc_last>[0-9]{{1,3}})\b", re.I
)
# "the kraken must succeed on a ", before a save that is the creature's own
_OWN_SAVE = regex(
    rf"(?:(?:^|, ){SELF}|^(?:if|when|whenever) {SELF} [^,]*+, it) "
    r"(?:must |can |may )?(?:succeeds? (?:on|at)|makes?|attempts?) (?:an? )?$",
    re.I,
)
# " at the end of that turn or regurgitate", after the save of one that has swallowed a creature
_LETS_GO = regex(r"(?: at the end of \w+ turn)? or (?:regurgitate|expel|disgorge|spit out)\b")
_SOMEONE_ELSE = regex(r"\b(?:creature|target|foe|opponent)\b.*, it ")
# "frequency 1/round for 6 rounds; effect 1d2 Str; cure 1 save"
_COURSE = regex(
    r"(?P<before>(?:onset [^;]+; )?)frequency (?P<often>[^;]+); effect (?P<effect>[^;]+)(?P<after>.*)"
)
_LONGEST_OUTCOME = 120


@dataclass(frozen=True)
class _Who:
    """Who must save, as a row has it. `sentence` is for words that the row cannot carry."""

    reach: str = ""
    notes: tuple[str, ...] = ()
    sentence: str = ""
    when: str = ""


def read_save(draft: Draft, name: str, known: Sequence[AreaEffect]) -> bool:
    """Carries a save and its failure, if they come next in a stock form and agree with what is `known`.

    `known` has the effects that the charts count.
    """
    start = draft.position
    area = draft.sentence_is(_EXHALES)
    subjected = draft.sentence_is(_SUBJECTED)
    if area or subjected:
        draft.move_to(draft.sentence_end + 1)
    found = next(filter(None, map(draft.sentence_is, _SENTENCES)), None)
    row = _row(draft, name, found, known) if found else None
    end = draft.sentence_end + 1
    draft.position = start
    if not (found and row) or (area and not _ALL_IN_IT.fullmatch(found.groupdict().get("who") or "")):
        return False

    who = _Who(area_text(area)) if area else _who(draft, found)
    if subjected:
        who = replace(who, notes=(f"only if {draft.typed(subjected, 'only')}", *who.notes))
    sentences = [who.sentence] if who.sentence else []
    if area and not _goes_without_saying(area["what"], row):
        sentences.append(f"{draft.typed(area, 'does')}.")
    reach = who.reach or _only_distance(draft, found.end())
    _tell_of_save(draft, is_sure=bool(who.when))
    draft.start(replace(row, when=who.when, reach=row.reach or reach, notes=(*row.notes, *who.notes)))
    draft.kept += map(capitalized, sentences)
    draft.carry_to(end)
    return True


def note_saves(draft: Draft, name: str, known: Sequence[AreaEffect]) -> None:
    """Adds a row for each new save of the next sentence. It carries nothing, as the sentence is kept."""
    start, end = draft.position, draft.sentence_end
    for found in _ANY_SAVE.finditer(draft.masked, start, end):
        dc = int(found["dc"] or found["dc_last"])
        key = save_key(found["save"] or found["save_first"])
        if not _is_new_save(draft, dc, key):
            continue
        effect = _known_effect(known, dc, key)
        is_own = _is_own_save(draft.masked[start : found.start()]) or _LETS_GO.match(draft.text, found.end())
        if (effect and effect.damage) or not is_own:
            add_summary(draft, name, effect or AreaEffect(name, (), dc, key))
        elif effect:
            draft.own_saves.append(effect)


def add_summary(draft: Draft, name: str, effect: AreaEffect) -> None:
    """Starts a row that only names what the text tells in full."""
    outcome = failure_summary(draft.text, effect, draft.speaker)
    reach = _only_distance(draft, draft.sentence_end)
    if not draft.at_end:
        _tell_of_save(draft, is_sure=False)
    draft.start(ShortRow(name, effect, reach=reach, outcome=outcome))
    draft.is_row_open = False


def _is_new_save(draft: Draft, dc: int, key: str) -> bool:
    """Whether it is a save of the creature's game, and has no row yet."""
    rolls = [row.roll for row in draft.rows if isinstance(row.roll, AreaEffect)]
    return key in draft.speaker.saves and all((roll.dc, roll.save) != (dc, key) for roll in rolls)


def _is_own_save(before: str) -> bool:
    return bool(_OWN_SAVE.search(before)) and not _SOMEONE_ELSE.search(before)


def _known_effect(known: Sequence[AreaEffect], dc: int, key: str) -> AreaEffect | None:
    return next((effect for effect in known if (effect.dc, effect.save) == (dc, key)), None)


def _row(draft: Draft, name: str, found: re.Match[str], known: Sequence[AreaEffect]) -> ShortRow | None:
    """The row but for who saves. The draft is left in the last sentence that it would carry."""
    groups = found.groupdict()
    dc, key = int(found["dc"]), save_key(found["save"])
    who = groups.get("who") or ""
    if not _is_new_save(draft, dc, key) or _is_own_save(f"{who} makes ") or _ANY_SAVE.search(who):
        return None
    effect = _known_effect(known, dc, key) or AreaEffect(name, (), dc, key)
    if groups.get("course"):
        return _affliction(draft, name, effect, found)
    failure: re.Match[str] | None = found
    if not groups.get("fails"):
        draft.move_to(draft.sentence_end + 1)
        failure = draft.sentence_is(_FAILS)
    if not failure:
        return None
    fails = draft.typed(failure, "fails")
    if _ANY_SAVE.search(fails):
        return None

    takes = _TAKES.match(fails)
    start = takes.end() if takes else 0
    if not effect.damage:
        damage = tuple(part for part, _ in damage_at(fails, start))
        effect = replace(effect, damage=damage, half_on_save=bool(damage and groups.get("half")))
    end = end_of_damage(fails, start, effect.damage) if effect.damage else 0
    if end is None or len(fails) - end > _LONGEST_OUTCOME or (end and not _GOES_ON.match(fails, end)):
        return None
    if groups.get("half") and not (effect.half_on_save and end == len(fails)):
        return None
    row = ShortRow(name, effect, outcome=shortened(fails[end:]))
    if groups.get("against"):
        against = draft.typed(found, "against")
        row = replace(row, notes=(against.replace(" this ", " "),))
    return row


def _affliction(draft: Draft, name: str, effect: AreaEffect, found: re.Match[str]) -> ShortRow | None:
    if effect.damage:
        return None
    course = draft.typed(found, "course")
    if parts := _COURSE.fullmatch(course):
        course = f"{parts['effect']}; {parts['before']}{parts['often']}{parts['after']}"
    return ShortRow(name, effect, reach=draft.typed(found, "vector"), outcome=course)


def _who(draft: Draft, found: re.Match[str]) -> _Who:
    groups = found.groupdict()
    group = "who" if groups.get("who") else "targets"
    # After other words, "it" may mean only those whom they tell of.
    is_next = not (draft.kept or draft.save)
    when = _ON_A_HIT if draft.row and is_next else ""
    if not groups.get(group):
        return _Who(when=when)
    start, end = found.span(group)
    if (target := _THE_TARGET.fullmatch(draft.masked, start, end)) and is_next:
        only = draft.typed(target, "only")
        return _Who(notes=(f"only if {only}",) if only else (), when=when)
    if area := _ALL_IN_AREA.fullmatch(draft.masked, start, end):
        return _Who(area_text(area))
    if near := _WITHIN.fullmatch(draft.masked, start, end):
        limits = {"chosen": "those it chooses", "aware": "if aware of it"}
        notes = ", ".join(words for key, words in limits.items() if near[key])
        how_many = "one" if near["one"] else "all"
        reach = f"{how_many} {'it sees in' if near['seen'] else 'within'} {near['feet']} ft."
        return _Who(reach, (notes,) if notes else ())
    words = draft.typed(found, group)
    if group == "targets":
        return _Who(sentence=f"Targets {words}.")
    comma = "," if draft.text.startswith(",", end) else ""
    return _Who(sentence=f"{words}{comma} must save.")


def _goes_without_saying(what: str, row: ShortRow) -> bool:
    """Whether the "fire" of "exhales fire" is in the row already."""
    types = [part.type for part in row.roll.damage]
    return all(word in (*types, *row.name.lower().split()) for word in what.lower().split())


def _tell_of_save(draft: Draft, *, is_sure: bool) -> None:
    """An attack's row points to the save, which is in another band."""
    row = draft.row
    if not (row and isinstance(row.roll, Attack)):
        return
    if is_sure and row.roll.damage and not row.outcome:
        draft.change(replace(row, outcome=", and a save"))
    else:
        draft.change(replace(row, notes=(*row.notes, "then a save" if is_sure else "may force a save")))


def _only_distance(draft: Draft, end: int) -> str:
    """The area or the range that the text gives before `end`, if it gives just one."""
    if draft.row:
        return ""
    texts = set()
    for found in _DISTANCE.finditer(draft.masked, 0, end):
        texts.add(f"within {found['feet']} ft." if found["feet"] else area_text(found))
    return texts.pop() if len(texts) == 1 else ""
