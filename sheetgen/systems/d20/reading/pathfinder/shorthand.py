"""Short ways to write several attacks: "claw/claw/bite +9/+9/+4 (...)", and "or with Power Attack"."""

from collections.abc import Sequence

from sheetgen.systems.d20.attacks import Routine
from sheetgen.systems.d20.reading.pathfinder.attack import take_roll
from sheetgen.systems.prose.tokens import Cursor, Token, run_between

STYLE_OPENINGS = ("with", "using", "w/")
_STYLES = (
    *("power attack", "deadly aim", "piranha strike", "rapid shot", "manyshot", "vital strike", "rage"),
    *("improved vital strike", "greater vital strike", "arcane strike", "combat expertise", "haste", "pa"),
    *("two hands", "both hands", "smite", "smite evil", "smite good", "flurry of blows", "point-blank shot"),
)


def split_at_slashes(words: Cursor) -> list[Cursor]:
    """The words of each attack, where names, bonuses and damage pair off. Otherwise, the words whole."""
    if words.peek(1).text != "/" and words.peek(2).text != "/":
        return [words]
    scan = run_between(words, 0)
    while scan.peek().kind == "word" or scan.peek().text == "/":
        scan.take_any()
    names = _cut(scan.tokens[: scan.position])
    start = scan.position
    roll = take_roll(scan)
    opening = scan.position
    inside = scan.take_brackets()
    if roll is None or inside is None or roll.times or not scan.at_end:
        return [words]
    end = start + 3 * len(names) - 1
    bonuses = _cut(scan.tokens[start:end])
    damage = _cut(inside.tokens, before="dice")
    if not (len(names) == len(roll.bonuses) == len(bonuses) == len(damage) and all(names)) or end > opening:
        return [words]
    # Extra dice at the end may be those of the last attack, or of all.
    if sum(token.kind == "dice" for token in damage[-1]) != 1:
        return [words]
    attacks = []
    for name, bonus, dealt in zip(names, bonuses, damage, strict=True):
        tokens = [*name, *bonus, *scan.tokens[end : opening + 1], *dealt, scan.tokens[-1]]
        attacks.append(Cursor(words.passage, tokens))
    return attacks


def _cut(tokens: Sequence[Token], before: str = "") -> list[list[Token]]:
    """The runs between slashes. With `before`, only a slash before that kind of token counts."""
    runs: list[list[Token]] = [[]]
    for place, token in enumerate(tokens):
        if token.text == "/" and place + 1 < len(tokens) and before in ("", tokens[place + 1].kind):
            runs.append([])
        else:
            runs[-1].append(token)
    return runs


def take_style(words: Cursor, earlier: Sequence[Routine]) -> str:
    """For "with Power Attack +10 (...)" after a lone weapon, a name such as "axe with Power Attack"."""
    if not words.sees(*STYLE_OPENINGS) or not earlier or len(earlier[0].attacks) != 1:
        return ""
    attack, times = earlier[0].attacks[0]
    words.take(*STYLE_OPENINGS)
    start = words.position
    if times == 1 and not attack.touch and words.take(*_STYLES):
        style = words.text_from(start)
        words.take(":")
        if words.sees("+", "-") and words.peek(2).kind != "word":
            return f"{attack.name.partition(' with ')[0]} with {style}"
    words.position = 0
    return ""
