"""Adding to attack rolls and to damage: on attack lines, among special attacks, and in prose.

What the reader has counted is changed by its spans. Any other roll is changed only where its words are sure,
and is otherwise named.
"""

import re
from collections.abc import Iterator

from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.systems.d20.attacks import AreaEffect, Attack
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.variants.pathfinder.bases import damage_basis, hit_basis, melee_basis
from sheetgen.systems.d20.variants.pathfinder.shift import Basis, Shift
from sheetgen.systems.d20.variants.rewriter import Rewriter
from sheetgen.systems.d20.variants.shared import rules_texts
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES, ENERGY_TYPES
from sheetgen.systems.prose.text import NormalizedText, plain
from sheetgen.systems.rewriting.arithmetic import shifted_dice
from sheetgen.systems.spans import Span

_LINES = ("melee", "ranged")
# Dice within so many characters after the word "damage" may be damage.
_NEAR = 50
# "constrict" or "vicious trample": special attacks whose damage has Strength in it
_BY_STRENGTH = regex(
    r"\b(?:constrict|rend|rake|trample|powerful charge|crush|tail sweep|death roll|gnaw|strangle"
    r"|swallow whole|engulf|whirlwind|vortex|stomp|impale)\b",
    re.I,
)
# "breath weapon" or "b. weapon"
_BREATH = regex(r"\bbreath\b|\bbr?\. weapon", re.I)
# "sneak attack" or "bleed": what only adds to a roll that has already been changed
_RIDER = regex(
    r"\b(?:sneak attack|bleed|burn|heat|smite|favored enem(?:y|ies)|weapon training|mythic power|skirmish"
    r"|studied \w+|poison|disease|challenge|inspire \w+)$",
    re.I,
)
# "2d6+3", but not the "+1" of "2d6+1d6"
_DICE = regex(r"(?<!\w)[0-9]{1,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?![0-9]|d[0-9]))?")
# " rounds" or " points of Con", after dice that cost no hit points
_NOT_HIT_POINTS = regex(
    r" ?(?:points? of )?(?:round|minute|hour|day|week|month|year|f(?:ee|oo)?t|use|time|negative level|level"
    r"|str|strength|dex|dexterity|con|constitution|int|intelligence|wis|wisdom|cha|charisma|ability)s?\b",
    re.I,
)
# " points of fire damage" or " acid", after dice
_DAMAGE_WORDS = regex(
    rf" (?:points? of |hit points of )?(?:(?:[a-z-]+,? ){{0,4}}damage|{'|'.join(DAMAGE_TYPES)})\b", re.I
)
# " acid" or " points of fire damage", after dice
_ENERGY_WORDS = regex(rf" (?:points? of )?(?:{'|'.join(ENERGY_TYPES)})\b", re.I)
# "plus " or "an additional ", before dice that only add to other damage
_ADDED = regex(r"(?:\b(?:plus|additional|extra) |\+ ?)$", re.I)
# "(1d6+2 plus poison or ", before dice that are a part of a rider
_IN_RIDER = regex(r"(?:\bplus\b|\band\b|\+ ?$)(?:[^()]|\([^()]*\))*(?:\([^()]*)?$", re.I)
# "+7", but not that of "1d6+7" or of "+1d6"
_BONUS = r"(?<![\w)])[+-][0-9]{1,2}(?![0-9%]|d[0-9])"
# "+7 ranged touch", or "melee touch attack +7"
_SURE_ROLL = regex(
    rf"(?P<before>{_BONUS}) (?P<reach>melee|ranged)\b(?! (?:weapon|damage))"
    rf"|\b(?P<manner>melee|ranged)(?: touch)?(?: attack)? \(?(?P<after>{_BONUS})",
    re.I,
)
# "bite +7 (1d6", "claws +7, 1d6", "+7 to hit", "an attack bonus of +7" or "CMB +7"
_LIKELY_ROLL = regex(
    rf"{_BONUS}(?=(?:/[+-][0-9]+)*(?:,? \(?[0-9]+d[0-9]| to hit| attack| touch| \())"
    rf"|(?:\b(?:attack|attack bonus|attack roll|touch|CMB|maneuver bonus|maneuver check)"
    rf"(?: of| is| at| with a)? \(?){_BONUS}",
    re.I,
)
# "claws", of "2 claws +7 (1d4+3)"
_ATTACK_NAME = regex(r"\b[^\W\d][^()\[0-9+]*")
# "rake", of "rake (2 claws +7, 1d4+3)"
_ITEM_NAME = regex(r"[^(\[0-9+:]*")


