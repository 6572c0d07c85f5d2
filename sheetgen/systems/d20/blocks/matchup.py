"""The one-throw charts of a monster's main routine, with the rows grouped by character."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from sheetgen.blocks import ChartRow, GroupedChart, Note, RowGroup, Section
from sheetgen.dice.exact_chart import FACES
from sheetgen.systems.cinematic.blocks import face_labels
from sheetgen.systems.conventions import DASH, not_included
from sheetgen.systems.d20.analysis.cases import Case, CharacterCases
from sheetgen.systems.d20.analysis.ladder import RoundOdds
from sheetgen.systems.d20.analysis.matchup import Matchup
from sheetgen.systems.d20.attacks import AdvantageDamage, NamedRoutine, deals_no_damage
from sheetgen.systems.d20.blocks.typography import singular
from sheetgen.systems.d20.blocks.wording import comma_list, dice_text, protection_text
from sheetgen.systems.d20.vocabulary import HELPLESS

_SIZES = {2: "two", 3: "three", 4: "four"}
_SHORT_SITUATIONS = {"advantage": "adv.", "disadvantage": "dis.", "flat-footed": "flat"}
_MANEUVERS = ("grab", "trip", "push", "pull")
_MOST_RIDER_COLUMNS = 2
_LABEL_LETTERS = 6
_MOST_ATTACKS_SPELT_OUT = 3


def matchup_charts(
    matchup: Matchup, heading: Section | None = None, *, has_all_rows: bool, is_brief: bool = False
) -> list[GroupedChart]:
    """The lean chart, if one throw can stand for several rolls; or else every row that the matchup has.

    A brief chart has only the plain rows, and those of states that change the damage taken.
    """
    helpless_label = _helpless_label(matchup)
    party = []
    for own in matchup.by_character:
        cases = own.cases
        if not has_all_rows:
            cases = tuple(
                case for case in cases if case.is_lean and (helpless_label or case.state != HELPLESS)
            )
            if is_brief:
                cases = tuple(case for case in cases if _is_basic(case, own))
        if cases:
            party.append(CharacterCases(own.name, cases))
    if not party:
        return []

    rows = [matchup.odds(case.throw) for own in party for case in own.cases]
    if has_all_rows:
        rows += [matchup.odds(row.throw) for row in matchup.by_ac]
    layout = _Layout.of(matchup.routine, rows)
    groups = []
    for own in party:
        labelled = [(_label(case, matchup.routine, helpless_label), case.throw) for case in own.cases]
        groups.append(
            RowGroup(own.name, tuple(layout.row(label, matchup.odds(throw)) for label, throw in labelled))
        )
    charts = [layout.chart(heading, groups, _notes(matchup, party, layout, helpless_label or HELPLESS))]
    if has_all_rows and matchup.by_ac:
        charts.append(_chart_by_ac(matchup, layout))
    return charts


def round_in_words(routine: NamedRoutine) -> str:
    """Such as "halberd, halberd, haft", "bite, 2 claws" or "4 × sword"."""
    names = []
    for attack, times in routine.routine.attacks:
        count = times * len(attack.bonuses)
        if count > 1 and attack.name.endswith("s") and not attack.name.endswith("ss"):
            names.append(f"{count} {attack.name}")
        elif routine.routine.rolls > _MOST_ATTACKS_SPELT_OUT:
            names.append(attack.name_with_count(count))
        else:
            names += [attack.name] * count
    return ", ".join(names).lower()


def _is_basic(case: Case, own: CharacterCases) -> bool:
    if case.situation or case.state == HELPLESS:
        return False
    return case.state is None or case.counted != own.cases[0].counted


def _chart_by_ac(matchup: Matchup, layout: "_Layout") -> GroupedChart:
    rows = tuple(
        layout.row(_ac_label(row.ac, matchup.routine), matchup.odds(row.throw)) for row in matchup.by_ac
    )
    notes = []
    if protected := [own.name for own in matchup.by_character if own.cases[0].counted]:
        notes.append(Note(f"{', '.join(protected)}, whose own rows count more than AC.", "Not for"))
    return layout.chart(Section("By AC", "+2 to hit: read 2 lower"), [RowGroup("Anyone", rows)], notes)


def _helpless_label(matchup: Matchup) -> str:
    """The condition that the helpless rows are for. It is empty if they are of no use."""
    conditions = list(matchup.helpless_by)
    is_ranged = any(attack.ranged for attack in matchup.routine.attacks)
    if is_ranged and matchup.rounds.ruleset.has_advantage and "unconscious" in conditions:
        # One who is unconscious is also prone, which cancels the advantage of an attack from afar.
        conditions.remove("unconscious")
    if len(conditions) > 1:
        return HELPLESS
    return "".join(conditions)


def _label(case: Case, routine: NamedRoutine, helpless_label: str) -> str:
    """Such as "AC 16", "advantage" or "three, adv."."""
    state = case.state or ""
    if case.state == HELPLESS:
        state = helpless_label or HELPLESS
    others = [_SIZES.get(case.throw.attackers, ""), state]
    if case.situation == "other AC" or not (case.situation or any(others)):
        return _ac_label(case.ac, routine)
    situation = case.situation or ""
    if any(others):
        return comma_list([*others, _SHORT_SITUATIONS.get(situation, situation)])
    return situation


def _ac_label(ac: int, routine: NamedRoutine) -> str:
    return f"{'touch' if routine.is_all_touch else 'AC'} {ac}"


@dataclass(frozen=True)
class _Layout:
    """Which of a routine's riders have a column beside the d20's, and which come with any damage."""

    routine: NamedRoutine
    columns: Sequence[Sequence[str]]
    with_any_damage: Sequence[str]

    @classmethod
    def of(cls, routine: NamedRoutine, rows: Sequence[RoundOdds]) -> "_Layout":
        with_any_damage = []
        by_thresholds: dict[tuple[int | None, ...], list[str]] = {}
        for rider in routine.riders:
            carriers = tuple(rider in attack.riders for attack in routine.attacks)
            if all(odds.riders[rider] == odds.hit_on for odds in rows):
                with_any_damage.append(rider)
            else:
                by_thresholds.setdefault((*carriers, *(odds.riders[rider] for odds in rows)), []).append(
                    rider
                )
        return cls(routine, list(by_thresholds.values())[:_MOST_RIDER_COLUMNS], with_any_damage)

    @property
    def untold(self) -> list[str]:
        """The riders for which there was no room."""
        told = {rider for riders in (*self.columns, self.with_any_damage) for rider in riders}
        return [rider for rider in self.routine.riders if rider not in told]

    @property
    def labels(self) -> list[str]:
        """For each column its rider, or else the attack that brings it, if that is short."""
        labels: list[str] = []
        for number, riders in enumerate(self.columns, 1):
            carriers = {attack.name.lower() for attack in self.routine.attacks if riders[0] in attack.riders}
            names = [riders[0].replace("grapple", "grab")] if len(riders) == 1 else []
            if len(carriers) == 1:
                names.append(carriers.pop().rpartition(" ")[2])
            short = [name for name in names if len(name) <= _LABEL_LETTERS and name not in labels]
            labels.append(short[0] if short else "†" * number)
        return labels

    def row(self, label: str, odds: RoundOdds) -> ChartRow:
        thresholds = [odds.hit_on, *(odds.riders[riders[0]] for riders in self.columns)]
        faces = tuple(face or DASH for face in odds.faces or (0,) * FACES)
        return ChartRow((label, *map(_threshold_text, thresholds)), faces)

    def chart(
        self, heading: Section | None, groups: Sequence[RowGroup], notes: Sequence[Note]
    ) -> GroupedChart:
        return GroupedChart(
            heading, ("", "d20", *self.labels), face_labels(FACES), tuple(groups), tuple(notes)
        )


def _threshold_text(least: int | None) -> str:
    if least is None:
        return DASH
    if least == 1:
        return "any"
    return str(least)


def _notes(
    matchup: Matchup, party: Sequence[CharacterCases], layout: _Layout, helpless_label: str
) -> list[Note]:
    """How to read the riders, what the rows count, and what they leave out."""
    routine = matchup.routine
    sentences = []
    if layout.with_any_damage:
        sentences.append(_rider_sentence("d20", layout.with_any_damage, matchup))
    for label, riders in zip(layout.labels, layout.columns, strict=True):
        sentences.append(_rider_sentence(f"“{label}”", riders, matchup))

    cases = [case for own in party for case in own.cases]
    if matchup.rounds.ruleset.has_maneuvers:
        sentences += _rider_and_damage(layout, [matchup.odds(case.throw) for case in cases])
    has_helpless_rows = any(case.state == HELPLESS for case in cases)
    left_out = routine.left_out
    if any(case.throw.target.is_off_guard for case in cases):
        left_out = routine.left_out_with_advantage
        sentences.append(_sneak_attack_sentence(routine, party, helpless_label if has_helpless_rows else ""))
    elif routine.advantage_damage and routine.advantage is None and _has_advantage_rows(cases):
        left_out = routine.left_out_with_advantage
        rows = f"advantage and {helpless_label}" if has_helpless_rows else "advantage"
        names = " and ".join(dict.fromkeys(map(_extra_text, routine.advantage_damage)))
        sentences.append(f"Only the {rows} rows count {names}.")
    notes = [Note(" ".join(sentences))] if sentences else []
    if counted := list(_counted(routine, party)):
        notes.append(Note(f"{'; '.join(counted)}.", "Counted:"))
    return [*notes, *not_included([*layout.untold, *left_out])]


def _rider_and_damage(layout: _Layout, rows: Sequence[RoundOdds]) -> Iterator[str]:
    """What a rider without damage means, and damage without the rider, where the chart has those."""
    with_none: list[str] = []
    left_behind: list[str] = []
    for rider in chain(layout.with_any_damage, *layout.columns):
        for odds in rows:
            least = odds.riders[rider]
            if least and (odds.hit_on is None or least < odds.hit_on or 0 in odds.faces):
                with_none.append(rider)
            if least and odds.hit_on and least > odds.hit_on:
                left_behind.append(rider)
    if left_behind:
        yield f"Under that number, damage but no {' or '.join(dict.fromkeys(left_behind))}."
    if with_none:
        yield f"At the number, {' or '.join(dict.fromkeys(with_none))} even with no damage."


def _has_advantage_rows(cases: Sequence[Case]) -> bool:
    return any(case.throw.edge == "advantage" for case in cases)


def _sneak_attack_sentence(routine: NamedRoutine, party: Sequence[CharacterCases], helpless: str) -> str:
    situations = {case.situation for own in party for case in own.cases}
    rows = [name for name in ("flanking", "flat-footed") if name in situations]
    dice = dice_text(routine.advantage_damage[0].damage.dice)
    text = f"Sneak attack ({dice} a hit) is counted only in these rows: {comma_list([*rows, helpless])}"
    if any(attack.ranged for attack in routine.attacks):
        text += "; it needs a target within 30 ft"
    immune = [own.name for own in party if not any(case.throw.target.is_off_guard for case in own.cases)]
    return f"{text}. Not for {comma_list(immune)}." if immune else f"{text}."


def _extra_text(extra: AdvantageDamage) -> str:
    """A trait's name; or for dice in an attack's own text, such as "the scimitar's extra 1d4"."""
    if str(extra.damage.dice) not in extra.name:
        return extra.name
    dice = dice_text(extra.damage.dice)
    return f"the {extra.attack_names[0].lower()}'s {dice if extra.is_instead else f'extra {dice}'}"


def _rider_sentence(column: str, riders: Sequence[str], matchup: Matchup) -> str:
    """Such as "On the “grab” number or more, a claw hits: roll the grab."."""
    carriers = [attack.name.lower() for attack in matchup.routine.attacks if set(riders) & set(attack.riders)]
    names = " or ".join(dict.fromkeys(map(singular, carriers)))
    article = "an" if names.startswith(tuple("aeiou")) else "a"
    steps = []
    for rider in riders:
        is_maneuver = matchup.rounds.ruleset.has_maneuvers and rider in _MANEUVERS
        steps.append(f"roll the {rider}" if is_maneuver or rider.startswith("DC ") else f"apply {rider}")
    text = f"On the {column} number or more, {article} {names} hits: {' and '.join(steps)}"
    # One grab is as good as two, but each hit has its own save or poison.
    if all(deals_no_damage(rider) and not rider.startswith("DC ") for rider in riders):
        return f"{text}."
    return f"{text}. Each hit brings its own; to count hits, roll singly."


def _counted(routine: NamedRoutine, party: Sequence[CharacterCases]) -> Iterator[str]:
    """What the rows count that their labels do not tell."""
    if routine.rend:
        yield "rend"
    if any(attack.hurts_on_a_miss for attack in routine.attacks):
        yield "damage on a miss"
    if routine.advantage:
        yield f"its own {routine.advantage}"
    for own in party:
        names = [name for case in own.cases if case.state in (None, HELPLESS) for name in case.counted]
        if names:
            yield f"{protection_text(dict.fromkeys(names))} for {own.name}"
