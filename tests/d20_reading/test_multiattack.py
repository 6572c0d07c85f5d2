import pytest

from sheetgen.dice.notation import parse
from sheetgen.systems.d20.attacks import Attack, Damage
from sheetgen.systems.d20.marks import Status
from sheetgen.systems.d20.reading.multiattack import is_multiattack, read_multiattack
from sheetgen.systems.d20.reading.repertoire import KnownActions
from sheetgen.systems.prose.passage import Passage


def attack(name, dice, **flags):
    return Attack(name, (5,), (Damage(parse(dice)),), **flags)


ATTACKS = [
    attack("Bite", "2d8"),
    attack("Claw", "1d6"),
    attack("Tail", "1d10"),
    attack("Reed Bow", "1d8", ranged=True),
    attack("Stomp", "4d10", conditional=True),
    attack("Witch Spark", "3d10", ranged=True, is_spell=True),
]
REPERTOIRE = KnownActions(ATTACKS, {"Marsh Gas": True, "Roar": False})


def read(text):
    """A text that starts in lower case is given a subject."""
    if text[0].islower():
        text = f"The thing {text}"
    return read_multiattack(Passage.of(f"{text}."), REPERTOIRE)


def initials(routine):
    return "".join(sorted(each.name[0] * times for each, times in routine.attacks))


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("makes two claw attacks", "CC"),
        ("can use its Roar. It then makes three attacks: one with its bite and two with its claws", "BCC"),
        ("makes one Bite attack, two Claw attacks, and one Tail attack", "BCCT"),
        ("attacks twice with its claws and once with its bite", "BCC"),
        ("makes three attacks (one bite and two claws)", "BCC"),
        ("makes two attacks: one with its bite and one with its claws or tail", "BT BC"),
        ("makes three attacks: one with its bite and two with its claws or three with its bow", "BCC RRR"),
        ("makes three attacks: one with its bite and two with its claws or two with its tail", "BTT BCC"),
        (
            "makes either three melee attacks--one bite and two claws--or two ranged attacks with its bow",
            "BCC RR",
        ),
        ("makes two attacks: one bite or one tail, and one claw", "BC CT"),
        ("makes two claw attacks and either one bite attack or one tail attack", "BCC CCT"),
        ("makes two claw attacks, two tail attacks, or one of each", "TT CT CC"),
        ("makes two attacks, using Claw or Tail in any combination", "TT CT CC"),
        ("makes two ranged attacks", "RR"),
        ("makes two melee attacks, each one with a different weapon", "BT BC CT"),
        ("makes two melee attacks, only one of which can be a bite", "BT BC TT CT CC"),
        ("makes two melee attacks, but can use its bite only once", "BT BC TT CT CC"),
        ("makes two melee attacks, one of which must be a claw attack", "BC CT CC"),
        ("makes two claw attacks. Alternatively, it can use Reed Bow twice", "RR CC"),
        ("makes two Claw attacks. It can replace one attack with a Bite attack", "BC CC"),
        ("makes two claw attacks. It can use its tail in place of any claw attack", "TT CT CC"),
        ("makes two claw attacks. It can make one bite attack in place of its two claw attacks", "B CC"),
        ("makes two Claw attacks. It can replace one attack with a use of Marsh Gas", "CC"),
        ("makes one bite and one tail attack. It can't make both attacks against the same target", "B T"),
        (
            "makes two claw attacks and one tail attack. The tail attack must target a different creature",
            "CC T",
        ),
    ],
)
def test_every_way_is_read_and_the_best_comes_first(text, ways):
    reading = read(text)
    assert ([initials(each) for each in reading.routines], reading.unread) == (ways.split(), ())


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("One Bite attack and two Claw attacks or it makes two Reed Bow attacks", "BCC"),
        ("Three Claw attacks and uses Roar", "CCC"),
        ("Uses Roar. Then three Claw attacks", "CCC"),
        ("Bite and 2 claws", "BCC"),
        ("Bite, Claw x2", "BCC"),
        ("Claw/Claw/Bite", "BCC"),
        ("makes three melee attacks, one with each of its weapons", "BCT"),
        (
            "makes two Claw attacks and a Tail attack. It can replace both Claw attacks with Bite attacks",
            "BBT",
        ),
        ("makes two Claw attacks. It can replace any attack with a Bite, but only once per turn", "BC"),
        ("makes two Claw attacks. It can then move", "CC"),
        ("2 claws, bite", "BCC"),
        ("Two attacks (claw)", "CC"),
        ("Two attacks: claw or tail", "TT"),
        ("makes two Bite attacks (one per head) and optionally one Tail attack", "BBT"),
        ("makes two Claw attacks. Both attacks must be against the same target", "CC"),
        ("makes two Claw attacks. It can use Roar before or after making these attacks", "CC"),
        ("makes two Claw attacks and then either bites or uses Roar", "BCC"),
        ("makes two Claw attacks and bites", "BCC"),
        ("makes three attacks with Tail, her +1 lash", "TTT"),
        ("makes two attacks with his lash, Tail, and one with his claws", "CTT"),
        ("swings its tail twice, then follows up with a bite", "BTT"),
        ("Makes 2 atks w/ claws in rapid succession", "CC"),
        ("Each of the thing's three heads makes a bite attack", "BBB"),
        ("Both of its heads bite, and it makes two Claw attacks", "BBCC"),
        ("makes one Bite attack and two Claw attacks or two Tail attacks", "BTT"),
        ("makes one Bite attack or one Claw attack and one Tail attack", "BT"),
        ("makes one Bite attack and two Claw attacks or three Reed Bow attacks", "BCC"),
        ("makes one Bite attack and two Claw attacks or two Bite attacks", "BB"),
        ("makes one attack with its bite as well as two attacks with its claws", "BCC"),
        ("makes two attacks: the first with its bite and the second with its tail", "BT"),
        ("attacks with its two claws and bite", "BCC"),
        ("attacks twice, once with each claw", "CC"),
        ("uses its tail to make two attacks", "TT"),
        ("makes a Tail attack twice", "TT"),
        ("shoots twice", "RR"),
        ("fires two arrows from its bow", "RR"),
        ("slashes twice with its claws and lashes once with its tail", "CCT"),
        ("makes three attacks using Claw, Tail, or a combination of the two", "TTT"),
        ("When the thing takes the Attack action, it can make two Tail attacks", "TT"),
        ("makes two (2) Claw attacks; it can move between attacks", "CC"),
        ("makes one Bite attack and one Claw attack or one Tail attack", "BT"),
        ("makes one Bite attack, two Claw attacks or one Tail attack", "BCC"),
        ("makes three attacks using Claw, Tail, or both", "TTT"),
        ("makes two Claw attacks. It regains 5 (1d10) hit points", "CC"),
        ("1x Bite + 2x Claw", "BCC"),
        ("Claw (x2) and Bite", "BCC"),
        ("2 × Claw, 1 × Tail", "CCT"),
        ("THE THING MAKES TWO CLAW ATTACKS", "CC"),
        ("Old Meg makes two Claw attacks", "CC"),
        ("You can attack twice, instead of once, whenever you take the Attack action on your turn", "BB"),
        ("takes three Claw attacks", "CCC"),
        ("attacks three times", "BBB"),
        ("makes two spell attacks", "WW"),
        ("makes two melee weapon attacks", "BB"),
        ("bites once and claws twice", "BCC"),
        ("bites, then claws twice", "BCC"),
        ("attacks with its bite claw and tail", "BCT"),
        ("attacks once with its bite and once with each of its four claws", "BCCCC"),
        ("attacks with its bite and both claws", "BCC"),
        ("attacks twice with its claws, then once with its tail", "CCT"),
        ("swings its tail twice", "TT"),
        ("makes a bite attack and two claw attacks", "BCC"),
        ("makes a Bite attack, followed by a Tail attack", "BT"),
        ("makes three attacks: bite, claw, claw", "BCC"),
        ("makes 3 attacks — 2 with its claws and 1 with its bite", "BCC"),
        ("makes two attacks one with its bite and one with its tail", "BT"),
        ("makes two attacks with its rusty claws", "CC"),
        ("makes two Claw attacks, one with each hand", "CC"),
        ("makes up to three Claw attacks against the same target", "CCC"),
        ("makes one Tailattack and one Claw attack", "CT"),
        ("makes two Claw attacks, two Tail attacks, or any combination thereof", "TT"),
        ("makes three Claw attacks, three Tail attacks, or a combination of them", "TTT"),
        ("makes one Bite attack or uses Roar if available, and it makes two Claw attacks", "BCC"),
        ("makes two Claw attacks and uses Roar, or two Tail attacks", "TT"),
        ("makes two Claw attacks and either makes one Bite attack or uses Roar", "BCC"),
        ("uses Roar. He then makes three attacks, no more than one of which can be a Bite attack", "BTT"),
        ("makes three Claw or Bite attacks. It can make only one Bite attack per turn", "BCC"),
        ("makes three Claw or Bite attacks, but it can't use Bite more than once", "BCC"),
        ("makes three melee attacks. It can't use the same attack twice", "BCT"),
        ("makes three Claw attacks, one of which can be a Bite attack", "BCC"),
        ("makes three Claw attacks. It can replace up to two of them with Bite attacks", "BBC"),
        ("makes three Claw attacks and can replace one with a Bite attack", "BCC"),
        ("makes three Claw attacks and can use its Bite in place of one of them", "BCC"),
        ("makes three Claw attacks. It can forgo one attack to make a Tail attack", "CCT"),
        ("makes three Claw attacks. One of these attacks can be replaced by a Bite attack", "BCC"),
        ("makes three Claw attacks (it can replace one with a Bite attack)", "BCC"),
        ("makes three Claw attacks. It can replace two attacks with one Bite attack", "BC"),
        ("makes two Claw attacks. It can also make one Tail attack", "CCT"),
        ("makes two Claw attacks. In addition, it makes one Tail attack", "CCT"),
        ("makes two Claw attacks. It can make two Tail attacks instead", "TT"),
        ("makes two Claw attacks and moves up to half its speed", "CC"),
        ("makes two Claw attacks. It can use Roar before or after these attacks", "CC"),
        ("makes two Claw attacks. If both attacks hit, the foe is grappled (escape DC 13)", "CC"),
        (
            "makes two Claw attacks. A foe hit twice is stuck. It can make a DC 12 Strength check to leave",
            "CC",
        ),
        ("In wolf form, it makes two Bite attacks. In human form, it makes two Mace attacks", "BB"),
    ],
)
def test_wordings_that_leave_nothing_out(text, best):
    reading = read(text)
    assert reading.unread == ()
    assert (initials(reading.routines[0]), reading.routines[0].left_out) == (best, ())


