"""What became of each figure of one ability."""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from sheetgen import limits
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.marks import REPEATS, Status
from sheetgen.systems.d20.model import TypedAttack
from sheetgen.systems.d20.reading.ledger.abilities import TRAIT, Ability, FigureInSentence, setting_of
from sheetgen.systems.d20.reading.ledger.harmless import adds_to_attacks, why_harmless
from sheetgen.systems.d20.reading.ledger.holdings import Chart, Holdings, charts_in
from sheetgen.systems.d20.reading.ledger.labels import is_two_handed, label_of, name_among
from sheetgen.systems.d20.reading.ledger.lexer import Figure, FigureKind
from sheetgen.systems.d20.reading.ledger.references import SINGLE_ATTACK, words_of
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.vocabulary import LINE_KINDS
from sheetgen.systems.prose.flat import flatten

TWO_HANDED = "two-handed damage"
_NO_DAMAGE = "no damage goes with it"
_REPEATED = "repeats what is charted"
_NO_HIGHER = "a choice that is no higher than the charted one"
_AMOUNTS = (FigureKind.DICE, FigureKind.FLAT)
_MOST_NAMES_COMPARED = 20
_MOST_FIGURES_JUDGED = 200
_REND = ("rend",)
# "an additional", or "each round"
_MORE_OR_LATER = regex(
    r"\b(?:additional|extra|also|another|again|later|bleed|(?:each|per|next) (?:round|turn))\b"
)
# "or 5 (2d4) piercing damage plus"
_ADDED_TO_A_CHOICE = regex(r"\bor [0-9][^,;]{0,60} (?:plus|and)$")
# "if the swarm has half of its hit points"
_WHEN_WEAKENED = regex(r"\b(?:half|bloodied)\b")
# "on a critical hit" or "while raging"
_AT_TIMES = regex(
    r"\b(?:also|another|again|later|bleed|rounds?|turns?|day|crit\w*|charg\w+|while|(?<!as )if"
    r"|unless|against|sav\w+"
    r"|dc|grappl\w+|can|may|action|addition to|stacks?|top of|when(?! it (?:hits|bites)\b))\b"
)


@dataclass(frozen=True)
class FigureVerdict:
    """What became of a figure. `note` is as in a `Mark`."""

    figure: Figure
    status: Status
    note: str = ""
    missing: FigureInSentence | None = None
    """The figure in its sentence, if it can cost hit points or add to the round and no chart has it."""
    chart: Chart | None = None
    """The attack or effect in whose text a missing or a harmless figure stands."""
    is_new: bool = False
    """Whether it is missing, and no grammar has named it."""
    is_loose_bonus: bool = False
    """Whether it is a bonus that may be one to hit, and that no attack has."""


