"""The strip of figures at the top of a monster's card, and the stats that it leaves to be said."""

from typing import NamedTuple

from sheetgen.blocks import Figures
from sheetgen.numbers import plain, signed
from sheetgen.source.fields import loose_form
from sheetgen.systems.conventions import Fact, typed_list
from sheetgen.systems.d20.combatant import AbilityScore, Monster, NotedNumber
from sheetgen.systems.prose.text import DASHES, bare_note

# In characters. A longer note is set under the strip.
_LONGEST_DETAIL = 24
_NO_VALUE = "—"
_BACKGROUND = {"skills", "feats", "languages", "environment", "organization", "treasure", "gear", "xp", "sq"}
_BACKGROUND |= {"baseatk", "baseattack", "racialmodifiers", "pb", "proficiencybonus"}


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
        note = bare_note(note)
        if has_room and len(note) <= _LONGEST_DETAIL and "*" not in note:
            return [_Figure(label, value, note)]
        if note:
            self._in_a_fight.append((label, note))
        return [_Figure(label, value)]

    def _armor(self) -> list[_Figure]:
        armor = self._monster.armor
        if armor.ac is None:
            return self._unread("AC", self._monster.entry.ac)
        others = []
        if armor.opens_with_other_acs:
            named = {"Touch": armor.touch, "Flat": armor.flat_footed}
            others = [_Figure(label, plain(ac)) for label, ac in named.items() if ac is not None]
        if armor.makeup:
            self._background.append(("Armor", armor.makeup))
        return self._noted("AC", plain(armor.ac), armor.rest, has_room=not others) + others

    def _hit_points(self) -> list[_Figure]:
        hit_points = self._monster.hit_points
        if hit_points.value is None:
            return self._unread("HP", self._monster.entry.hp)
        note = hit_points.note
        if self._is_crowded and hit_points.opening_dice:
            self._background.append(("Hit dice", hit_points.opening_dice))
            note = hit_points.rest
        return self._noted("HP", plain(hit_points.value), note, has_room=not self._is_crowded)

    def _damage_reduction(self) -> list[_Figure]:
        amount, bypass = self._monster.lone_dr or ("", "")
        if not amount or len(bypass) > _LONGEST_DETAIL:
            return self._unread("DR", self._monster.entry.dr)
        if not bypass.strip(DASHES):
            return [_Figure("DR", f"{amount}/–")]
        return [_Figure("DR", amount, bypass)]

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
            self._unread(label, bare_note(score.number.note))
            if key in monster.saves:
                self._unread(f"{label} save", bare_note(monster.saves[key].note))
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
                self._unread(f"{key.title()} save", f"{_signed(save.value)} {bare_note(save.note)}".strip())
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
    asides = tuple(figure.aside for figure in row)
    return Figures(items, big, details, asides, caption, "(mod)" if any(asides) else "")


def _signed(number: int | None) -> str:
    return _NO_VALUE if number is None else signed(number)


def _score_text(score: AbilityScore) -> str:
    number = score.number
    return number.text if number.value is not None or bare_note(number.note) else _NO_VALUE