@pytest.mark.parametrize(
    ("text", "best", "left_out"),
    [
        ("makes two claw attacks. If both hit, it can make one bite attack", "CC", "Bite"),
        ("makes two claw attacks. While flying, it can use its bite in place of one", "CC", "Bite"),
        ("makes two claw attacks and one stomp attack", "CC", "Stomp"),
        ("makes two claw attacks and uses Roar and Marsh Gas", "CC", "Marsh Gas"),
        ("makes one claw attack and casts one spell", "C", "a spell"),
        ("makes 1d4 + 1 claw attacks", "CC", "further Claw attacks"),
        ("makes as many bite attacks as it has heads", "B", "further Bite attacks"),
        ("makes two claw attacks, or three claw attacks while raging", "CC", "further Claw attacks"),
        ("makes two claw attacks, each against a different target", "C", "attacks on other targets"),
        ("attacks two different foes with its bite and its claw", "B", "attacks on other targets"),
        ("makes two attacks with each claw", "CC", "further Claw attacks"),
        ("makes 3 (1d4 + 1) Claw attacks", "CC", "further Claw attacks"),
        (
            "makes a Bite attack and a Tail attack, which can't target the same foe",
            "B",
            "attacks on other targets",
        ),
        ("makes two Claw attacks. It then kicks", "CC", "the rest of Multiattack"),
        ("makes two or three Claw attacks", "CC", "further Claw attacks"),
        ("bites once with each of its heads", "B", "further Bite attacks"),
        ("makes one Bite attack per head and one Tail attack", "BT", "further Bite attacks"),
        ("attacks with its claws", "C", "further Claw attacks"),
        ("makes two Claw attacks (three while raging)", "CC", "further attacks"),
        ("makes two Claw attacks, or three if it is bloodied", "CC", "further attacks"),
        ("makes three Claw attacks if it is raging. Otherwise, it makes one Bite attack", "B", "Claw"),
        ("makes two Claw attacks and, if both hit, one Bite attack", "CC", "Bite"),
        ("makes two Claw attacks and one Bite attack against a creature it is grappling", "CC", "Bite"),
        ("makes two Claw attacks and can make a Tail attack as a bonus action", "CC", "Tail"),
        ("makes two Claw attacks. It makes one Tail attack", "CC", "further attacks"),
        ("makes two Claw attacks. It can replace one attack with a use of Marsh Gas", "CC", "Marsh Gas"),
        ("makes two Claw attacks or uses Marsh Gas twice", "CC", "Marsh Gas"),
        ("makes two Claw attacks. When its gas is ready, it can use the gas instead", "CC", "Marsh Gas"),
        ("makes two Claw attacks and uses Evil Eye", "CC", "Evil Eye"),
        ("makes two melee attacks, only one of which can be a Stomp", "BB", "Stomp"),
        ("makes two Claw attacks. If both hit, the foe takes 7 (2d6) cold damage", "CC", "2d6 cold"),
        ("makes two Claw attacks, dealing an extra 1d4 fire damage", "CC", "1d4 fire"),
        ("makes two Claw attacks. The second attack has disadvantage", "CC", "disadvantage"),
        ("makes two Claw attacks with advantage", "CC", "advantage"),
        ("makes two Claw attacks. Each claw holds only one victim", "CC", "the rest of Multiattack"),
        ("makes two Claw attacks. It does all this twice", "CC", "the rest of Multiattack"),
        ("While it stands, it makes two Claw attacks", "CC", "Multiattack's condition"),
        ("uses Marsh Gas twice", "", "Marsh Gas"),
        (
            "makes one Bite attack and two Claw attacks or two Reed Bow attacks",
            "BCC",
            "Bite together with Reed Bow",
        ),
        ("makes two Tail attacks or two Claw attacks and one Bite attack", "BCC", "Bite together with Tail"),
        ("makes two Claw attacks, and they can manifest Evil Eye", "CC", "Evil Eye"),
        ("makes two Claw attacks and one Bite attack for each creature that it holds", "CC", "Bite"),
        ("makes two Claw attacks and a Bite attack (prone foes only)", "CC", "Bite"),
        ("makes two Claw attacks and a Bite attack (1/day)", "CC", "Bite"),
        ("makes two Claw attacks and can try to trip its foe", "CC", "the rest of Multiattack"),
        ("makes two Claw attacks, and its mount makes one Bite attack", "CC", "Bite"),
        ("Each head makes one Bite attack", "B", "further Bite attacks"),
    ],
)
def test_what_is_not_certain_is_named(text, best, left_out):
    routine = read(text).routines[0]
    assert (initials(routine), routine.left_out) == (best, (left_out,))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("makes two attacks with its bite and claws", "how many of each"),
        ("makes three attacks: one with its bite and one with its claws", "do not add up"),
        ("makes three attacks, none of which can be a bite", "restriction"),
        ("makes two reed crossbow attacks", 'Did you mean "Reed Bow"?'),
        ("makes 101 claw attacks", "limit of 100"),
        ("makes three attacks, one of which must be a bite, and one with its claw", "not understood"),
        ("makes tow claw attacks", "not understood"),
        ("uses twice. Alternatively, it makes two ranged attacks", "not understood"),
        ("makes claw attacks", "not understood"),
        ("makes one Bite attack and claws", "not understood"),
        ("makes three attacks with its tail, a claw and its bite", "how many of each"),
        ("stabs twice", "not understood"),
        ("makes a few claw attacks", "not understood"),
        ("makes one bite attack und two claw attacks", "not understood"),
        ("makes one bite attack and zwei claws", "not understood"),
        ("makes two claw attacks, oder Axt", "not understood"),
        ("attacks with its claws twise", "not understood"),
        ("bites makes two claw attacks", "not understood"),
        ("never makes two claw attacks", "restriction"),
        ("Zwei Angriffe", "names no attacks"),
        ("uses Roar", "names no attacks"),
    ],
)
def test_doubtful_prose_is_not_charted(text, cause):
    reading = read(text)
    assert reading.routines == ()
    assert cause in reading.unread[0]


