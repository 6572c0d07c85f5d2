"""A band of rolls on a card, where there are no characters: a short paragraph for each row."""

from sheetgen.blocks import Prose, RollRow


def row_prose(row: RollRow) -> Prose:
    """Such as "Fire Breath (recharge 5–6) **Dex 21**, 60-ft. cone: **63** (18d6) fire. The rest."."""
    roll = f"**{row.roll}**".replace(" ", "\N{NO-BREAK SPACE}") if row.roll else ""
    aim = ", ".join(filter(None, [roll, row.reach]))
    sentence = ": ".join(filter(None, [aim, row.effect]))
    if sentence and not sentence.rstrip("*").endswith((".", "!", "?")):
        sentence += "."
    uses = f"({row.uses})" if row.uses else ""
    return Prose(" ".join(filter(None, [uses, sentence, row.more])), row.name)
