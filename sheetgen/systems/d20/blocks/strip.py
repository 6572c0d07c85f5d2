"""The strip of figures at the top of a monster's card, and the stats that it leaves to be said."""

import re
from typing import NamedTuple

from sheetgen.blocks import Figures
from sheetgen.numbers import plain, signed
from sheetgen.source.fields import loose_form
from sheetgen.systems.conventions import typed_list
from sheetgen.systems.d20.combatant import AbilityScore, Monster, NotedNumber

Fact = tuple[str, str]

# In characters. A longer note is set under the strip.
_LONGEST_DETAIL = 24
_NO_VALUE = "—"
_DASHES = "-–—"
_BACKGROUND = {"skills", "feats", "languages", "environment", "organization", "treasure", "gear", "xp", "sq"}
_BACKGROUND |= {"baseatk", "baseattack", "racialmodifiers", "pb", "proficiencybonus"}

# "touch 13, " or "flat-footed 19"
_NAMED_AC = r"(?:touch|flat.? ?footed|ff)(?: ac)?:? ?[-–−]?[0-9]{1,3}\b[,;]? ?"
# "touch 13, flat-footed 19 ", or the same in parentheses, at the start of a note
_OTHER_ACS = re.compile(rf"(?:{_NAMED_AC}){{1,2}}|\((?:{_NAMED_AC}){{1,2}}\)", re.I)
# "+2 Dex, +5 natural" or "dex +2, size -1": what an AC is made of
_MAKEUP = re.compile(r"(?:(?:[-+–−][0-9]{1,2} [a-z]+|[a-z]+ [-+–−][0-9]{1,2})(?:, |$))+", re.I)
# "6d10+24" or "4 HD; 2d8+2d10+10"
_HIT_DICE = re.compile(r"(?:[0-9]+ HD; )?[0-9]*d[0-9][-+–− 0-9d]*")
# "10/cold iron", but not several, nor one with a note
_ONE_DR = re.compile(r"([0-9]{1,3}) ?/ ?([^0-9();*]+)")
# "(natural armor)"
_IN_PARENTHESES = re.compile(r"\(([^()]*)\)")


class CardStats(NamedTuple):
    """A monster's stats, each in one place only."""

    strip: list[Figures]
    in_a_fight: list[Fact]
    """What changes a figure of the strip, then its defenses, then its other stats."""
    background: list[Fact]


class _Figure(NamedTuple):
    label: str
    value: str
    detail: str = ""
    aside: str = ""


def card_stats(monster: Monster) -> CardStats:
    """Shares the stats out. Every word that is typed in one is somewhere in the result."""
    return _StatSorter(monster).sort()