def test_a_wide_choice_still_finds_the_best(counts):
    many = KnownActions(
        [attack(f"Limb {letter}", f"{n}d4") for n, letter in enumerate("abcdefghijkl", 1)], {}
    )
    assert counts(read_multiattack(Passage.of("It makes ten attacks."), many).routines[0]) == {"Limb l": 10}


def test_a_later_sentence_that_is_not_understood_is_warned_of_and_named():
    reading = read("makes two Claw attacks. It tacks on one Bite attack")
    assert (initials(reading.routines[0]), reading.routines[0].left_out) == (
        "CC",
        ("the rest of Multiattack",),
    )
    assert "It tacks on one Bite attack" in reading.unread[0]


@pytest.mark.parametrize(
    "subject", ["The Great Claw Beast of Two Rivers", "A great claw beast", "The claw beast"]
)
def test_a_subject_may_hold_the_creatures_own_name(subject):
    repertoire = KnownActions(ATTACKS, {}, "Great Claw Beast of Two Rivers")
    reading = read_multiattack(Passage.of(f"{subject} makes two Tail attacks."), repertoire)
    assert [initials(routine) for routine in reading.routines] == ["TT"]


@pytest.mark.parametrize(
    "name", ["Tooth and Nail", "Two-Handed Chop", "One Inch Jab", "Strike", "Hook/Crook"]
)
def test_a_name_may_hold_words_of_the_grammar(counts, name):
    repertoire = KnownActions([attack(name, "1d4"), *ATTACKS], {})
    reading = read_multiattack(Passage.of(f"It makes two {name} attacks and one Bite attack."), repertoire)
    assert counts(reading.routines[0]) == {name: 2, "Bite": 1}


