"""The characters' columns of a panel: the d20 that each roll needs, and marks for what changes its damage."""

from collections.abc import Sequence
from itertools import zip_longest

from sheetgen.blocks import Cell, RollRow
from sheetgen.systems.conventions import DASH
from sheetgen.systems.d20.analysis.hindrances import AnyRolls
from sheetgen.systems.d20.analysis.maneuvers import NEVER_WORKS, ManeuverRolls
from sheetgen.systems.d20.analysis.single_rolls import AttackRolls, Needs, SaveRolls, StateNeed
from sheetgen.systems.d20.blocks.rows import either
from sheetgen.systems.d20.blocks.wording import comma_list
from sheetgen.systems.d20.combatant import Character
from sheetgen.systems.d20.protection import CRITICAL_HITS
from sheetgen.systems.d20.ruleset import ALWAYS_SAVES

# The marks that need explaining. The tracker's notes say what each character resists.
_MEANINGS = {"ev.": "none on a save, full on a failure", "imp. ev.": "none on a save, half on a failure"}
# How the name of a protection opens, or what it has, and its mark
_PROTECTIONS = {
    "DR ": "DR",
    "half ": "res.",
    " resistance ": "res.",
    "immune to ": "imm.",
    "vulnerable to ": "vuln.",
}


def need_cells(rolls: AnyRolls, party: Sequence[Character], *, with_marks: bool = True) -> tuple[Cell, ...]:
    """A cell for each character: "9", with "/14" for a state, or " ev." for evasion."""
    cells = []
    for position, character in enumerate(party):
        needs = rolls.needs[position]
        text = _needs_text((needs,) if isinstance(needs, int) else needs)
        if isinstance(rolls, SaveRolls) and not is_a_save(rolls):
            text = "hits"
        elif isinstance(rolls, ManeuverRolls) and rolls.by_players and needs is None:
            text = DASH  # Few GMs type their characters' skills, and the row's DC is enough.
        states = "".join(f"/{_needs_text(each.needs)}" for each in _small_states(rolls, position, character))
        marks = "".join(f" {mark}" for mark in _marks(rolls, position) if with_marks)
        cells.append(Cell(text, states + marks, strong=True))
    return tuple(cells)


def state_rows(rolls: AnyRolls, party: Sequence[Character]) -> list[RollRow]:
    """Further rows, for states whose d20s would widen every column: those of iteratives, or of several."""
    states = []
    for position, character in enumerate(party):
        states.append(() if _small_states(rolls, position, character) else rolls.in_states[position])
    rows = []
    for across in zip_longest(*states):
        names = ", ".join(dict.fromkeys(each.state for each in across if each))
        cells = tuple(Cell(_needs_text(each.needs) if each else "") for each in across)
        rows.append(RollRow("", effect=f"*The same: {names}*", needs=cells))
    return rows


def is_a_save(rolls: AnyRolls) -> bool:
    """Whether the players roll it."""
    if isinstance(rolls, SaveRolls):
        return bool(rolls.effect.dc or rolls.effect.save)
    return isinstance(rolls, ManeuverRolls) and rolls.by_players


def legend(band: Sequence[AnyRolls], party: Sequence[Character]) -> list[str]:
    """What the small type of a band means, in a few words for each kind that it has."""
    states = []
    marks = []
    for rolls in band:
        for position, character in enumerate(party):
            states += [each.state for each in _small_states(rolls, position, character)]
            marks += _marks(rolls, position)
    phrases = comma_list([_state_phrase(state) for state in dict.fromkeys(states)])
    texts = [f"after the slash: {phrases}"] if states else []
    meanings = dict(_MEANINGS)
    if party and party[0].ruleset.evasion_halves_a_failure:
        meanings["ev."] = meanings["imp. ev."]
    return texts + [f"{mark}: {meanings[mark]}" for mark in dict.fromkeys(marks) if mark in meanings]


def taken_text(rolls: AnyRolls) -> str:
    """Such as "Brakka raging 16, crit 29". Characters who take the same are named together."""
    if isinstance(rolls, ManeuverRolls):
        return ""
    names: dict[str, list[str]] = {}
    for taken in rolls.taken:
        figures = taken.figures
        text = f"**{either(figures.plain)}**"
        if figures.critical:
            text += f", crit\u00a0{either(figures.critical)}"
        if figures.on_a_save is not None and any(figures.plain):
            text += f", on a save\u00a0{figures.on_a_save}"
        if rolls.casting and rolls.casting.missiles > 1:
            text += " a missile"
        names.setdefault(text, []).append(f"{taken.name}\u00a0{taken.state}".strip())
    return "; ".join(f"{', '.join(each)}\u00a0{text}" for text, each in names.items())


def _state_phrase(state: str) -> str:
    """Such as "with shield" or "while raging"."""
    return f"while {state}" if state.endswith(("ing", "ed")) else f"with {state}"


def _needs_text(needs: Needs) -> str:
    if needs is None:
        return "?"
    words = {ALWAYS_SAVES: "any", NEVER_WORKS: "never"}
    return "/".join(words.get(need, str(need)) for need in needs)


def _small_states(rolls: AnyRolls, position: int, character: Character) -> tuple[StateNeed, ...]:
    """The state whose d20 follows the plain one, if it is the character's only one and has one number."""
    is_iterative = isinstance(rolls, AttackRolls) and len(rolls.attack.bonuses) > 1
    return () if is_iterative or len(character.states) > 1 else rolls.in_states[position]


def _marks(rolls: AnyRolls, position: int) -> list[str]:
    if isinstance(rolls, ManeuverRolls):
        return []
    marks = []
    if isinstance(rolls, SaveRolls) and rolls.evasions[position]:
        marks.append("imp. ev." if rolls.evasions[position] == "improved" else "ev.")
    for name in rolls.protections[position]:
        if not name.endswith(CRITICAL_HITS):
            marks += [mark for words, mark in _PROTECTIONS.items() if words in name]
    return list(dict.fromkeys(marks))
