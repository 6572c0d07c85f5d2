"""Which attacks an ability goes with: those that it mentions, those that mention it, or all of them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack, deals_no_damage
from sheetgen.systems.d20.reading.ledger.abilities import (
    SPECIAL_ATTACK,
    STAT,
    TRAIT,
    Ability,
    FigureInSentence,
    setting_of,
)
from sheetgen.systems.d20.reading.ledger.lexer import FigureKind
from sheetgen.systems.d20.reading.names import bare
from sheetgen.systems.prose.flat import flatten

SINGLE_ATTACK = ("single", "attack")
"""The words of the 3.5 line that gives what a creature does in place of a full attack."""

# What adds to a round without taking the place of its attacks.
_RIDING_SOURCES = (TRAIT, STAT, SPECIAL_ATTACK, "bonus_action")
# "tail", of "tail-slap"
_WORD = regex(r"[^\W\d_]+")
# "an extra" or "+", before dice
_MORE = regex(r"(?:\b(?:extra|additional|another|further|bonus|adds?|increases? by)|\+)$")
# "hits" or "weapon"
_ABOUT_ATTACKS = regex(r"\b(?:hits?(?! points?| dic?e)|attacks?|weapons?|strikes?|critical)\b")
# "when it hits", "struck by the ogre" or "its attacks deal", but not "a creature that hits it"
_ON_ITS_HITS = regex(
    r"\b(?:if|when|whenever|time|after) (?:it|he|she|(?:the|this) (?!target|creature|attack)[\w' -]{1,30}?) "
    r"(?:hits|scores|confirms|damages)\b"
    r"|\b(?:creature|target|anyone|foe|opponent)s? (?:that is |it )?(?:hits? by|struck by|damaged by)\b"
    r"|\b(?:creature|target|anyone|foe|opponent) it hits\b"
    r"|\b(?:attacks|weapons|hits) (?:also )?(?:deal|inflict|cause)\b"
)
# "any creature attacking" or "a foe that strikes"
_AN_ATTACKER = regex(
    r"(?:(?:an?|any|each|all) )?(?:creatures?|anyone|foes?|opponents?|those) "
    r"(?:attacking|striking|hitting|touching|(?:that|who) (?:attack|strike|hit|touch|touche)s?)\b"
)
_MOST_FIGURES = 10
# Words of an attack's name that any text about attacks may have.
_COMMON_WORDS = {"attack", "weapon", "melee", "ranged", "strike", "touch", "form", "hand", "spell", "ray"}


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """The words of a name, without its note, in lower case and singular."""
    return _stems(flatten(bare(name)))


def _stems(text: str) -> tuple[str, ...]:
    return tuple(word.replace("hooves", "hoof").removesuffix("s") for word in _WORD.findall(text))


def _phrases(words: Sequence[str]) -> set[tuple[str, ...]]:
    """Each word, and each pair of neighbors."""
    return {*zip(words), *pairwise(words)}


class References:
    """Finds the attacks that go with an ability, in time that does not grow with the number of abilities."""

    def __init__(self, attacks: Iterable[tuple[Attack, Ability | None]]) -> None:
        """Takes each attack that deals damage, with the text that it was read from."""
        self._attacks: dict[str, Attack] = {}
        self._said: dict[str, set[tuple[str, ...]]] = {}
        phrases_in: dict[Ability, set[tuple[str, ...]]] = {}
        for attack, ability in attacks:
            self._attacks.setdefault(attack.name, attack)
            if ability and attack.name not in self._said:
                if ability not in phrases_in:
                    phrases_in[ability] = _phrases(_stems(ability.words))
                self._said[attack.name] = phrases_in[ability]
        self._words = {name: words_of(name) for name in self._attacks}
        self._riders: dict[tuple[str, ...], list[tuple[str, str]]] = {}
        for name, attack in self._attacks.items():
            for rider in attack.riders:
                if not deals_no_damage(rider):
                    self._riders.setdefault(words_of(rider), []).append((name, rider))

    def attacks_with(self, ability: Ability, adds_to_all: bool) -> list[str]:
        """The names of the attacks under which an ability is named. It may add to any hit."""
        if words_of(ability.name) == SINGLE_ATTACK:
            return []
        names = self._mentioning(ability)
        if ability.source not in _RIDING_SOURCES:
            return names
        names += self._mentioned_in(ability)
        if names or not adds_to_all:
            return names
        is_melee, is_ranged = "melee" in ability.words, "ranged" in ability.words
        for name, attack in self._attacks.items():
            if is_melee == is_ranged or attack.thrown or attack.ranged == is_ranged:
                names.append(name)
        return names

    def _mentioning(self, ability: Ability) -> list[str]:
        words = words_of(ability.typed_name)
        if not words or _COMMON_WORDS.issuperset(words):
            return []
        wanted = _phrases(words)
        names = [name for name, said in self._said.items() if wanted <= said]
        if names and _hurts_only_attackers(ability):
            # The "cold" of "plus 1d8 cold" is a type of damage, and no mention of a trait named Cold.
            return [name for name in names if not _counts_type(self._attacks[name], words)]
        return names

    def with_rider(self, ability: Ability) -> list[tuple[str, str]]:
        """The name of each attack in whose line the ability is a rider, and that rider."""
        if ability.source not in (TRAIT, SPECIAL_ATTACK):
            return []
        return self._riders.get(words_of(ability.name), [])

    def _mentioned_in(self, ability: Ability) -> list[str]:
        """By its whole name or, where no attack is, by its last word: "sword" may be "flaming sword"."""
        said = _phrases(_stems(ability.words))
        whole = []
        by_last_word = []
        for name, words in self._words.items():
            if not words:
                continue
            if _COMMON_WORDS.issuperset(words):
                if ("it", words[0]) in said or ("", words[0]) in said:  # "its touch", "the wight's touch"
                    whole.append(name)
            elif _phrases(words) <= said:
                whole.append(name)
            elif words[-1:] in said and words[-1] not in _COMMON_WORDS and "of" not in words:
                by_last_word.append(name)
        return whole or by_last_word


def _counts_type(attack: Attack, words: tuple[str, ...]) -> bool:
    is_a_rider = any(words_of(rider) == words for rider in attack.riders)
    return not is_a_rider and any((part.type,) == words for part in attack.damage)


def _hurts_only_attackers(ability: Ability) -> bool:
    """Whether each sentence with dice is about those who attack the creature."""
    dice = [figure for figure in ability.figures if figure.kind is FigureKind.DICE]
    if not 0 < len(dice) <= _MOST_FIGURES:
        return False
    return all(is_for_attackers(setting_of(ability, figure)) for figure in dice)


def is_for_attackers(setting: FigureInSentence) -> bool:
    """Whether a figure's sentence is about those who attack the creature."""
    return bool(_AN_ATTACKER.match(setting.before))


def adds_to_any_hit(setting: FigureInSentence) -> bool:
    """Whether a figure reads as more on a hit with whatever attack."""
    figure = setting.figure
    if _ON_ITS_HITS.search(setting.sentence) or "crit" in figure.text:
        return True
    if figure.kind is FigureKind.BONUS or (
        setting.before.endswith("+") and setting.ability.source == SPECIAL_ATTACK
    ):
        return True
    if "damage roll" in setting.after or (
        figure.kind is FigureKind.FLAT and "damage" in setting.before[-20:]
    ):
        return True
    is_more = bool(_MORE.search(setting.before)) or setting.after.startswith(("extra ", "additional "))
    if figure.kind is FigureKind.COUNT:
        return any(word in figure.text for word in ("extra", "additional", "another", "more", "again"))
    if (
        is_more
        and figure.kind is FigureKind.DICE
        and setting.before.endswith(("deals an extra", "deal an extra"))
    ):
        return True
    return (is_more or figure.kind in (FigureKind.DIE, FigureKind.WORDS)) and bool(
        _ABOUT_ATTACKS.search(setting.sentence)
    )
