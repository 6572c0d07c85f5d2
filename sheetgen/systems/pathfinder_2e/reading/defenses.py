"""AC, hit points, Perception, saves, skills, immunities, weaknesses and resistances."""

from collections.abc import Iterator, Sequence

from sheetgen.problems import Finding, KeyPath
from sheetgen.systems.pathfinder_2e.combatant import Defenses, Save, Ward, Wards
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondSaves, SecondStatBlock, SecondState
from sheetgen.systems.pathfinder_2e.reading.words import remastered, take_list, take_until, text_of
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Cursor, run_between

_LARGEST = 99_999
_JOINTS = (",", "or", "and", ", or", ", and")


def read_defenses(block: SecondStatBlock, warnings: list[Finding]) -> Defenses:
    """The numbers of a creature or a character. It adds a warning for each that cannot be read."""
    wards = Wards(
        _immunities(block.immunities),
        _wards(block.weaknesses, ("weaknesses",), warnings),
        _wards(block.resistances, ("resistances",), warnings),
        block.hardness,
    )
    return Defenses(
        _number(block.ac, ("ac",), warnings),
        _number(block.hp, ("hp",), warnings),
        _number(block.perception, ("perception",), warnings),
        _saves(block.saves, (), warnings),
        wards,
        frozenset(block.better_saves if isinstance(block, SecondCharacter) else ()),
    )


def defenses_in(state: SecondState, key: KeyPath, usual: Defenses, warnings: list[Finding]) -> Defenses:
    """A character's whole defenses in a state."""
    weaknesses, resistances = usual.wards.weaknesses, usual.wards.resistances
    if state.weaknesses is not None:
        weaknesses = _wards(state.weaknesses, (*key, "weaknesses"), warnings)
    if state.resistances is not None:
        resistances = _wards(state.resistances, (*key, "resistances"), warnings)
    immunities = usual.wards.immunities if state.immunities is None else _immunities(state.immunities)
    return Defenses(
        usual.ac if state.ac is None else _number(state.ac, (*key, "ac"), warnings),
        usual.hp,
        usual.perception,
        {**usual.saves, **_saves(state.saves, key, warnings)},
        Wards(immunities, weaknesses, resistances, usual.wards.hardness),
        usual.better_saves,
    )


def read_skills(typed: str) -> dict[str, int]:
    """The modifiers of "Athletics +12 (+14 to Climb), Bog Lore +7", by name."""
    skills = {}
    for item in take_list(Cursor(Passage.of(typed)), ",", ";"):
        while not item.at_end:
            end = item.position
            if bonus := item.take_bonus():
                skills[item.text_from(0, end).lower().rstrip(":")] = bonus.value
                break
            item.take_any()
    return skills


def _number(typed: str | None, key: KeyPath, warnings: list[Finding]) -> int | None:
    """The number that a value starts with. Whatever follows is a note."""
    cursor = Cursor(Passage.of(typed or ""))
    if cursor.at_end or text_of(cursor) in ("-", "—"):
        return None
    sign = -1 if cursor.take("+", "-") == "-" else 1
    number = cursor.take_number()
    # "1,200"
    if number and cursor.sees(",") and cursor.peek(1).start == cursor.peek().end:
        thousands = cursor.peek(1)
        if thousands.kind == "number" and len(thousands.text) == len("000"):
            number = number * 1000 + int(thousands.text)
    if number is None or number > _LARGEST:
        message = (
            f'"{key[-1]}" prints as typed, and is in no odds. Start it with a number up to {_LARGEST:,}.'
        )
        warnings.append(Finding(message, key))
        return None
    return sign * number


def _saves(saves: SecondSaves, key: KeyPath, warnings: list[Finding]) -> dict[Save, int]:
    typed: dict[Save, str | None] = {"fort": saves.fortitude, "ref": saves.reflex, "will": saves.will}
    numbers = {save: _number(text, (*key, "saves", save), warnings) for save, text in typed.items()}
    return {save: number for save, number in numbers.items() if number is not None}


def _items(texts: Sequence[str]) -> Iterator[Cursor]:
    """Each item of a list, even if several are typed as one."""
    for text in texts:
        yield from take_list(Cursor(Passage.of(text)), ",", ";")


def _term(words: Cursor) -> str:
    """Such as "area" for "area damage"."""
    term = text_of(words).lower().rstrip(".").removeprefix("to ")
    for ending in (" damage", " effects", " weapons", " attacks", " energy"):
        term = term.removesuffix(ending)
    return remastered(term)


def _immunities(texts: Sequence[str]) -> frozenset[str]:
    """One with an exception keeps its brackets, so that it matches no damage."""
    immunities = set()
    for item in _items(texts):
        name = take_until(item, "(")
        immunities.add(_term(name if item.at_end or item.sees("(see") else item))
    return frozenset(immunities)


def _wards(texts: Sequence[str], key: KeyPath, warnings: list[Finding]) -> tuple[Ward, ...]:
    """One with no number, such as "vampire weaknesses", names an ability, and is only printed."""
    wards = []
    for item in _items(texts):
        head = take_until(item, "(", "except")
        numbers = [place for place, token in enumerate(head.tokens) if token.kind in ("number", "dice")]
        if not numbers:
            continue
        amount = run_between(head, numbers[0]).take_number()
        is_last = numbers == [len(head.tokens) - 1]
        names = take_list(run_between(head, 0, -1) if is_last else run_between(head, 1), "and", "or")
        notes = _notes(item.take_brackets() or run_between(item, item.position))
        if amount is None or not names or notes is None or not (is_last or numbers == [0]):
            message = (
                f'"{text_of(item)}" prints as typed, and is in no odds. Write it like "cold 5" or '
                '"all damage 5 (except force; double vs. non-magical)".'
            )
            warnings.append(Finding(message, key))
        else:
            wards += [Ward(_term(name), amount, *notes) for name in names]
    return tuple(wards)


def _notes(cursor: Cursor) -> tuple[frozenset[str], frozenset[str]] | None:
    """A ward's exceptions, and what it is doubled against. None if its brackets say something else."""
    exceptions: set[str] = set()
    doubled: set[str] = set()
    while not cursor.at_end:
        opening = cursor.take("except", "except for", "except from", "double", "doubled", "see")
        if not opening:
            return None
        cursor.take("resistance")
        cursor.take("vs.", "vs", "against", "versus", "to")
        terms = take_list(take_until(cursor, ";", ", double", ", doubled"), *_JOINTS)
        cursor.take(";", ",")
        if opening != "see":
            (exceptions if opening.startswith("except") else doubled).update(map(_term, terms))
    return frozenset(exceptions), frozenset(doubled)
