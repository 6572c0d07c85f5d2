"""Changes to the keys that both games write alike: AC, hit points, saves, attack tables and DCs."""

import re
from collections.abc import Iterable, Iterator

from sheetgen.dice.budget import DiceError
from sheetgen.dice.notation import parse_damage
from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.variants.rewriter import Rewriter
from sheetgen.systems.d20.vocabulary import LINE_KINDS, PROSE_KINDS
from sheetgen.systems.prose.text import NormalizedText
from sheetgen.systems.rewriting.arithmetic import shifted_dice
from sheetgen.systems.spans import Span

# The 15 of "12 (15 with mage armor)", but not the bonuses of "(+2 Dex, -1 size)", nor "10 ft." or "1d4"
_OTHER_AC = regex(
    r"(?<![\w+/.-])(?<![+-] )(?<!level )(?<!cl )(?<!dr )(?<!dc )[0-9]{1,2}"
    r"(?![\w/%]|[ -]?(?:ft|feet|foot|hp|hit point|round|minute|hour))",
    re.I,
)
# The "+6" of "+4 (+6 vs. fear)"
_BONUS_IN_NOTE = regex(r"(?<![\w+-])[+-][0-9]{1,2}(?![\w/%])")
# The 15 of "DC 15", "DC15", "DC: 15" or "the save DC is 15".
# A "DC of 5 + the damage taken" is for its own save.
_DC = regex(
    r"\bDC(?: is| of|:| =|(?: is)? equals?(?: to)?)? ?([0-9]{1,2})"
    r"(?![0-9]|d[0-9]|/[0-9]| ?(?:\+|plus) (?:the )?damage taken)",
    re.I,
)
# The "1d8+4" of "1d8+4/19-20" or "1d8+4 x3"; or the "(2d6/2)" of "(2d6/2)/x3"
_BEFORE_CRITICAL = regex(r"(?:.*\))?[^/xX×]*")


def rules_texts(entry: D20Creature) -> Iterator[tuple[str, KeyPath, str]]:
    """Every text of a stat block that may hold rules: the name to call it by, its key, and the text."""
    yield "special attacks", ("special_attacks",), entry.special_attacks
    for label, text in entry.stats.items():
        yield label, ("stats", label), text
    for kind in LINE_KINDS:
        for number, line in enumerate(entry.lines_of(kind)):
            yield kind.value, (kind.value, number), line
    lists = {"trait": entry.trait, **{kind.value: entry.actions_of(kind) for kind in PROSE_KINDS}}
    for key, features in lists.items():
        for number, feature in enumerate(features):
            name = feature.name.partition("(")[0].strip(" .:*") or key.replace("_", " ")
            yield name, (key, number, "name"), feature.name
            yield name, (key, number, "text"), feature.text
    for number, table in enumerate(entry.attack):
        for position, text in enumerate(table.plus or ()):
            yield table.name, ("attack", number, "plus", position), text


def shift_ac(rewriter: Rewriter, amount: int) -> None:
    """Adds to AC, to touch and flat-footed AC, and to each alternative, as in "12 (15 with mage armor)"."""
    armor = rewriter.monster.armor
    if not amount:
        return
    if armor.ac_span is None:
        rewriter.leave("AC", ("ac",))
        return
    for span in (armor.ac_span, armor.touch_span, armor.flat_footed_span):
        if span:
            rewriter.add(span, amount, least=0)
    value = NormalizedText.of_value(("ac",), rewriter.entry.ac)
    for found in _OTHER_AC.finditer(value.text):
        # A small number is a bonus that has lost its sign: "(2 natural)".
        if 2 * int(found[0]) > (armor.ac or 0):
            rewriter.add(value.span(*found.span()), amount, least=0)


