"""The page on using the two charts."""

from sheetgen.blocks import Block, Card, Chart, ChartRow, Note, Prose, Section
from sheetgen.dice.exact_chart import FACES
from sheetgen.systems.cinematic.analysis import ExampleCharts, example_charts
from sheetgen.systems.cinematic.blocks.charts import SPREAD_DICE, face_labels, strip
from sheetgen.systems.cinematic.chart import Method
from sheetgen.systems.cinematic.rules import CinematicRules
from sheetgen.systems.context import HouseRules

_EXAMPLE_FACE = 7


def rules_page(house_rules: HouseRules) -> Card:
    """The page that says how to read both charts, and how to make a cinematic one by hand."""
    rules = house_rules.table(CinematicRules)
    method = rules.method(confirmed=True)
    examples = example_charts(method)
    blocks = _choosing()
    blocks += _cinematic(method, examples)
    blocks += _exact(examples)
    blocks += _by_hand(method, rules.confirmed)
    return Card("Using the charts", tuple(blocks), subtitle="A round of attacks in one throw")


def _choosing() -> list[Block]:
    return [
        Section("Which chart"),
        Prose(
            "Fast and fierce. If the one roll hits, every attack lands, so a creature with several attacks "
            "hurts far more than in the usual game. It is fair when both sides use it.",
            "Cinematic.",
        ),
        Prose(
            "As fast, and keeps the game’s own average, with misses and criticals counted. Use it for the "
            "monsters while the players roll as usual.",
            "Exact.",
        ),
    ]


def _cinematic(method: Method, examples: ExampleCharts) -> list[Block]:
    chart = examples.cinematic
    spread = ""
    if method.spread != "none":
        spread = f" Add **{SPREAD_DICE[method.spread]}** to either."
    damage = chart.faces[_EXAMPLE_FACE - 1]
    example = Note(
        f"Two attacks of {examples.attacks.dice}. A hit and a {_EXAMPLE_FACE} deal {damage}.", "Example."
    )
    return [
        Section("The cinematic chart"),
        Prose(
            "1. Throw the attack roll and the chart’s die together: a d12 with criticals, or else a d10.\n"
            "2. One attack roll, at the bonus printed, stands for the whole round.\n"
            "3. On a hit, the number under the die’s face is the round’s damage.\n"
            f"4. Faces 11 and 12 are the criticals, with nothing more to roll to confirm them.{spread}\n"
            "5. Read any further rows, such as BODY or END, from the same face."
        ),
        strip(chart, None, (example,)),
        Prose(
            "Where a card’s chart is headed by d20 rolls, throw only a bare d20. A roll below the first "
            "column misses, and any other gives the damage under it. It holds for one target’s defense.",
            "One roll.",
        ),
    ]


def _exact(examples: ExampleCharts) -> list[Block]:
    rows = []
    for ac, chart in examples.exact_by_ac.items():
        rows.append(ChartRow((str(ac), f"{chart.hit_on}+"), chart.faces))
    ac_label, needed = rows[-1].lead
    example = Note(
        f"The same attacks at +{examples.bonus}, here without criticals. Against AC {ac_label}, "
        f"a d20 of {needed} and a {_EXAMPLE_FACE} deal {rows[-1].faces[_EXAMPLE_FACE - 1]}.",
        "Example.",
    )
    return [
        Section("The exact chart"),
        Prose(
            "1. Find the row: on a sheet, under the target’s name; on a card, by its AC or DCV, where +2 to "
            "hit is the row 2 lower.\n"
            "2. Throw a d20 and a d12 together, and **add nothing** to either.\n"
            "3. If the d20 is below the row’s number, nothing lands.\n"
            "4. Otherwise the d12’s column gives the damage."
        ),
        Chart(None, ("AC", "d20"), face_labels(FACES), tuple(rows), notes=(example,)),
        Prose(
            "Faces 11 and 12 are high rolls, not criticals, and a low face may be 0. A rider such as "
            "“grab on 6+” is read from the same d20. Whatever is named as not included, resolve as usual."
        ),
    ]


def _by_hand(method: Method, confirmed: bool | None) -> list[Block]:
    steps = [
        "Take the barrier, if any, off each attack. Add up the lowest rolls for the **minimum**, the highest "
        "for the **probable maximum**, and the highest criticals for the **absolute maximum**."
    ]
    if method.location > 1:
        step = (
            f"For hit location, multiply the probable maximum by {float(method.probable_location):g} "
            f"and the absolute maximum by {float(method.location):g}."
        )
        if method.drops_criticals:
            step += " Leave the criticals out."
        steps.append(step)
    if method.curve:
        steps.append(
            "Many dice cluster, so bring both ends of both ranges in: by 5% for 2 to 4 dice in an attack, "
            "10% for 5, 15% for 6, 20% for 7, then 2% more a die up to 11, and 1% more a die up to 18."
        )
    rounded = "to the nearest" if method.midpoint == "nearest" else method.midpoint
    steps += [
        "Faces 1 to 10 climb from the minimum to the probable maximum by tenths.",
        "Face 12 is the absolute maximum. Face 11 lies a fraction of the way up to it from the probable "
        f"maximum, rounded {rounded}. The fraction is {_ratio_text(method, confirmed)}.",
    ]
    numbered = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    return [Section("A cinematic chart by hand"), Prose(numbered)]


def _ratio_text(method: Method, confirmed: bool | None) -> str:
    """How face 11's fraction is found. `confirmed` is None where the house rules leave it to the game."""
    if method.ratio is not None:
        return f"**{method.ratio}**"
    if method.drops_criticals or confirmed is False:
        denominator = "the number of attacks, or 2 for one"
    elif confirmed:
        denominator = "twice the number of attacks"
    else:
        denominator = "twice the number of attacks (in 5e, the number of attacks, or 2 for one)"
    if method.location > 1:
        denominator += ", which hit location raises by 1 an attack"
    return f"**{1 + method.second_chances}** over {denominator}"