class Judge:
    """Gives the verdicts on one creature's figures."""

    def __init__(self, monster: Monster, multiattacks: Collection[int]) -> None:
        self.holdings = Holdings(monster)
        self._monster = monster
        self._multiattack_keys = {("action", number, "text") for number in multiattacks}
        self._routine_keys = {(*routine.place.key, "text") for routine in monster.routines}
        self.own_names = set(flatten(monster.name).replace("-", " ").replace(",", " ").split())
        self.traits_in_attacks: set[tuple[str, ...]] = set()
        """The words of the name of each trait, of those judged so far, whose dice an attack has already."""
        self._tables = monster.entry.attack[: limits.ATTACKS]

    @cached_property
    def _charted_dice(self) -> dict[tuple[str, ...], set[str]]:
        return _charted_dice(self._monster)

    def is_multiattack(self, ability: Ability) -> bool:
        """Whether the ability is an action that makes a round of other actions."""
        return ability.key in self._multiattack_keys

    def table_for(self, ability: Ability) -> TypedAttack | None:
        """The attack table that has the name of an action, or of an item in a line."""
        if not (self._tables and (ability.is_action or ability.is_in_a_line)):
            return None
        names = [ability.typed_name, *(chart.name for _, chart in self.holdings.charts_of(ability)[:1])]
        for table in self._tables:
            typed = set(name_words(table.name))
            for name in names:
                words = set(name_words(name))
                if typed == words or (typed < words and name in self._monster.amended_attacks):
                    return table
        return None

    def verdicts(self, ability: Ability) -> list[FigureVerdict]:
        """One for each figure of the ability. Past a limit, figures are named without being judged."""
        charts = self.holdings.charts_of(ability)
        replaced = self._replaced_by_table(ability)
        verdicts = []
        past_the_limit = None
        for number, figure in enumerate(ability.figures):
            if self.holdings.holds(ability, figure):
                verdicts.append(FigureVerdict(figure, Status.COUNTED))
            elif replaced and figure in replaced:
                verdicts.append(FigureVerdict(figure, Status.COUNTED, "an attack table replaces it"))
            elif number < _MOST_FIGURES_JUDGED:
                verdicts.append(self._judge(setting_of(ability, figure), _chart_at(charts, figure)))
            elif past_the_limit:
                verdicts.append(FigureVerdict(figure, past_the_limit.status, past_the_limit.note))
            else:
                past_the_limit = self._name(setting_of(ability, figure), _chart_at(charts, figure))
                verdicts.append(past_the_limit)
        verdicts = _with_companions(verdicts)
        for number, verdict in enumerate(verdicts):
            if verdict.status is Status.HARMLESS and self.holdings.has_a_save_row(ability, verdict.figure):
                verdicts[number] = FigureVerdict(verdict.figure, Status.COUNTED)
        return verdicts

    def _replaced_by_table(self, ability: Ability) -> set[Figure]:
        """The bonuses, the first damage and the rest of its sentence, as far as a table gives them."""
        table = self.table_for(ability)
        if table is None:
            return set()
        amounts = [figure for figure in ability.figures if figure.kind in _AMOUNTS]
        first_damage = amounts[0].start if amounts else ability.end
        replaced: set[Figure] = set()
        if table.bonus:
            replaced.update(
                f for f in ability.figures if f.kind is FigureKind.BONUS and f.start < first_damage
            )
        if table.damage is not None:
            replaced.update(amounts[:1])
        if table.plus is not None:
            sentence_end = ability.text.find(". ", first_damage, ability.end)
            replaced.update(f for f in amounts[1:] if f.start < sentence_end or sentence_end < 0)
        return replaced

    def _judge(self, setting: FigureInSentence, chart: Chart | None) -> FigureVerdict:
        ability, figure = setting.ability, setting.figure
        if figure.kind is FigureKind.COUNT and self._is_in_a_routine(ability, figure):
            return FigureVerdict(figure, Status.COUNTED)
        mark = self.holdings.mark_at(ability, figure)
        if mark and mark.note == REPEATS:
            return FigureVerdict(figure, Status.COUNTED)
        is_enhancement = figure.kind is FigureKind.BONUS and chart and figure.text in chart.name.split()
        if is_enhancement and ability.is_in_a_line and mark and mark.status is Status.COUNTED:
            return FigureVerdict(figure, Status.COUNTED)
        # The "+ 2" of "bite + 2 claws" is a count.
        is_a_count = (
            figure.kind is FigureKind.BONUS and ability.key in self._routine_keys and _is_plain(setting)
        )
        if is_a_count and self.is_multiattack(ability) and mark and mark.status is Status.COUNTED:
            return FigureVerdict(figure, Status.COUNTED)
        reason = why_harmless(setting, self.own_names) or self._why_no_more(setting, chart)
        if reason == _REPEATED and words_of(ability.name) == _REND:
            return FigureVerdict(figure, Status.COUNTED)
        if reason:
            return FigureVerdict(figure, Status.HARMLESS, reason, chart=chart)
        if figure.kind is FigureKind.DC:
            return FigureVerdict(figure, Status.HARMLESS, _NO_DAMAGE)
        is_another_roll = isinstance(chart, Attack) and setting.after.startswith("to hit")
        if figure.kind is FigureKind.BONUS and not (is_another_roll or adds_to_attacks(setting)):
            return FigureVerdict(figure, Status.HARMLESS, _NO_DAMAGE, is_loose_bonus=True)
        return self._name(setting, chart)

    def _is_in_a_routine(self, ability: Ability, figure: Figure) -> bool:
        if not self.is_multiattack(ability):
            return False
        if self._monster.entry.routine:
            return True
        if ability.key not in self._routine_keys:
            return False
        mark = self.holdings.mark_at(ability, figure)
        if mark:
            return mark.status is Status.COUNTED
        return not self.holdings.has_marks(ability)

    def _why_no_more(self, setting: FigureInSentence, chart: Chart | None) -> str:
        """The reason, if a figure is damage but adds nothing to what is charted."""
        ability, figure = setting.ability, setting.figure
        if figure.kind not in _AMOUNTS:
            return ""
        if chart is None:
            words = words_of(ability.name)
            is_charted = figure.text in self._charted_dice.get(words, ())
            # A rend is always "extra" damage.
            if is_charted and (words == _REND or not _MORE_OR_LATER.search(setting.sentence)):
                return _REPEATED
            if ability.source == TRAIT and self._is_in_an_attack(setting):
                self.traits_in_attacks.add(words)
                return _REPEATED
        elif isinstance(chart, Attack) and _is_kept_as_two_handed(figure, chart):
            return f"{TWO_HANDED}, which stays beside its attack"
        elif setting.before.endswith((" or", "(or")) and _is_no_higher(figure, chart):
            mark = self.holdings.mark_at(ability, figure)
            if not (mark and mark.status is Status.NAMED):
                return _NO_HIGHER
        elif _ADDED_TO_A_CHOICE.search(setting.before) and _WHEN_WEAKENED.search(setting.after):
            mark = self.holdings.mark_at(ability, figure)
            if mark and mark.status is Status.HARMLESS:
                return _NO_HIGHER
        return ""

    def _is_in_an_attack(self, setting: FigureInSentence) -> bool:
        """Whether a trait such as Fiery Bite tells of the "plus 1d6 fire" that the bite's line has."""
        for attack, place in self._monster.attacks:
            if place.kind not in LINE_KINDS:
                continue
            for part in attack.damage[1:]:
                if not part.type or str(part.dice) != setting.figure.text:
                    continue
                is_same = setting.after.removeprefix("points of ").startswith(part.type)
                is_its_trait = words_of(attack.name)[-1:] == words_of(setting.ability.name)[-1:]
                if is_same and is_its_trait and not _AT_TIMES.search(setting.ability.words):
                    return True
        return False

    def _name(self, setting: FigureInSentence, chart: Chart | None) -> FigureVerdict:
        ability, figure = setting.ability, setting.figure
        named = FigureVerdict(figure, Status.NAMED, missing=setting, chart=chart)
        mark = self.holdings.mark_at(ability, figure)
        if mark and mark.status is Status.NAMED and mark.note in self.holdings.names:
            return replace(named, note=mark.note)
        label = label_of(setting)
        if chart and is_two_handed(setting):
            label = TWO_HANDED
        if chart and (name := name_among(label, _names_under(chart))):
            return replace(named, note=name)
        if mark and mark.status is Status.UNREAD and self.holdings.is_warned_of(ability):
            return replace(named, status=Status.UNREAD, note=mark.note)
        return replace(named, note=label, is_new=True)