class _StatSorter:
    """Makes each figure, and files the words that the figure cannot hold."""

    def __init__(self, monster: Monster) -> None:
        self._monster = monster
        # An aura is among the abilities.
        elsewhere = {form.place.key for form in monster.short_forms}
        stats = monster.entry.stats.items()
        self._stats = {label: text for label, text in stats if ("stats", label) not in elsewhere}
        if monster.entry.xp is not None:
            label = next((label for label in self._stats if loose_form(label) == "xp"), "XP")
            self._stats[label] = f"{monster.entry.xp:,}"
        self._in_a_fight: list[Fact] = []
        self._background: list[Fact] = []
        # Touch AC and its like fill the large row, and leave no room for notes.
        self._is_crowded = monster.ruleset.has_touch_ac

    def sort(self) -> CardStats:
        monster = self._monster
        large = self._armor()
        if monster.ruleset.has_maneuvers:
            large += self._stat("CMD", monster.cmd.number)
        large += self._hit_points()
        large += self._damage_reduction()
        if self._is_crowded:
            small = self._saves(monster.ruleset.saves) + self._initiative()
            small += self._stat("SR", monster.spell_resistance) + self._speeds()
            strip = [_figures(large), _figures(small, big=False)]
            self._file_abilities()
        else:
            large += self._initiative() + self._speeds()
            strip = [_figures(large), _figures(self._abilities(), big=False, caption="Save")]
        self._file_the_rest()
        return CardStats([row for row in strip if row.items], self._in_a_fight, self._background)

    def _noted(self, label: str, value: str, note: str, has_room: bool = False) -> list[_Figure]:
        """A figure with its note: by its label if there is room, or else under the strip."""
        note = _bare(note)
        if has_room and len(note) <= _LONGEST_DETAIL and "*" not in note:
            return [_Figure(label, value, note)]
        if note:
            self._in_a_fight.append((label, note))
        return [_Figure(label, value)]

    def _armor(self) -> list[_Figure]:
        armor = self._monster.armor
        if armor.ac is None:
            return self._unread("AC", self._monster.entry.ac)
        note = armor.note
        others = []
        if found := _OTHER_ACS.match(note):
            named = {"Touch": armor.touch, "Flat": armor.flat_footed}
            others = [_Figure(label, plain(ac)) for label, ac in named.items() if ac is not None]
            if len(others) == len(re.findall("[0-9]+", found[0])):
                note = note[found.end() :]
            else:
                others = []
        if _MAKEUP.fullmatch(_bare(note)):
            self._background.append(("Armor", _bare(note)))
            note = ""
        return self._noted("AC", plain(armor.ac), note, has_room=not others) + others

    def _hit_points(self) -> list[_Figure]:
        hit_points = self._monster.hit_points
        if hit_points.value is None:
            return self._unread("HP", self._monster.entry.hp)
        note = hit_points.note
        if self._is_crowded:
            dice = _IN_PARENTHESES.match(note) or _HIT_DICE.fullmatch(note)
            if dice and _HIT_DICE.fullmatch(_bare(dice[0])):
                self._background.append(("Hit dice", _bare(dice[0])))
                note = note[dice.end() :]
        return self._noted("HP", plain(hit_points.value), note, has_room=not self._is_crowded)

    def _damage_reduction(self) -> list[_Figure]:
        typed = self._monster.entry.dr
        found = _ONE_DR.fullmatch(typed)
        if not found or len(found[2]) > _LONGEST_DETAIL:
            return self._unread("DR", typed)
        if not found[2].strip(_DASHES):
            return [_Figure("DR", f"{found[1]}/–")]
        return [_Figure("DR", found[1], found[2])]

    def _stat(self, label: str, number: NotedNumber) -> list[_Figure]:
        """The figure of a number that is typed among the stats, which then lose it."""
        if number.value is None:
            return []
        if number.span and number.span.key[0] == "stats":
            self._stats.pop(str(number.span.key[1]), None)
        return self._noted(label, plain(number.value), number.note)

    def _bonus(self, label: str, number: NotedNumber) -> list[_Figure]:
        return self._noted(label, _signed(number.value), number.note)

    def _saves(self, keys: tuple[str, ...]) -> list[_Figure]:
        saves = self._monster.saves
        return [figure for key in keys if key in saves for figure in self._bonus(key.title(), saves[key])]

    def _initiative(self) -> list[_Figure]:
        """One that is only the Dexterity modifier is in the strip already."""
        if self._monster.entry.initiative is None:
            return []
        return self._bonus("Init", self._monster.initiative)

    def _speeds(self) -> list[_Figure]:
        speeds = self._monster.speeds
        if not speeds.modes:
            return []
        del self._stats[speeds.label]
        figures = []
        for speed in speeds.modes:
            has_room = not self._is_crowded or speed.note.isalpha()
            figures += self._noted(speed.mode.title() or "Speed", f"{speed.feet}′", speed.note, has_room)
        self._unread(speeds.label, speeds.rest)
        return figures

    def _abilities(self) -> list[_Figure]:
        """Each save over its ability's score, with the modifier beside it where the two differ."""
        monster = self._monster
        figures = []
        for key in monster.ruleset.saves:
            score = monster.abilities.get(key)
            if score is None:
                figures += self._saves((key,))
                continue
            label = key.title()
            self._unread(label, _bare(score.number.note))
            if key in monster.saves:
                self._unread(f"{label} save", _bare(monster.saves[key].note))
            if not score.is_modifier and score.number.value is not None:
                label += f" {score.number.value}"
            save = monster.save_bonus(key)
            aside = "" if save == score.modifier else _signed(score.modifier)
            figures.append(_Figure(label, _signed(save), aside=aside))
        return figures

    def _file_abilities(self) -> None:
        scores = [(key.title(), _score_text(score)) for key, score in self._monster.abilities.items()]
        self._background = scores + self._background

    def _file_the_rest(self) -> None:
        monster = self._monster
        entry = monster.entry
        for key, save in monster.saves.items():
            if key not in monster.ruleset.saves:
                self._unread(f"{key.title()} save", f"{_signed(save.value)} {_bare(save.note)}".strip())
        self._unread("Immune", typed_list(entry.immunities))
        self._unread("Resist", typed_list(entry.resistances))
        self._unread("Vulnerable", typed_list(entry.vulnerabilities))
        for label, text in self._stats.items():
            facts = self._background if loose_form(label) in _BACKGROUND else self._in_a_fight
            facts.append((label, text))

    def _unread(self, label: str, text: str) -> list[_Figure]:
        """No figure: the text, if there is any, is set under the strip."""
        if text:
            self._in_a_fight.append((label, text))
        return []


def _figures(row: list[_Figure], big: bool = True, caption: str = "") -> Figures:
    items = tuple((figure.label, figure.value) for figure in row)
    details = tuple(figure.detail for figure in row)
    return Figures(items, big, details, tuple(figure.aside for figure in row), caption)


def _bare(note: str) -> str:
    """Without the parentheses around all of it. A dash that stands for no number is no note."""
    note = note.strip(" ,;")
    if found := _IN_PARENTHESES.fullmatch(note):
        return found[1]
    return note if note.strip(_DASHES) else ""


def _signed(number: int | None) -> str:
    return _NO_VALUE if number is None else signed(number)


def _score_text(score: AbilityScore) -> str:
    number = score.number
    return number.text if number.value is not None or _bare(number.note) else _NO_VALUE
