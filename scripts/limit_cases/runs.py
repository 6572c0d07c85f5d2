"""Small files that ask for much work, by repeating a long entry or by crossing two limits."""

from limit_cases.case import CARDS, CHECK, SHEET, Case, Files, Table, fight, game, imp, party

_TALE = [{"name": "Tale", "text": "The imp waits by the weir and counts the boats. " * 2_000}]
_PNG = (*CARDS, "--format", "png")


def _imps(size: int) -> list[Table]:
    return [imp(number, f"2d6+{number % 20}") for number in range(size)]


def _heirs(size: int) -> Files:
    heirs = [{"name": f"Heir {number}", "extends": "Imp 0"} for number in range(size)]
    return game(creature=[imp(trait=_TALE), *heirs])


def _encounters(size: int, heroes: int = 4, **keys: object) -> Files:
    fights = [{"name": f"Brawl {n}", "creatures": {"Imp 0": 1 + n % 8}} for n in range(size)]
    return game(creature=[imp(0, "2d6+3", **keys)], pc=party(heroes), encounter=fights)


def _screen(panels: list[list[str]], creatures: list[Table], copies: int = 1) -> Files:
    return game(creature=creatures, screen=[{"name": "Wall", "panels": panels, "count": copies}])


def _full_panel(size: int) -> Files:
    return _screen([[f"Imp {number}" for number in range(size)]], _imps(size))


def _table(size: int) -> Files:
    return game(table=[{"name": "Luck", "roll": "none", "rows": [f"R{number}" for number in range(size)]}])


def _crowd(size: int, heroes: int) -> Files:
    members = [member | {"ac": 12 + number % 12} for number, member in enumerate(party(heroes))]
    return fight("5e", _imps(size), 1, members)


def _casters(size: int) -> Files:
    """Each name of a spell is looked for in each caster's text."""
    spells = [{"name": f"hex {number}", "level": 1, "text": "It stings."} for number in range(size)]
    trait = [{"name": "Spellcasting", "text": "It is a spellcaster (spell save DC 15).\n- At will: hex 1"}]
    return game(creature=[imp(number, trait=trait) for number in range(size)], spell=spells)


def _long_notes(size: int) -> Files:
    heirs = [{"name": f"Heir {number}", "extends": "Tale"} for number in range(size)]
    return game(note=[*_TALE, *heirs])


CASES = (
    Case("Work of a run, as long notes", 869, _long_notes, CHECK, "too large a run"),
    Case("Far too many heirs", 19_000, _heirs, CARDS),
    Case("Far too many encounters", 19_000, lambda n: _encounters(n, 200), SHEET),
    Case(
        "Far too many screens",
        19_000,
        lambda n: game(screen=[{"name": f"Wall {i}"} for i in range(n)]),
        SHEET,
    ),
    Case("Kinds in one encounter", 100, lambda n: _crowd(n, 4), SHEET),
    Case("Characters in a party", 200, lambda n: _crowd(3, n), SHEET),
    Case("Kinds and characters", 30, lambda n: _crowd(n, n), SHEET),
    Case("Entries on one panel", 1_000, _full_panel, SHEET),
    Case("Rows of a table", 7_000, _table, CARDS),
    Case("Encounters with forecasts, checked", 100, _encounters, CHECK),
    Case("Encounters with forecasts", 20, _encounters, SHEET),
    Case("Casters and spells", 1_000, _casters, CHECK),
    Case("Copies as PNG", 20_000, lambda n: game(creature=[imp(count=n)]), _PNG),
    Case(
        "Copies for Tabletop Simulator",
        20_000,
        lambda n: game(creature=[imp(count=n)]),
        (*CARDS, "--format", "tts"),
    ),
    Case("Copies of a long entry", 20_000, lambda n: game(creature=[imp(count=n, trait=_TALE)]), CARDS),
    Case("Copies of a screen", 1_000, lambda n: _screen([["Imp 0"]], [imp()], n), SHEET),
    Case("Cards at 1,200 dpi", 20, lambda n: game(creature=_imps(n)), (*_PNG, "--dpi", "1200")),
    Case("Heirs of a long entry", 10, _heirs, CARDS),
    Case("Encounters with a long creature", 3, lambda n: _encounters(n, trait=_TALE), SHEET),
    Case("Panels with a long creature", 3, lambda n: _screen([["Imp 0"]] * n, [imp(trait=_TALE)]), SHEET),
)
