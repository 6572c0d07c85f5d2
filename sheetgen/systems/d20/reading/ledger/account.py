"""Going through a creature that has been read, and naming whatever its charts do not have."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from sheetgen.problems import Finding, KeyPath
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import AreaEffect, Attack, deals_no_damage
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.marks import Mark, Status
from sheetgen.systems.d20.reading.ledger.abilities import (
    SPECIAL_ATTACK,
    Ability,
    FigureInSentence,
    setting_of,
    whole_ability,
)
from sheetgen.systems.d20.reading.ledger.doubts import doubt_about, doubt_about_opening
from sheetgen.systems.d20.reading.ledger.harmless import (
    TO_AN_OBJECT,
    TO_ITSELF,
    adds_to_attacks,
    is_of_damage,
    why_harmless,
)
from sheetgen.systems.d20.reading.ledger.holdings import Chart, charts_in
from sheetgen.systems.d20.reading.ledger.labels import is_two_handed, label_of, score_drained
from sheetgen.systems.d20.reading.ledger.lexer import FigureKind
from sheetgen.systems.d20.reading.ledger.listing import Uncharted, names_under_charts
from sheetgen.systems.d20.reading.ledger.notes import Notes, new_names
from sheetgen.systems.d20.reading.ledger.references import (
    References,
    adds_to_any_hit,
    is_for_attackers,
    words_of,
)
from sheetgen.systems.d20.reading.ledger.special_names import is_harmless_by_name
from sheetgen.systems.d20.reading.ledger.threats import Speaker, ThreatKind
from sheetgen.systems.d20.reading.ledger.told import threats_in
from sheetgen.systems.d20.reading.ledger.unfigured import HarmFinder, UnfiguredHarm
from sheetgen.systems.d20.reading.ledger.unnumbered import (
    SPELLS,
    casts_a_spell,
    is_read_as_spells,
    is_spell_list,
    is_uncounted_feat,
    takes_feat,
)
from sheetgen.systems.d20.reading.ledger.verdicts import FigureVerdict, Judge
from sheetgen.systems.spans import Span

# In a fight's total, these are named as a whole.
_GROUPS = {
    "legendary_action": "legendary actions",
    "mythic_action": "legendary actions",
    "lair_action": "lair actions",
}
# "as a bonus action"
_NO_ACTION = regex(r"\b(?:bonus|free|swift) action")
_UNREAD = "what could not be read"
# What goes under a chart whose own text tells of it, or under the attacks that a trait mentions
_RIDING = {
    ThreatKind.DAMAGE,
    ThreatKind.BETTER_HITS,
    ThreatKind.ATTACK,
    ThreatKind.BURNING,
    ThreatKind.BLEEDING,
}


def settle(monster: Monster, abilities: Sequence[Ability], multiattacks: Collection[int]) -> Monster:
    """The monster with every figure accounted for. `multiattacks` are the numbers of those actions.

    Its `warnings` must be those of the grammars. This adds to them, to its `marks` and to what its charts
    leave out, and fills `not_charted` and `other_harm`.
    """
    return _Account(monster, abilities, multiattacks).settle()


def may_hurt(name: str, text: str) -> bool:
    """Whether an action has anything that can cost hit points, or casts a spell."""
    ability = whole_ability("action", name, (), text)
    if "spell" in name.lower() or casts_a_spell(ability):
        return True
    for figure in ability.figures:
        setting = setting_of(ability, figure)
        is_idle_bonus = figure.kind is FigureKind.BONUS and not adds_to_attacks(setting)
        if figure.kind is FigureKind.DC or (is_idle_bonus and not setting.after.startswith("to hit")):
            continue
        if not why_harmless(setting, ()):
            return True
    threats = threats_in(ability, Speaker(), lambda _: False)
    return any(threat is not ThreatKind.ADVANTAGE for threat, _ in threats)


def _adds_to_a_round(ability: Ability, threats: set[ThreatKind]) -> bool:
    """An attack that is told of adds to the round only if it costs no action."""
    if threats & _RIDING == {ThreatKind.ATTACK}:
        return ability.source == "bonus_action" or bool(_NO_ACTION.search(ability.words))
    return bool(threats & _RIDING)


class _Account:
    def __init__(self, monster: Monster, abilities: Sequence[Ability], multiattacks: Collection[int]) -> None:
        self._monster = monster
        self._abilities = abilities
        self._judge = Judge(monster, multiattacks)
        self._notes = Notes()
        self._marks: list[Mark] = []
        self._warnings: list[Finding] = []
        self._listing = Uncharted()
        self._finder = HarmFinder(monster, self._judge)
        self._harm: list[str] = []
        self._excused: dict[Mark, Mark] = {}
        self._riders_with_dice: set[tuple[str, ...]] = set()

    def _go_through_abilities(self) -> list[Ability]:
        """Accounts for each ability, and gives those that cast spells."""
        monster = self._monster
        casting = []
        unnamed = []
        for ability in self._abilities:
            if is_spell_list(ability) and not self._judge.holdings.charts_of(ability):
                casting.append(ability)
                self._mark_as_spells(ability, map(ability.span, ability.figures))
                continue
            if casts_a_spell(ability):
                casting.append(ability)
            if is_uncounted_feat(ability, monster):
                self._name_feat(ability)
            elif not (ability.figures and self._go_through(ability)):
                unnamed.append(ability)
        for ability in unnamed:
            if harm := self._finder.harm_in(ability):
                if ThreatKind.SPELL in harm.threats:
                    casting.append(ability)
                self._name_harm(ability, harm)
        return casting

    def settle(self) -> Monster:
        monster = self._monster
        casting = self._go_through_abilities()
        if not all(is_read_as_spells(ability, monster) for ability in casting):
            self._listing.add(SPELLS)
        if casting or monster.spellcasting:
            self._harm.append(SPELLS)
        monster = self._notes.add_to(monster)
        marks = [*monster.marks, *self._marks]
        if self._excused:
            marks = [self._excused.get(mark, mark) for mark in marks]
        if any(mark.status is Status.NAMED for mark in marks):
            marks = self._with_names_shown(marks, names_under_charts(monster))
        self._harm += [group for source, group in _GROUPS.items() if getattr(monster.entry, source)]
        if monster.warnings or self._warnings:
            self._harm.append(_UNREAD)
        return replace(
            monster,
            warnings=(*monster.warnings, *self._warnings),
            marks=tuple(marks),
            not_charted=self._listing.texts(),
            other_harm=new_names(self._harm),
        )

    def _name_harm(self, ability: Ability, harm: UnfiguredHarm) -> None:
        """Lists an ability that may hurt without a figure. It goes under a chart only if it adds to that."""
        if harm.threats == {ThreatKind.SPELL}:
            self._mark_as_spells(ability, harm.spans)
            return
        self._marks += [Mark(span, Status.NAMED, ability.name) for span in harm.spans]
        self._listing.add(ability.name)
        # A sheet has rows for advantage, so that alone does not make a total "at least".
        if harm.threats != {ThreatKind.ADVANTAGE} and not harm.chart:
            self._harm.append(_GROUPS.get(ability.source, ability.name))
        for attack_name, name in harm.under_attacks:
            self._notes.under_attack[attack_name].append(name)
        if harm.chart:
            self._name_in_chart(ability, harm.chart, harm.threats)
        elif _adds_to_a_round(ability, harm.threats) and words_of(ability.name) not in self._charts_by_words:
            for name in self._references.attacks_with(ability, ThreatKind.BETTER_HITS in harm.threats):
                self._notes.under_attack[name].append(ability.name)

    def _name_in_chart(self, ability: Ability, chart: Chart, threats: Collection[ThreatKind]) -> None:
        notes = self._notes.under_attack if isinstance(chart, Attack) else self._notes.under_effect
        for threat in ThreatKind:
            if threat not in threats:
                continue
            self._listing.add(ability.name, threat.value)
            self._harm.append(_GROUPS.get(ability.source, threat.value))
            if threat in _RIDING:
                notes[chart.name].append(threat.value)

    def _with_names_shown(self, marks: list[Mark], shown: Collection[str]) -> list[Mark]:
        """The marks, such that every name on one is under a chart or in the list of what has no chart."""
        for number, mark in enumerate(marks):
            if (
                mark.status is not Status.NAMED
                or mark.note.casefold() in shown
                or self._listing.has(mark.note)
            ):
                continue
            if deals_no_damage(mark.note) or is_harmless_by_name(mark.note):
                marks[number] = Mark(mark.span, Status.HARMLESS, "it costs no hit points")
                continue
            ability = self._ability_at(mark.span)
            name = ability.name if ability else mark.note
            if ability and self._finder.repeats_a_chart(ability) and not self._listing.has(name):
                marks[number] = Mark(mark.span, Status.HARMLESS, "repeats what is charted")
                continue
            marks[number] = replace(mark, note=name)
            if not self._listing.has(name):
                self._listing.add(name, mark.note if mark.note.casefold() != name.casefold() else "")
                self._harm.append(_GROUPS.get(str(mark.span.key[0]), name))
        return marks

    def _ability_at(self, span: Span) -> Ability | None:
        abilities = self._abilities_by_key.get(span.key, [])
        number = bisect_right(abilities, span.start, key=lambda ability: ability.start)
        return abilities[number - 1] if number else None

    @cached_property
    def _abilities_by_key(self) -> dict[KeyPath, list[Ability]]:
        by_key: dict[KeyPath, list[Ability]] = {}
        for ability in self._abilities:
            by_key.setdefault(ability.key, []).append(ability)
        return by_key

    def _mark_as_spells(self, ability: Ability, spans: Iterable[Span]) -> None:
        status = Status.COUNTED if is_read_as_spells(ability, self._monster) else Status.NAMED
        self._marks += [Mark(span, status, SPELLS) for span in spans]

    def _name_feat(self, feat: Ability) -> None:
        name = feat.name.rstrip("BM")
        self._listing.add(name)
        self._harm.append(name)
        self._marks.append(Mark(Span(feat.key, feat.start, feat.end), Status.NAMED, name))
        for attack, _ in self._monster.attacks:
            if takes_feat(attack, feat):
                self._notes.under_attack[attack.name].append(name)

    def _go_through(self, ability: Ability) -> bool:
        """Marks each figure of the ability. Gives whether the ability is listed for any of them."""
        verdicts = self._judge.verdicts(ability)
        missing = [verdict for verdict in verdicts if verdict.missing]
        doubt = None
        if missing:
            self._name_missing(ability, missing)
            self._name_dice_of_rider(ability, missing)
            doubt = doubt_about(ability, verdicts, self._judge, self._has_a_chart)
        if not doubt and (doubt := doubt_about_opening(ability, self._judge)):
            whole = Span(ability.key, ability.start, ability.end)
            self._marks.append(Mark(whole, Status.UNREAD, doubt.message))
        if doubt:
            self._warnings.append(doubt)

        has_own_note = any(verdict.chart or not verdict.is_new for verdict in missing)
        has_own_note = has_own_note or self._judge.is_multiattack(ability)
        for verdict in verdicts:
            if verdict.status is Status.HARMLESS and self._yields_to_a_grammar(ability, verdict):
                continue
            mark = Mark(ability.span(verdict.figure), verdict.status, verdict.note)
            if verdict.status is Status.NAMED and doubt:
                mark = replace(mark, status=Status.UNREAD, note=doubt.message)
            elif verdict.status is Status.NAMED and not has_own_note:
                mark = replace(mark, note=ability.name)
            self._marks.append(mark)
        return bool(missing) and self._listing.has(ability.name)

    def _yields_to_a_grammar(self, ability: Ability, harmless: FigureVerdict) -> bool:
        """Whether a grammar has named the figure. If it hurts no foe, that name is taken back."""
        holdings = self._judge.holdings
        mark = holdings.mark_at(ability, harmless.figure)
        if not mark or mark.status is not Status.NAMED:
            return False
        is_its_own = mark.note.startswith(f"{harmless.figure.text} ")
        is_its_own = is_its_own and holdings.is_only_use_of_its_name(mark)
        if is_its_own and harmless.chart and harmless.note in (TO_ITSELF, TO_AN_OBJECT):
            self._notes.withdrawn[harmless.chart.name].add(mark.note)
            self._excused[mark] = Mark(mark.span, Status.HARMLESS, harmless.note)
        return True

    def _name_dice_of_rider(self, ability: Ability, missing: Sequence[FigureVerdict]) -> None:
        """Names the damage of a trait such as Rot under each attack that has "plus rot"."""
        words = words_of(ability.name)
        if ability.is_action or words in self._riders_with_dice:
            return
        for verdict in missing:
            setting = verdict.missing
            if not setting or verdict.figure.kind is not FigureKind.DICE or verdict.chart:
                continue
            is_damage = ability.source == SPECIAL_ATTACK or is_of_damage(setting)
            if is_damage and not (score_drained(setting) or is_for_attackers(setting)):
                self._riders_with_dice.add(words)
                for name, rider in self._references.with_rider(ability):
                    self._notes.under_attack[name].append(_rider_label(label_of(setting), rider))
                return

    def _name_missing(self, ability: Ability, missing: Sequence[FigureVerdict]) -> None:
        """Lists the ability as not charted, and names it under each chart that it bears on."""
        is_multiattack = self._judge.is_multiattack(ability)
        riding = []
        for verdict in missing:
            setting = verdict.missing
            if setting is None:
                continue
            if not (verdict.chart and is_two_handed(setting)):
                is_amount = (
                    verdict.figure.kind in (FigureKind.DICE, FigureKind.FLAT)
                    or verdict.chart
                    or is_multiattack
                )
                self._listing.add(ability.name, _amount_of(verdict, setting) if is_amount else "")
                own_name = verdict.note if verdict.chart or is_multiattack else ability.name
                self._harm.append(_GROUPS.get(ability.source, own_name))
            # Of the ability scores, only Constitution bears on hit points.
            if not verdict.is_new or (score_drained(setting) not in ("", "con") and not verdict.chart):
                continue
            chart = verdict.chart or self._chart_described(ability, verdict)
            if isinstance(chart, Attack):
                self._notes.under_attack[chart.name].append(verdict.note)
            elif isinstance(chart, AreaEffect):
                self._notes.under_effect[chart.name].append(verdict.note)
            elif is_multiattack:
                self._notes.under_routine[ability.key[:2]].append(verdict.note)
            elif words_of(ability.name) not in self._charts_by_words or ability.source == "bonus_action":
                riding.append(setting)
        if riding:
            for name in self._references.attacks_with(ability, any(map(adds_to_any_hit, riding))):
                self._notes.under_attack[name].append(ability.name)

    def _chart_described(self, ability: Ability, verdict: FigureVerdict) -> Chart | None:
        """A trait with the name of an attack or an effect tells more of its damage."""
        if ability.is_action or verdict.figure.kind is FigureKind.COUNT:
            return None
        return self._charts_by_words.get(words_of(ability.name))

    @cached_property
    def _has_a_chart(self) -> bool:
        return any(chart.damage for chart in charts_in(self._monster))

    @cached_property
    def _charts_by_words(self) -> dict[tuple[str, ...], Chart]:
        charts: dict[tuple[str, ...], Chart] = {}
        for chart in charts_in(self._monster):
            if chart.damage:
                charts[words_of(chart.name)] = chart
        return charts

    @cached_property
    def _references(self) -> References:
        attacks: list[tuple[Attack, Ability | None]] = []
        for ability in self._abilities:
            for _, chart in self._judge.holdings.charts_of(ability):
                if isinstance(chart, Attack) and chart.damage:
                    attacks.append((chart, ability))
        attacks += [(attack, None) for attack, _ in self._monster.attacks if attack.damage]
        return References(attacks)


def _amount_of(verdict: FigureVerdict, setting: FigureInSentence) -> str:
    """The label of a missing figure. The dice of "1d4 darts" are a count, and would read as damage."""
    if verdict.note.startswith("further "):
        return verdict.note
    return label_of(setting)


def _rider_label(amount: str, rider: str) -> str:
    """Such as "2d6 acid from rot", or just "1d6 cold" for the rider "cold"."""
    if rider.casefold() in amount.casefold():
        return amount
    return f"{amount} from {rider}"
