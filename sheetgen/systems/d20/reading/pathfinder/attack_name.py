"""What stands before an attack's bonus: how many there are, and its name. "2 +1 flaming hooks"."""

from dataclasses import dataclass, replace

from sheetgen.problems import quoted
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.reading.pathfinder.damage import take_amount_of_other
from sheetgen.systems.d20.reading.pathfinder.hit import is_condition
from sheetgen.systems.d20.reading.pathfinder.runs import has_dice, take_one, touches_last, whole_text
from sheetgen.systems.d20.reading.weapon_types import with_weapon_types
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES
from sheetgen.systems.prose.amounts import NUMBER_WORDS, UnreadError
from sheetgen.systems.prose.tokens import Cursor, run_between

EXPECTED = "expected a name, a bonus to hit, and damage in parentheses"

_LIMBS = {"bite", "claw", "fist", "gore", "hoof", "pincer", "slam", "sting", "talon"}
_NATURAL_WEAPONS = {*_LIMBS, "tail", "tentacle", "wing", "horn", "melee", "ranged"}
# One attack has each of these names, though it looks like several.
_LONE_PLURALS = (
    *("aklys", "armor spikes", "shield spikes", "bolas", "fangs", "jaws", "knuckles"),
    *("horns", "mandibles", "pliers", "shears", "us", "is"),
)
_PAIRS = ("both", "a pair of", "pair of")
# The second word of "two-handed sword" or of "10 ft. pole"
_NOT_COUNTED = ("handed", "hand", "bladed", "headed", "section", "ring", "ft", "foot", "lb", "inch")
# No name starts with one of these. They are counts and joiners that the grammar does not have.
_OUT_OF_PLACE = {
    *("several", "many", "multiple", "some", "few", "up", "all", "each", "every", "dual", "twin", "dozen"),
    *("alternatively", "alternately", "alt", "else", "otherwise", "instead", "either", "then", "also", "nor"),
    *("if", "when", "while", "with", "without", "plus", "but", "versus", "und", "oder", "sowie", "eller"),
    *("zwei", "drei", "vier", "fünf", "sechs", "acht", "deux", "trois", "quatre", "cinq", "huit", "dos"),
    *("tres", "três", "cuatro", "cinco", "seis", "ocho", "due", "tre", "quattro", "oppure", "dois", "duas"),
    *("quatro", "twee", "drie", "två", "och", "fyra", "dwa", "dwie", "trzy", "cztery", "lub", "albo", "oraz"),
    *("два", "две", "три", "четыре", "или", "kaksi", "kolme", "tai", "nebo", "vagy", "két"),
}
_SHORT_WORDS = ("a", "an", "ax", "ox", "mw", "bo", "jo", "ki", "my", "no")
_REPEATS = ("twice", "thrice", "times")
# Words of attack names that stand for no weapon
_ENGLISH = {
    *(
        *_NATURAL_WEAPONS,
        *DAMAGE_TYPES,
        "touch",
        "ray",
        "of",
        "the",
        "with",
        "strike",
        "bomb",
        "blast",
        "bolt",
    ),
    *(
        "light",
        "heavy",
        "great",
        "small",
        "large",
        "huge",
        "long",
        "short",
        "double",
        "thrown",
        "hand",
        "magic",
    ),
    *("iron", "steel", "silver", "stone", "bone", "war", "shadow", "death", "eye", "web", "spit", "vine"),
}
_ENGLISH_ENDINGS = (
    "sword",
    "blade",
    "bow",
    "rifle",
    "gun",
    "knife",
    "weapon",
    "ing",
    "ed",
    "ous",
    "ic",
    "ly",
)
_LONGEST_COUNT = 7
_BEST_ENHANCEMENT = 5
_LONGEST_NAME = 150


@dataclass(frozen=True)
class CountedName:
    """An attack's name, and how many of it there are."""

    name: str
    count: int | None
    """None where the text gives no number."""
    is_least: bool = False
    """Whether the number is rolled, and `count` is the least that it can be."""
    condition: str = ""
    """The "only when raging" of "bite (only when raging)"."""

    @property
    def is_plural(self) -> bool:
        """Whether the name may stand for several attacks, as "claws" may."""
        name = self.name.lower()
        words = name_words(name)
        if not words or not name.endswith("s") or name.endswith(_LONE_PLURALS):
            return False
        return not name.endswith(words[-1]) and not {"of", "with"} & set(words)

    @property
    def is_foreign(self) -> bool:
        """Whether its first word may be a count in another language, as none of its words is known."""
        words = name_words(self.name)
        if len(words) < 2 or len(words[0]) > _LONGEST_COUNT or self.name.startswith(("+", "mwk")):
            return False
        if any(word.endswith(_ENGLISH_ENDINGS) for word in words):
            return False
        return _ENGLISH.isdisjoint(words) and not any(map(_is_weapon, (self.name, *words)))

    @property
    def is_limb(self) -> bool:
        """Whether it is a natural weapon whose number the books always print."""
        return bool(_LIMBS.intersection(name_words(self.name)[-1:]))