def shift_attacks(rewriter: Rewriter, hit: Shift, damage: Shift) -> None:
    """Adds to every printed attack roll, and once to each hit and effect. Riders stay as they are."""
    if hit or damage:
        _AttackShifter(rewriter, hit, damage).shift_all()


class _AttackShifter:
    def __init__(self, rewriter: Rewriter, hit: Shift, damage: Shift) -> None:
        self._rewriter = rewriter
        self._monster = rewriter.monster
        self._hit = hit
        self._damage = damage
        # By name and dice, so that a trait which repeats them is changed alike.
        self._shifted: dict[tuple[str, str], int] = {}

    def shift_all(self) -> None:
        for action in self._monster.actions:
            for attack in action.attacks:
                self._shift_attack(attack)
        self._shift_special_attacks()
        for action in self._monster.actions:
            for effect in action.effects:
                self._shift_effect(effect)
        for name, key, typed in rules_texts(self._rewriter.entry):
            text = NormalizedText.of_prose(key, typed)
            if key[0] in _LINES:
                self._name_rest_of_line(name, text)
            elif key[0] not in ("special_attacks", "attack"):
                self._shift_prose(name, text)

    def _shift_attack(self, attack: Attack) -> None:
        for span in attack.bonus_spans:
            self._add_to_bonus(span, hit_basis(self._monster, attack))
        if attack.damage and not attack.damage[0].extra and attack.damage[0].dice_span:
            self._add_to_dice(attack.name, attack.damage[0].dice_span, damage_basis(self._monster, attack))

    def _shift_effect(self, effect: AreaEffect) -> None:
        if effect.damage and (span := effect.damage[0].dice_span):
            has_strength = _BY_STRENGTH.search(effect.name) and effect.damage[0].type not in ENERGY_TYPES
            self._add_to_dice(effect.name, span, Basis.STR_OR_CON if has_strength else Basis.OTHER)

    def _shift_special_attacks(self) -> None:
        text = NormalizedText.of_prose(("special_attacks",), self._rewriter.entry.special_attacks)
        counted = [effect.damage[0].dice_span for effect, _ in self._monster.effects if effect.damage]
        for start, end in items_of(text.text):
            found = _ITEM_NAME.match(text.text, start, end)
            name = (found[0].strip() if found else "") or "special attacks"
            if _RIDER.search(name):
                continue
            self._shift_sure_rolls(text, start, end)
            for bonus in re.compile(_BONUS).finditer(text.text, start, end):
                span = text.span(*bonus.span())
                if _BY_STRENGTH.search(name) and _LIKELY_ROLL.match(text.text, bonus.start()):
                    self._add_to_bonus(span, melee_basis(self._monster))
                elif self._hit:
                    self._leave(f"{name} bonus", span)
            self._shift_special_damage(name, text, start, end, counted)

    def _shift_special_damage(
        self, name: str, text: NormalizedText, start: int, end: int, counted: list[Span | None]
    ) -> None:
        """An item's first dice are its damage, and a rend may have several. Others are riders, or named."""
        is_first = True
        for dice in _DICE.finditer(text.text, start, end):
            span = text.span(*dice.span())
            before = text.text[start : dice.start()]
            if _NOT_HIT_POINTS.match(text.text, dice.end()) or (not is_first and _IN_RIDER.search(before)):
                continue
            is_energy = _ENERGY_WORDS.match(text.text, dice.end())
            is_damage = span in counted or _BREATH.search(name) or _DAMAGE_WORDS.match(text.text, dice.end())
            # Only the rules for a name tell whether a modifier is its Strength.
            is_in_doubt = "+" in dice[0] and self._damage.str_or_con != self._damage.other and not is_energy
            if _BY_STRENGTH.search(name) and (is_first or name.lower() == "rend"):
                self._add_to_dice(name, span, Basis.OTHER if is_energy else Basis.STR_OR_CON)
            elif is_first and is_damage and not is_in_doubt and not _ADDED.search(before):
                self._add_to_dice(name, span, Basis.OTHER)
            elif self._may_change(dice[0]):
                self._leave(f"{name} damage" if is_damage else f"{name} dice", span)
            is_first = False

    def _name_rest_of_line(self, line: str, text: NormalizedText) -> None:
        """Names what the reader did not count: an attack that it cannot read, or a second kind of damage."""
        for start, end in items_of(text.text, "[,;]| or | and "):
            found = _ATTACK_NAME.search(text.text, start, end)
            name = found[0].strip() if found else line
            # A bonus before the name is a weapon's enhancement.
            roll = re.compile(_BONUS).search(text.text, found.end() - 1 if found else start, end)
            if roll and self._hit and "(" not in text.text[start : roll.start()]:
                self._leave(f"{name} bonus", text.span(*roll.span()))
            for dice in _DICE.finditer(text.text, start, end):
                before = text.text[start : dice.start()].partition("(")[2]
                if self._may_change(dice[0]) and not _IN_RIDER.search(before):
                    self._leave(f"{name} damage", text.span(*dice.span()))

    def _shift_prose(self, name: str, text: NormalizedText) -> None:
        self._shift_sure_rolls(text, 0, len(text.text))
        if self._hit and not _is_skill_list(text.key):
            for roll in _LIKELY_ROLL.finditer(text.text):
                self._leave(f"{name} attack roll", text.span(*roll.span()))
        for dice in _DICE.finditer(text.text):
            span = text.span(*dice.span())
            before = text.text[max(0, dice.start() - _NEAR) : dice.start()].rpartition(". ")[2]
            if _NOT_HIT_POINTS.match(text.text, dice.end()) or _ADDED.search(before):
                continue
            repeated = self._shifted.get(_likeness(name, dice[0]))
            is_bracketed = before.endswith(("(", ", ")) and text.text.startswith((")", "/"), dice.end())
            is_lost = before.endswith(("lose ", "loses ", "take ", "takes ", "deal ", "deals "))
            is_damage = _DAMAGE_WORDS.match(text.text, dice.end()) or is_lost or "damage" in before
            if repeated is not None:
                self._replace_dice(span, repeated)
            elif (is_damage or is_bracketed) and self._may_change(dice[0]):
                self._leave(f"{name} damage", span)

    def _shift_sure_rolls(self, text: NormalizedText, start: int, end: int) -> None:
        for roll in _SURE_ROLL.finditer(text.text, start, end):
            is_ranged = (roll["reach"] or roll["manner"]).lower() == "ranged"
            span = text.span(*roll.span("before" if roll["before"] else "after"))
            self._add_to_bonus(span, Basis.DEX if is_ranged else melee_basis(self._monster))

    def _may_change(self, dice: str) -> bool:
        """Whether the change may be meant for dice of unknown basis. With no modifier, they have none."""
        has_modifier = "+" in dice or "-" in dice
        return bool(self._damage if has_modifier else self._damage.other)

    def _add_to_bonus(self, span: Span, basis: Basis) -> None:
        self._rewriter.add(span, self._hit.to(basis))

    def _add_to_dice(self, name: str, span: Span, basis: Basis) -> None:
        amount = self._damage.to(basis)
        self._shifted.setdefault(_likeness(name, self._rewriter.text_of(span)), amount)
        self._replace_dice(span, amount)

    def _replace_dice(self, span: Span, amount: int) -> None:
        """Dice that gain nothing are put back as they are, so that they are not named as left."""
        typed = self._rewriter.text_of(span)
        least = self._monster.ruleset.least_damage
        self._rewriter.replace(span, shifted_dice(typed, amount, least=least) if amount else typed)

    def _leave(self, name: str, span: Span) -> None:
        if not self._rewriter.is_edited(span):
            self._rewriter.leave(name, span.key)


def items_of(text: str, separator: str = "[,;]") -> Iterator[tuple[int, int]]:
    """Where each item of a list starts and ends. A comma inside brackets parts none."""
    end = 0
    for item in split_outside_brackets(separator, text):
        start = text.index(item, end)
        end = start + len(item)
        yield start, end


def _is_skill_list(key: KeyPath) -> bool:
    """Whether it is a row of checks, in which "+4 (+8 grapple)" is no attack."""
    labels = ("cmb", "skills", "senses", "perception", "racial modifiers", "grapple", "saves")
    return key[0] == "stats" and str(key[1]).lower() in labels


def _likeness(name: str, dice: str) -> tuple[str, str]:
    return " ".join(name_words(name)), plain(dice).replace(" ", "")
