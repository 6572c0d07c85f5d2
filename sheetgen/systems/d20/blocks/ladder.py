"""A routine's exact chart as a block, and the columns and notes that all exact charts share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sheetgen.blocks import Chart, ChartRow, Note, Section
from sheetgen.dice.exact_chart import FACES
from sheetgen.systems.cinematic.blocks import face_labels
from sheetgen.systems.conventions import least_text, not_included
from sheetgen.systems.d20.analysis.ladder import Ladder, RoundOdds
from sheetgen.systems.d20.analysis.line import RoundChart
from sheetgen.systems.d20.attacks import NamedRoutine, deals_no_damage

_MOST_RIDER_COLUMNS = 2
_LABEL_LETTERS = 4
# So many three-digit faces may make each row take two lines.
_WRAPPING_FACES = 3
_FEWEST_REPEATS_DROPPED = 3


@dataclass(frozen=True)
class ExactLayout:
    """How the rows of one routine are set: which of its riders have a column beside the d20's."""

    routine: NamedRoutine
    rider_columns: Sequence[Sequence[str]]

    @classmethod
    def of(cls, routine: NamedRoutine, rows: Sequence[RoundOdds | RoundChart] = ()) -> "ExactLayout":
        """The usual layout, with a column for each of the first few sets of riders."""
        return cls(routine, _rider_columns(routine, rows))

    def lead_labels(self, first: str) -> tuple[str, ...]:
        """The labels of the columns before the faces."""
        labels = [first, "d20"]
        for riders in self.rider_columns:
            labels.append(_column_label(riders[0]))
        return tuple(labels)

    def row(self, first: str, odds: RoundOdds | RoundChart) -> ChartRow:
        """One row, whose first cell is given."""
        lead = [first, least_text(odds.hit_on)]
        for riders in self.rider_columns:
            lead.append(least_text(odds.riders[riders[0]]))
        return ChartRow(tuple(lead), odds.faces or (0,) * FACES)

    def chart(self, heading: Section, rows: Sequence[ChartRow], notes: Sequence[Note]) -> Chart:
        """A chart of rows that each start with an AC."""
        return Chart(heading, self.lead_labels("AC"), face_labels(FACES), tuple(rows), notes=tuple(notes))

    def notes(self, opening: Sequence[str] = (), touch_ac: int | None = None) -> tuple[Note, ...]:
        """The opening sentences, how to read the chart, and its omissions. `touch_ac` is every row's."""
        sentences = list(opening)
        if self.rider_columns:
            sentences.append(f"{_same_die(self.rider_columns)}.")
        counted = []
        if self.routine.rend:
            counted.append("rend")
        if any(attack.hurts_on_a_miss for attack in self.routine.attacks):
            counted.append("damage on a miss")
        if self.routine.advantage:
            counted.append(self.routine.advantage)
        if counted:
            sentences.append(f"Counts {' and '.join(counted)}.")
        if self.routine.is_partly_touch and touch_ac is not None:
            sentences.append(f"Touch attacks are against touch AC {touch_ac}.")
        if not sentences:
            return self.omissions()
        return (Note(" ".join(sentences)), *self.omissions())

    def omissions(self) -> tuple[Note, ...]:
        """The note of what is left out. A harmless rider is not, if the chart tells when it lands."""
        told: set[str] = set()
        for riders in self.rider_columns or _rider_columns(self.routine):
            told.update(filter(deals_no_damage, riders))
        untold = [rider for rider in self.routine.riders if rider not in told]
        return not_included([*untold, *self.routine.left_out])


def ladder_chart(ladder: Ladder, label: str = "") -> Chart:
    """The exact chart of a card. `label` stands for the routine's name."""
    routine = ladder.routine
    shown = _without_repeats(ladder.rows)
    sentences = []
    if routine.is_all_touch:
        sentences.append("Rows are touch AC.")
    if len(shown) == len(ladder.rows):
        sentences.append("Beyond these ACs, roll each attack.")
    else:
        sentences.append("For a lower AC, read the top row; for a higher one, roll each attack.")

    layout = ExactLayout.of(routine)
    # Columns are equally wide, so one face of three digits leaves a card no room for a rider's.
    if any(map(_three_digit_faces, ladder.rows.values())):
        for riders in layout.rider_columns:
            sentences.append(_thresholds_in_words(riders, ladder.rows))
        layout = ExactLayout(routine, rider_columns=())

    heading = Section("Exact", f"{label or routine.name}: d20 and d12, unmodified")
    rows = [layout.row(str(ac), odds) for ac, odds in shown.items()]
    return layout.chart(heading, rows, layout.notes(sentences, ladder.touch_ac))


def _rider_columns(routine: NamedRoutine, rows: Sequence[RoundOdds | RoundChart] = ()) -> list[list[str]]:
    """The riders of each column. Those that go with the same attacks share one, unless DR parts them."""
    by_carriers: dict[tuple[int | None, ...], list[str]] = {}
    for rider in routine.riders:
        carriers = tuple(rider in attack.riders for attack in routine.attacks)
        thresholds = tuple(odds.riders[rider] for odds in rows)
        by_carriers.setdefault((*carriers, *thresholds), []).append(rider)
    return list(by_carriers.values())[:_MOST_RIDER_COLUMNS]


def _column_label(rider: str) -> str:
    if rider.endswith(" save"):
        return "+DC"  # "save" would read as the roll needed to save.
    word = rider.replace("grapple", "grab").partition(" ")[0]
    if len(word) <= _LABEL_LETTERS:
        return word
    return f"{word[: _LABEL_LETTERS - 1]}."


def _same_die(columns: Sequence[Sequence[str]]) -> str:
    named = "; ".join(map(" and ".join, columns))
    if named.startswith("DC "):
        named = f"a {named}"
    return f"The same d20 tells if a hit brings {named}"


def _thresholds_in_words(riders: Sequence[str], rows: Mapping[int, RoundOdds]) -> str:
    """Such as "The same d20 tells if a hit brings grab: 2+ to AC 31, 3+ to 32."."""
    highest_ac = {odds.riders[riders[0]]: ac for ac, odds in rows.items()}
    steps: list[str] = []
    for least, ac in highest_ac.items():
        if steps:
            steps.append(f"{least}+ to {ac}")
        else:
            steps.append(f"{least}+ to AC {ac}")
    return f"{_same_die([riders])}: {', '.join(steps)}."


def _three_digit_faces(odds: RoundOdds) -> int:
    return sum(face > 99 for face in odds.faces)


def _without_repeats(rows: Mapping[int, RoundOdds]) -> Mapping[int, RoundOdds]:
    """Where rows are tall, only the last of the low ACs that are all hit on a 2 is kept."""
    first = rows[min(rows)]
    alike = []
    for ac, odds in rows.items():
        if not odds.reads_as(first):
            break
        alike.append(ac)
    if _three_digit_faces(first) >= _WRAPPING_FACES and _FEWEST_REPEATS_DROPPED <= len(alike) < len(rows):
        return {ac: odds for ac, odds in rows.items() if ac >= alike[-1]}
    return rows