def test_marks_say_what_became_of_the_words():
    text = "It makes *two* Claw attacks and uses Marsh Gas. It grins. If both hit, it deals 1d6 acid damage."
    marks = read_multiattack(Passage.of(text), REPERTOIRE).marks
    assert [(text[mark.span.start : mark.span.end], mark.status, mark.note) for mark in marks] == [
        ("It makes *two* Claw attacks and uses", Status.COUNTED, ""),
        ("Marsh Gas", Status.NAMED, "Marsh Gas"),
        ("If both hit, it deals 1d6 acid damage", Status.NAMED, "1d6 acid"),
    ]


def test_names_for_a_round_of_attacks():
    names = [
        "Multi-attack",
        "Multiattack (Hybrid Form Only)",
        "Extra Attack",
        "Multiataque",
        "Multiply",
        "Attack",
    ]
    assert [is_multiattack(name) for name in names] == [True, True, True, True, False, False]


HOOK = {"name": "Hook", "text": "Melee Weapon Attack: +5 to hit. Hit: 7 (1d8 + 3) slashing damage."}


def test_an_action_named_attacks_is_a_round_unless_it_is_an_attack(armed, counts):
    arsenal = armed("5e", action=[{"name": "Attacks", "text": "Two Hook attacks."}, HOOK])
    assert counts(arsenal.routines[0].routine) == {"Hook": 2}
    arsenal = armed("5e", action=[HOOK | {"name": "Attacks"}])
    assert (counts(arsenal.routines[0].routine), arsenal.findings) == ({"Attacks": 1}, ())


def test_a_multiattack_with_no_roll_to_hit_is_named_under_the_other_attacks(armed):
    ray = {
        "name": "Ray",
        "text": "Dexterity Saving Throw: DC 12, one creature. Failure: 7 (2d6) fire damage.",
    }
    arsenal = armed("5e", action=[{"name": "Multiattack", "text": "It uses Ray twice."}, HOOK, ray])
    assert (arsenal.routines[0].routine.left_out, arsenal.findings) == (("Multiattack", "Ray"), ())


def test_deep_brackets_do_not_overflow_the_stack():
    assert initials(read("makes two Claw attacks " + "(" * 700 + ")" * 700).routines[0]) == "CC"