def _is_plain(bonus: FigureInSentence) -> bool:
    """Whether no word says that a signed number is to hit or to damage."""
    return not (adds_to_attacks(bonus) or bonus.after.startswith(("to ", "on ", "bonus")))


def _is_kept_as_two_handed(figure: Figure, attack: Attack) -> bool:
    span = attack.two_handed.dice_span if attack.two_handed else None
    return span is not None and span.start < figure.end and figure.start < span.end


def _chart_at(charts: list[tuple[int, Chart]], figure: Figure) -> Chart | None:
    """The last chart that starts before the figure, or else the first."""
    if not charts:
        return None
    number = bisect_right(charts, figure.start, key=lambda placed: placed[0])
    _, chart = charts[max(0, number - 1)]
    return chart


def _names_under(chart: Chart) -> list[str]:
    names = list(chart.left_out[:_MOST_NAMES_COMPARED])
    if isinstance(chart, Attack):
        names += chart.riders[:_MOST_NAMES_COMPARED]
    return names


def _is_no_higher(figure: Figure, chart: Chart) -> bool:
    """Whether the highest roll of a figure such as "2d6+3" is within that of the chart's first damage."""
    dice, _, added = figure.text.replace("-", "+-").partition("+")
    count, _, sides = dice.partition("d")
    if not chart.damage or len(figure.text) > 12 or not f"{count}{sides}".isdecimal():
        return False
    return int(count or 1) * int(sides or 1) + int(added or 0) <= chart.damage[0].dice.highest


def _charted_dice(monster: Monster) -> dict[tuple[str, ...], set[str]]:
    """The dice of each chart and of the rend, by the words of its name. A trait often says them again."""
    dice: dict[tuple[str, ...], set[str]] = {}
    for chart in charts_in(monster):
        dice.setdefault(words_of(chart.name), set()).update(str(part.dice) for part in chart.damage)
    dice[SINGLE_ATTACK] = {str(part.dice) for attack, _ in monster.attacks for part in attack.damage}
    for routine in monster.routines:
        if routine.rend:
            dice[_REND] = {str(part.dice) for part in routine.rend.damage}
    return dice


def _with_companions(verdicts: list[FigureVerdict]) -> list[FigureVerdict]:
    """The verdicts, in which a DC or a bonus that no chart has shares the fate of the missing damage."""
    missing = [verdict for verdict in verdicts if verdict.missing]
    if not missing:
        return verdicts
    shared = []
    for verdict in verdicts:
        is_companion = verdict.figure.kind is FigureKind.DC or (
            verdict.is_loose_bonus and not missing[0].chart
        )
        if is_companion and verdict.note == _NO_DAMAGE:
            verdict = replace(verdict, status=missing[0].status, note=missing[0].note)
        shared.append(verdict)
    return shared
