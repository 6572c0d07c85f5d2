"""Multiattacks that are made up, damaged, or no sentences at all."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from sheetgen.dice.notation import parse
from sheetgen.systems.d20.attacks import Attack, Damage
from sheetgen.systems.d20.marks import Status
from sheetgen.systems.d20.reading.multiattack import phrases, read_multiattack
from sheetgen.systems.d20.reading.repertoire import KnownActions
from sheetgen.systems.prose.passage import Passage

DICE = {"Bite": "4d6", "Claw": "3d6", "Barbed Whip": "2d6", "Sting": "1d6"}
ATTACKS = [Attack(name, (5,), (Damage(parse(dice)),)) for name, dice in DICE.items()]
FEEBLE = Attack("Sling", (5,), (Damage(parse("1")),), ranged=True)
REPERTOIRE = KnownActions([*ATTACKS, FEEBLE], {"Croak": False, "Fumes": True}, "Bog Thing")
NUMBERS = ["zero", *phrases.split_at_bars("one | two | three | four | five | six | seven | eight | nine")]
TIMES = ["never", "once", "twice", "three times"]

# How a list opens, and how each of its attacks is worded.
STYLES = [
    ("{subject} makes", "{number} {name} attack{s}"),
    ("{subject} can make", "{digit} {lower} attack{s}"),
    ("{subject} makes", "{number} attack{s} with its {lower}{s}"),
    ("{subject} makes {total} attacks:", "{number} with its {lower}{s}"),
    ("{subject} makes {total} melee attacks,", "{number} with her {lower}{s}"),
    ("{subject} attacks", "{times} with its {lower}"),
    ("{subject} uses", "{name} {times}"),
    ("", "{number} {name} attack{s}"),
]
OPENINGS = ["", "The bog thing can use Croak. Then ", "It uses Croak if it can. "]
ENDINGS = [
    ".",
    " and uses Croak.",
    ", or it makes two Sling attacks.",
    ". Alternatively, it makes two ranged attacks.",
    ". It can replace one attack with a use of Croak.",
    ". It can use Sling in place of any attack.",
    ". If two attacks hit, the target is knocked prone.",
]


@st.composite
def worded_routines(draw):
    routine = draw(st.dictionaries(st.sampled_from(list(DICE)), st.integers(1, 3), min_size=1, max_size=3))
    opening, form = draw(st.sampled_from(STYLES))
    parts = []
    for name, count in routine.items():
        words = {"number": NUMBERS[count], "digit": count, "times": TIMES[count], "s": "s" * (count > 1)}
        parts.append(form.format(name=name, lower=name.lower(), **words))
    listing = parts[-1]
    if len(parts) > 1:
        listing = ", ".join(parts[:-1]) + draw(st.sampled_from([" and ", ", and ", " plus "])) + listing
    subject = draw(st.sampled_from(["the bog thing", "it", "Grizel"]))
    opening = opening.format(subject=subject, total=NUMBERS[sum(routine.values())])
    sentence = f"{opening} {listing}".strip()
    return routine, draw(st.sampled_from(OPENINGS)) + sentence + draw(st.sampled_from(ENDINGS))


def read(text):
    return read_multiattack(Passage.of(text), REPERTOIRE)


def best(reading):
    return {attack.name: count for attack, count in reading.routines[0].attacks}


@given(worded_routines())
def test_a_routine_is_read_back_however_it_is_worded(worded):
    routine, text = worded
    reading = read(text)
    assert reading.unread == ()
    assert (best(reading), reading.routines[0].left_out) == (routine, ())


def other_meanings(routine, lost):
    """The routines that the words can still mean, once a word is gone."""
    meanings = []
    for name, count in routine.items():
        rest = Counter(routine) - Counter({name: count})
        # "attacks with its claw" is one attack.
        if lost in (NUMBERS[count], str(count), *TIMES[count].split()):
            meanings.append(rest + Counter([name]))
        # "A, B, C, or D" is a list of choices.
        if lost in ("and", "plus"):
            meanings.append(Counter({name: count}))
        # "two attacks" is two of the best.
        if lost.removesuffix("s") == name.lower():
            meanings.append(rest + Counter(Bite=count))
            # "three attacks, one Claw attack and two Sting attacks" gives a total, and then its parts.
            if rest.total() == count:
                meanings.append(rest)
    if lost in ("sling", "ranged"):
        meanings.append(Counter(Bite=2))
    return meanings


@given(worded_routines(), st.sampled_from(["", "zorp"]))
def test_no_lost_or_garbled_word_changes_the_routine_in_silence(worded, garble):
    routine, text = worded
    words = text.split()
    for number, word in enumerate(words):
        lost = word.rstrip(".,:")
        changed = " ".join([*words[:number], garble + word[len(lost) :], *words[number + 1 :]])
        reading = read(changed)
        if reading.unread or best(reading) == routine:
            continue
        # An action that is used, and that the creature does not have, is named.
        if garble and any(garble in name for name in reading.routines[0].left_out):
            continue
        assert not garble, changed
        assert Counter(best(reading)) in other_meanings(routine, lost.lower()), changed


SOUP = [
    *sorted(phrases.RESERVED),
    *REPERTOIRE.names * 8,
    *phrases.split_at_bars("makes | two | attacks | and | or | , | . | with its") * 8,
    *phrases.split_at_bars(
        "( | ) | : | ; | - | 0 | 100 | 1d4 | 999d999999 | İ | in place of | one of each | form"
    ),
    *phrases.split_at_bars(
        "can replace | of which | can be | must be | any combination | a different target"
    ),
]


@given(st.sampled_from(["", "It makes two Claw attacks"]), st.lists(st.sampled_from(SOUP), max_size=14))
def test_any_words_give_a_routine_or_a_message(opening, soup):
    reading = read(" ".join([opening, *soup]))
    assert reading.routines or reading.unread
    for routine in reading.routines:
        assert all(count > 0 for _, count in routine.attacks)
        assert {mark.note for mark in reading.marks if mark.status is Status.NAMED} <= set(routine.left_out)