def shift_hit_points(rewriter: Rewriter, amount: int) -> None:
    """Adds to hit points, down to 1, and as much to their dice, so that the two still agree."""
    hit_points = rewriter.monster.hit_points
    if hit_points.value is None:
        rewriter.leave("hp", ("hp",))
        return
    amount = max(amount, 1 - hit_points.value)
    if not amount:
        return
    if hit_points.span:
        rewriter.add(hit_points.span, amount)
    if hit_points.dice and hit_points.dice_span:
        # Dice that average less than 1 are printed as 1.
        shortfall = max(0, 1 - hit_points.dice.printed_average)
        typed = rewriter.text_of(hit_points.dice_span)
        dice = typed.strip()
        shifted = shifted_dice(dice, amount + shortfall)
        rewriter.replace(hit_points.dice_span, typed.replace(dice, shifted))


def shift_saves(rewriter: Rewriter, amount: int, saves: Iterable[str]) -> None:
    """Adds to the saves with these keys. One that is not typed is worked out from its ability, or named."""
    if not amount:
        return
    for save in saves:
        key = ("saves", save)
        typed = rewriter.monster.saves.get(save)
        bonus = rewriter.monster.save_bonus(save)
        if typed and typed.span and bonus is not None:
            rewriter.replace(typed.span, f"{bonus + amount:+}")
            _shift_totals_in_note(rewriter, key, bonus, amount)
        elif bonus is not None:
            rewriter.set(key, f"{bonus + amount:+}")
        elif not typed:
            rewriter.leave(f"{save.title()} save" if rewriter.monster.saves else "saves", key)


def _shift_totals_in_note(rewriter: Rewriter, key: KeyPath, bonus: int, amount: int) -> None:
    """In "+4 (+6 vs. fear)" the 6 is a total. After a semicolon, or if it is no higher, it is a bonus."""
    value = NormalizedText.of_value(key, rewriter.text_at(key))
    for found in _BONUS_IN_NOTE.finditer(value.text.partition(";")[0]):
        if int(found[0]) > bonus:
            rewriter.add(value.span(*found.span()), amount)


def shift_attack_table(rewriter: Rewriter, number: int, hit: int, damage: int) -> None:
    """Adds to the numbers that an `attack` table gives. A `routine` table only builds on them."""
    table = rewriter.entry.attack[number]
    if table.bonus and hit:
        rewriter.set(("attack", number, "bonus"), tuple(bonus + hit for bonus in table.bonus))
    if table.damage and damage:
        key = ("attack", number, "damage")
        found = _BEFORE_CRITICAL.match(table.damage)
        dice = found[0].rstrip() if found else ""
        least = rewriter.monster.ruleset.least_damage
        shifted = shifted_dice(dice, damage, least=least) + table.damage[len(dice) :]
        if _is_shifted(table.damage, shifted, damage, least):
            rewriter.set(key, shifted)
        else:
            rewriter.leave(f"{table.name} damage", key)


def _is_shifted(typed: str, shifted: str, amount: int, least: int) -> bool:
    """Whether the new damage reads as the old plus the amount. A table may have any arithmetic."""
    try:
        (old, *old_critical), (new, *new_critical) = parse_damage(typed), parse_damage(shifted)
    except DiceError:
        return False
    expected = [bound + amount for bound in old.bounds]
    is_at_least = not old.dice_count and new.lowest == least > expected[0]
    return old_critical == new_critical and (list(new.bounds) == expected or is_at_least)


def dc_spans(key: KeyPath, typed: str) -> list[Span]:
    """Where the number of each DC is in one text."""
    text = NormalizedText.of_prose(key, typed)
    return [text.span(*found.span(1)) for found in _DC.finditer(text.text)]


def shift_dcs(rewriter: Rewriter, amount: int) -> None:
    """Adds to every DC, those of spell lists included."""
    if not amount:
        return
    monster = rewriter.monster
    for effect in (*(effect for effect, _ in monster.effects), *monster.other_saves):
        if effect.dc_span:
            rewriter.add(effect.dc_span, amount, least=1)
    for _, key, typed in rules_texts(rewriter.entry):
        for span in dc_spans(key, typed):
            rewriter.add(span, amount, least=1)
