"""The rules page, and what a screen needs of it."""

from sheetgen.blocks import Block, Card, Grid, Note, Prose, Section
from sheetgen.systems.context import HouseRules
from sheetgen.systems.pathfinder_2e.model import SecondRules
from sheetgen.systems.pathfinder_2e.symbols import symbol

_DEGREES = Grid(
    None,
    (("Total", "Result", "Strike", "Basic save"),),
    (
        ("DC + 10", "Critical success", "double", "none"),
        ("DC", "Success", "hit", "half"),
        ("Under DC", "Failure", "miss", "full"),
        ("DC − 10", "Critical failure", "miss", "double"),
    ),
    text_columns=(1,),
    notes=(Note("Then a natural 20 is one degree better, and a natural 1 is one worse."),),
)
_STRIKES = (
    Prose(
        "A turn's second attack is at −5, and later ones at −10. With an agile weapon, −4 and −8.",
        "Multiple attack penalty.",
    ),
    Prose(
        "Roll the damage once, and double the total. **Deadly** then adds its dice. **Fatal** changes the "
        "weapon's dice first, and adds one more after. Splash is never doubled.",
        "Critical hits.",
    ),
)
_WARDS = "After doubling or halving: immunity, then add weakness, then take off resistance. "
_BY_TYPE = "Each type of damage meets its highest weakness and its highest resistance."
_ONCE = "By the **2026 errata**, each one that fits applies once to the whole Strike or effect."
_SITUATIONS = Grid(
    Section("When the fight shifts"),
    (("If", "The d20 needed is"),),
    (
        ("Target is off-guard", "2 lower"),
        ("Target of an attack is frightened or sickened", "lower by the value"),
        ("Whoever rolls is frightened or sickened", "higher by the value"),
        ("Target has cover, or raises a shield", "higher by the bonus"),
    ),
    label_columns=0,
    text_columns=(0, 1),
    notes=(
        Note("A critical moves as far. If the d20 needed is a 20, or would pass 1 or 20, go by the total."),
    ),
)


def rules_page(house_rules: HouseRules) -> Card:
    """The rules that the numbers follow, and how to read the cards and charts."""
    topics = rules_topics(house_rules)
    blocks = (
        Section("The rules behind the numbers"),
        *topics["checks"],
        Section("Reading cards and sheets"),
        *topics["charts"],
    )
    return Card("Pathfinder 2e", blocks, "Rules at the table", family="pathfinder-2e")


def rules_topics(house_rules: HouseRules) -> dict[str, list[Block]]:
    """The page's blocks, by the topic of a screen that they open."""
    wards = _ONCE if house_rules.table(SecondRules).has_errata else _BY_TYPE
    return {
        "checks": [_DEGREES, *_STRIKES, Prose(_WARDS + wards, "Weakness and resistance.")],
        "charts": _reading(house_rules),
    }


def _reading(house_rules: HouseRules) -> list[Block]:
    costs = (
        f"{symbol('1')} one, {symbol('2')} two, {symbol('3')} three, "
        f"{symbol('reaction')} a reaction, {symbol('free')} free."
    )
    blocks: list[Block] = [
        Prose(costs, "Actions."),
        Prose(
            "+15/+10/+5 is the bonus for a turn's first, second and third attack. The **bold** figure is a "
            "hit's mean damage, and “crit” is that of a critical hit, with any deadly or fatal dice.",
            "Strikes.",
        ),
        Prose(
            "On a sheet, add nothing to the d20. **6/16** (4/14) under a character hits on 6, and critically "
            "on 16; in brackets, if it is off-guard. A save lists the rolls for each result.",
            "Rolls needed.",
        ),
    ]
    if house_rules.shows("exact"):
        text = (
            "Throw a bare d20 and a d12. If the d20 reaches the number in the target's row, the d12's column "
            "is the damage of all those Strikes, with misses and critical hits counted."
        )
        blocks.append(Prose(text, "One-throw charts."))
    text = "Persistent damage, and whatever is named under a chart. Play those as the stat block says."
    return [*blocks, Prose(text, "Not counted."), _SITUATIONS]