def read_counted_name(words: Cursor) -> CountedName:
    """Reads all the words. Raises UnreadError."""
    count, is_least = _take_count(words)
    start = words.position
    _check_first_word(words)
    pieces = []
    condition = ""
    while not words.at_end:
        place = words.position
        times = take_times(words)
        if times is not None:
            if count is not None and times != count:
                raise UnreadError("it has two counts")
            count = times
            pieces.append(words.text_from(start, place))
            start = words.position
        elif (inside := words.take_brackets()) is not None:
            if is_condition(inside):
                condition = whole_text(inside)
        elif not _take_enhancement(words, is_first=place == start):
            _take_word(words)
    pieces.append(words.text_from(start))
    name = " ".join(pieces).strip(" :")
    # The "x" of "2xclaws"
    if start == 1 and words.tokens[0].kind == "number" and whole_text(words).startswith(f"{count}x"):
        name = name.removeprefix("x")
    if "/" in name and _NATURAL_WEAPONS.intersection(name_words(name)):
        raise UnreadError("a slash joins two attacks, where a comma belongs")
    if count == 0 or has_dice(run_between(words, start)) or len(name) > _LONGEST_NAME:
        raise UnreadError(EXPECTED)
    return CountedName(" ".join(name.split()), count, is_least, condition)


def take_trailing_name(words: Cursor, counted: CountedName) -> tuple[CountedName, Cursor] | None:
    """The "2 claws" of "+7 melee (1d4+3, 2 claws)", and a cursor over all the other words."""
    scan = run_between(words, words.position)
    inside = scan.take_brackets()
    commas = [place for place, token in enumerate(inside.tokens if inside else ()) if token.text in ",;"]
    if inside is None or not commas:
        return None
    last = run_between(inside, commas[-1] + 1)
    if has_dice(last) or is_condition(last) or take_amount_of_other(last):
        return None
    try:
        trailing = read_counted_name(last)
    except UnreadError:
        return None
    is_same = trailing.name == "attacks" or name_words(trailing.name) == name_words(counted.name)
    if is_same and trailing.count and counted.count in (None, trailing.count):
        trailing = replace(counted, count=trailing.count)
    elif counted.name or not (_is_weapon(trailing.name) or (trailing.count and trailing.is_plural)):
        return None
    comma = words.position + 1 + commas[-1]
    others = Cursor(words.passage, [*words.tokens[:comma], *words.tokens[comma + 1 + len(last.tokens) :]])
    others.position = words.position
    return trailing, others


def is_natural_weapon(word: str) -> bool:
    """Whether the word is such as "bite" or "talons"."""
    return word not in ("melee", "ranged") and not _NATURAL_WEAPONS.isdisjoint(name_words(word))


def _is_weapon(name: str) -> bool:
    """Whether the name is that of a known weapon, natural or made."""
    return bool(
        with_weapon_types(Attack(name, (), ())).weapon_types
        or _NATURAL_WEAPONS.intersection(name_words(name))
    )


def take_times(cursor: Cursor) -> int | None:
    """A count after a name: "x2", "(x2)", "(2)" or "(two attacks)"."""
    start = cursor.position
    opened = cursor.take("(")
    if cursor.take("x") or opened:
        times = cursor.take_count()
        cursor.take("attacks", "times", "x")
        if times is not None and (not opened or cursor.take(")")):
            return times
    cursor.position = start
    return None


def _take_count(words: Cursor) -> tuple[int | None, bool]:
    """Such as "2", "2x", "two", "both", "1d4+2" or "1-4". The flag marks the least of a range."""
    if words.take(*_PAIRS):
        return 2, False
    if words.peek().kind == "dice":
        # The "+1" of "1d4 +1 daggers" belongs to the daggers.
        is_joined = words.peek(1).start == words.peek().end or words.peek(2).start > words.peek(1).end
        amount = words.take_amount(2 if is_joined else 1)
        if amount is None or words.at_end:
            raise UnreadError(EXPECTED)
        return max(1, amount.dice.lowest), True

    is_word = words.peek().text in NUMBER_WORDS
    count = words.take_count()
    if count is None:
        return None, False
    if words.peek().text == "-" and words.peek(1).kind == "number":
        words.position += 2
        return count, True
    if words.sees("-", *_NOT_COUNTED) and not words.sees("hand axes", "hand crossbows"):
        words.position = 0
        return None, False
    words.take("x")
    # "two claws" is a count, but "nine lives stealer" is a sword.
    if is_word and count > 4 and len(words.tokens) > 2:
        rest = CountedName(whole_text(run_between(words, words.position)), None)
        if not (rest.is_plural or rest.is_limb):
            words.position = 0
            return None, False
    return count, False


def _check_first_word(words: Cursor) -> None:
    """Raises UnreadError for the "zwei" of "zwei Klauen", or the "ou" of "ou hache"."""
    first = words.peek()
    second = words.peek(1)
    if first.kind != "word" or second.kind == "end" or (second.start == first.end):
        return
    is_short = len(first.text) <= 2 and first.text.isascii() and first.text not in _SHORT_WORDS
    if first.text in _OUT_OF_PLACE or is_short:
        raise UnreadError(f'{quoted(first.text)} stands where a number, a comma or "or" belongs')


def _take_enhancement(words: Cursor, is_first: bool) -> bool:
    """The "+1" of "+1 axe" or of "silver +1 axe". The "+5" of "bite +5 claw" is not one."""
    before = words.peek(-1).text
    if words.peek().text != "+" or (bonus := words.take_bonus()) is None:
        return False
    if not is_first and (
        bonus.value > _BEST_ENHANCEMENT or _NATURAL_WEAPONS.intersection(name_words(before))
    ):
        raise UnreadError("it has two bonuses to hit, with no slash between")
    return True


def _take_word(words: Cursor) -> None:
    """Any word but a count. A number must be part of a word, as in "10-ft. pole" or "M16"."""
    token = words.peek()
    is_joined = words.position > 0 and touches_last(words) and words.peek(-1).kind == "word"
    is_measure = words.peek(1).text in ("-", *_NOT_COUNTED)
    if token.text in _REPEATS or (token.kind == "number" and not is_joined and not is_measure):
        raise UnreadError(EXPECTED)
    take_one(words)
