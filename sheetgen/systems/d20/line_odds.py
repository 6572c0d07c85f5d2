"""The odds of one attack line, with no creature around it: `odds attack`, and `sheetgen.attack_odds`."""

from collections.abc import Sequence

from sheetgen.dice.budget import TooCostlyError
from sheetgen.problems import InputError, Problem, quoted
from sheetgen.systems.d20.analysis.line import LineOdds, analyse_line
from sheetgen.systems.d20.attacks import net_edge
from sheetgen.systems.d20.blocks.line import line_chart
from sheetgen.systems.d20.export import export_line
from sheetgen.systems.d20.odds import Target
from sheetgen.systems.d20.protection import Protection
from sheetgen.systems.d20.reading.defense_warnings import reduction_warnings, ward_warnings
from sheetgen.systems.d20.reading.line import guess_ruleset, read_any
from sheetgen.systems.d20.reading.reductions import read_reductions
from sheetgen.systems.d20.reading.wards import read_wards
from sheetgen.systems.d20.reading.weapon_types import with_weapon_types
from sheetgen.systems.d20.ruleset import FIFTH, FIFTH_WITH_MAX_CRITICALS, RULESETS, Ruleset
from sheetgen.systems.lines import LineAnswer, LineQuestion, OptionError
from sheetgen.systems.prose.passage import Passage


def answer(system: str, question: LineQuestion) -> LineAnswer:
    """The odds of the question's one line in that game, with their charts and their JSON."""
    if len(question.lines) > 1:
        raise InputError("this game takes one line. Put it in quotes, with commas between its attacks.")
    odds = line_odds(
        question.lines[0],
        question.ac,
        system=system,
        dr=question.dr,
        touch_ac=question.touch_ac,
        resistances=question.resistances,
        advantage=question.advantage,
        disadvantage=question.disadvantage,
        criticals=question.criticals,
    )
    charts = tuple(line_chart(odds, routine) for routine in odds.routines)
    return LineAnswer(odds.routines, odds.warnings, charts, export_line(odds))


def line_odds(
    line: str,
    ac: int,
    *,
    system: str | None = None,
    dr: str = "0",
    touch_ac: int | None = None,
    resistances: Sequence[str] = (),
    advantage: bool = False,
    disadvantage: bool = False,
    criticals: str = "double",
) -> LineOdds:
    """The exact damage of a round of each routine in a line, against one target.

    Args:
        line: As a book prints it, such as "bite +9 (1d8+4), 2 claws +9 (1d6+4)", or a 5e action's text.
        ac: The target's AC.
        system: "pathfinder" or "5e". By default it is 5e for that game's wording, and else Pathfinder.
        dr: The target's damage reduction, such as "5" or "5/magic".
        touch_ac: For touch attacks. By default it is the AC.
        resistances: Such as ["fire"], or in Pathfinder ["fire 10"].
        advantage: Every attack roll has advantage.
        disadvantage: Every attack roll has disadvantage. With both, they cancel.
        criticals: "max" for the 5e house rule of that name.

    Raises:
        InputError: If the line has no attack that can be read, if the system or the DR is wrong, or if the
            dice are too many to work out.
    """
    game = _ruleset(system, line)
    ruleset = _with_criticals(game, criticals)
    reductions = read_reductions(dr)
    if reductions.unread and not reductions.defenses:
        raise OptionError("dr", f'must be like 5 or "5/magic", not {quoted(dr)}.')
    if isinstance(resistances, str):
        resistances = [resistances]
    if touch_ac is None:
        touch_ac = ac
    wards = read_wards("resist", resistances, ruleset)
    target = Target(ac, touch_ac, Protection(tuple(reductions.defenses), tuple(wards.defenses)))

    reading = read_any(Passage.of(line), game)
    if not reading.routines:
        if reading.unread:
            raise InputError(*reading.unread)
        raise InputError(f'there is no roll to hit in {quoted(line)}. Write it like "bite +9 (1d8+4)".')
    if ruleset.has_weapon_types:
        reading = reading.with_attacks(with_weapon_types)
    messages = (*reading.unread, *reduction_warnings(dr), *ward_warnings("resist", resistances, ruleset))
    warnings = tuple(Problem(message, severity="warning") for message in messages)
    try:
        routines = analyse_line(reading.routines, target, ruleset, net_edge(advantage, disadvantage))
    except TooCostlyError as error:
        raise InputError(*warnings, str(error)) from None
    return LineOdds(routines, warnings, ac, touch_ac)


def _ruleset(system: str | None, line: str) -> Ruleset:
    if system is None:
        return guess_ruleset(line)
    if system not in RULESETS:
        raise InputError(f"system must be {' or '.join(RULESETS)}, not {quoted(system)}.")
    return RULESETS[system]


def _with_criticals(ruleset: Ruleset, criticals: str) -> Ruleset:
    if criticals == "double":
        return ruleset
    if criticals != "max":
        raise InputError(f'criticals must be "double" or "max", not {quoted(criticals)}.')
    if ruleset is not FIFTH:
        raise InputError('"max" criticals are a house rule of 5e. Give 5e as the system, or leave them out.')
    return FIFTH_WITH_MAX_CRITICALS
