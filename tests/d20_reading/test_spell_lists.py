"""Casters' lists of spells, in the forms of both games, and the boxes that they give."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.spell_lists import read_spell_lists
from sheetgen.systems.d20.spells.lists import ListedSpell, SpellGroup, SpellList

OPENING = (
    "The seer is a 9th-level spellcaster. Her spellcasting ability is Wisdom (spell save DC 14, "
    "+6 to hit with spell attacks)."
)
SPELLCASTING = {
    "name": "Spellcasting",
    "text": "The seer casts one of the following spells, using Wisdom as the spellcasting ability "
    "(spell save DC 15, +7 to hit with spell attacks):\n\n- **At Will:** *Reed Dart*\n"
    "- **2e/Day Each:** *Fog Cloud*, *Mud Wave* (level 4 version)",
}


def seer(**keys):
    return D20Creature.model_validate({"name": "Fen Seer", **keys})


def with_trait(name, text, **keys):
    return seer(trait=[{"name": name, "text": text}], **keys)


def only_list(name, text, **keys):
    (spells,) = read_spell_lists(with_trait(name, text, **keys))
    return spells


def names(spells):
    return {group.label: [spell.name for spell in group.spells] for group in spells.groups}


def test_a_list_with_slots():
    text = (
        f"{OPENING} She has the following druid spells prepared:\n\n- Cantrips (at will): reed dart\n"
        "- 1st level (4 slots): bark skin, fog cloud\n- 2nd level (2 slots)\n- 3rd level (1 slot): mud wave"
    )
    groups = (
        SpellGroup("cantrips", (ListedSpell("reed dart"),), 0),
        SpellGroup("1st", (ListedSpell("bark skin"), ListedSpell("fog cloud")), 1, shared_uses=4),
        SpellGroup("2nd", (), 2, shared_uses=2),
        SpellGroup("3rd", (ListedSpell("mud wave"),), 3, shared_uses=1),
    )
    spells = only_list("Spellcasting", text)
    assert spells == SpellList("Spellcasting", groups, 14, 6, 9, "wis", remark="Druid spells prepared.")
    assert [span.text_in(with_trait("Spellcasting", text)) for span in spells.spans] == [text]


@pytest.mark.parametrize(
    "rows",
    [
        "At will: fog cloud, light\n3/day each: blur, detect evil and good",
        "At will: fog cloud, light 3/day each: blur, detect evil and good",
        "at will:fog cloud,light3/day each:blur, detect evil and good.",
        "At will—fog cloud, light; 3/day—blur, detect evil and good",
        "* **At will**: _fog cloud, light_\n* **3/day each**: _blur_, and _detect evil and good_",
        "• At-will: <i>fog cloud</i>, light\r\n• 3 per day: blur, detect evil and good",
        "At will: fog cloud\n\nlight\n\n3/day each: blur\n\ndetect evil and good",
        "At will: fog cloud,\nlight\n3/day each: blur, detect evil and\ngood",
        "At will:\n- fog cloud\n- light\n3/day each:\n- blur\n- detect evil and good",
        "At will fog cloud, light\n3/day each blur, detect evil and good",
    ],
)
def test_the_layout_of_rows_does_not_matter(rows):
    spells = only_list("Innate Spellcasting", f"It can innately cast the following spells:\n{rows}")
    assert names(spells) == {"at will": ["fog cloud", "light"], "3/day": ["blur", "detect evil and good"]}
    assert [group.uses_each for group in spells.groups] == [None, 3]
    assert (spells.remark, spells.stands_for_text) == ("", True)


@pytest.mark.parametrize(
    ("label", "group"),
    [
        ("1st-5th level (3 5th-level slots):", SpellGroup("1st-5th", (), 5, shared_uses=3)),
        ("Level 2 (3 slots):", SpellGroup("2nd", (), 2, shared_uses=3)),
        ("2nd-level (3 slots)", SpellGroup("2nd", (), 2, shared_uses=3)),
        ("2nd (5/day)—", SpellGroup("2nd", (), 2, shared_uses=5)),
        ("2nd level:", SpellGroup("2nd", (), 2)),
        ("2nd (at will)—", SpellGroup("2nd (at will)", (), 2)),
        ("0 (at will)—", SpellGroup("0", (), 0)),
        ("Cantrips: (at will):", SpellGroup("cantrips", (), 0)),
        ("Constant—", SpellGroup("constant", ())),
        ("1/week each:", SpellGroup("1/week", (), uses_each=1)),
        ("3/day total:", SpellGroup("3/day total", (), shared_uses=3)),
        ("1/day (while wet):", SpellGroup("1/day (while wet)", (), uses_each=1)),
        ("7 rounds/day—", SpellGroup("7 rounds/day", ())),
        ("12 PE—", SpellGroup("12 PE", ())),
    ],
)
def test_labels(label, group):
    assert only_list("Spells", f"{label} blur").groups == (replace(group, spells=(ListedSpell("blur"),)),)


@pytest.mark.parametrize(
    ("item", "spell"),
    [
        ("hold person (2, DC 15)", ListedSpell("hold person", dc=15, times=2)),
        ("2xbless", ListedSpell("bless", times=2)),
        ("blessD (DC14)", ListedSpell("bless", dc=14, note="D")),
        ("blessᴰ", ListedSpell("bless", note="D")),
        ("summon monster IIID", ListedSpell("summon monster III", note="D")),
        ("beast shape IV", ListedSpell("beast shape IV")),
        ("mud wave (APG) (DC 20)", ListedSpell("mud wave", dc=20, note="APG")),
        ("mud waveUM, M (DC 20)", ListedSpell("mud wave", dc=20, note="UM, M")),
        ("mage armor (already cast)", ListedSpell("mage armor", note="already cast")),
        ("dispel magic, greater", ListedSpell("dispel magic, greater")),
        ("suggestion, mass (DC 19)", ListedSpell("suggestion, mass", dc=19)),
        ("empowered silent fireball", ListedSpell("fireball", ("empowered", "silent"))),
        ("fireball (maximised)", ListedSpell("fireball", ("maximized",))),
        ("quickened silent image", ListedSpell("silent image", ("quickened",))),
        ("enlarge person", ListedSpell("enlarge person")),
        ("see invisibility", ListedSpell("see invisibility")),
        ("augury (6 questions, CL 12th)", ListedSpell("augury", caster_level=12, note="6 questions")),
        ("ray (+8 ranged touch)", ListedSpell("ray", attack_bonus=8)),
        ("mud wave (as a 5th-level spell)", ListedSpell("mud wave", cast_at=5)),
        ("fly (self plus 1,000 lbs. only)", ListedSpell("fly", note="self plus 1,000 lbs. only")),
        ("summon (CL 3rd, 1 imp 40%)", ListedSpell("summon", note="CL 3rd, 1 imp 40%")),
        ("hex (DC 14 or DC 16)", ListedSpell("hex", note="DC 14 or DC 16")),
    ],
)
def test_items(item, spell):
    spells = only_list("Spells Prepared (CL 5th)", f"3rd—{item}, haste")
    assert spells.groups[0].spells == (spell, ListedSpell("haste"))
    assert spells.stands_for_text


def test_fifth_edition_has_no_silent_metamagic():
    assert names(only_list("Spellcasting", "At will: silent step")) == {"at will": ["silent step"]}


def test_a_pathfinder_title_gives_the_numbers():
    spells = only_list(
        "Cleric Spells Prepared (CL 5th; concentration –1; +4 touch)",
        "- 1st—bless (D), doom\n- 0 (at will)—light, 2 more\n- D Domain spell; Domains Air, Luck",
    )
    assert (spells.title, spells.caster_level, spells.concentration) == ("Cleric Spells Prepared", 5, -1)
    assert (spells.ability, spells.attack_bonus) == ("wis", None)
    assert [group.uses_each for group in spells.groups] == [1, None]
    assert spells.remark == "+4 touch. 2 more. D Domain spell; Domains Air, Luck."


@pytest.mark.parametrize(
    "rows",
    [
        "1st level (4 slots): bark skin*, sleep\n\n*Cast before a fight.",
        "1st level (4 slots): *bark skin*\\*, *sleep*\n\\*Cast before a fight.",
        "1st level (4 slots): *bark skin**, *sleep*\n*Cast before a fight.",
        "1st level (4 slots): bark skin*, sleep *Cast before a fight.",
    ],
)
def test_a_footnote_keeps_its_mark(rows):
    spells = only_list("Spellcasting", rows)
    assert spells.groups[0].spells == (ListedSpell("bark skin", note="*"), ListedSpell("sleep"))
    assert spells.remark == "*Cast before a fight."


def test_spells_at_will_before_the_rows():
    spells = only_list(
        "Spellcasting",
        "The seer can cast blur and detect evil and good at will and has the following spells prepared:\n"
        "1st level (2 slots): sleep",
    )
    assert names(spells) == {"at will": ["blur", "detect evil and good"], "1st": ["sleep"]}
    assert spells.remark == ""


def test_a_condition_stays_with_its_sentence():
    condition = "In moonlight the seer is a 5th-level spellcaster."
    spells = only_list(
        "Innate Spellcasting (Psionics)",
        f"{condition} It can cast the following spells, requiring no components:\nAt will: light",
    )
    assert spells.remark == f"Psionics. {condition} Requiring no components."


def test_the_sums_of_a_coven_are_worked_out():
    text = (
        "1st level (4 slots): sleep\n\nThe spell save DC is 12 + the seer's Intelligence modifier, and the "
        "spell attack bonus is 4 + the seer's Intelligence modifier."
    )
    spells = only_list("Shared Spellcasting", text, abilities={"int": 15})
    assert (spells.dc, spells.attack_bonus) == (14, 6)
    assert only_list("Shared Spellcasting", text).dc is None


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("(spell save DC 13) At will: blur\n\nAt night its spell save DC is 15.", "DC 13"),
        ("At will: blur\n\nOnly the eldest has the rest.\n\n1/day: sleep", "Only the eldest has the rest."),
        ("1/day: any one of the following: blur, sleep", "Any one of the following"),
        ("At will: blur, a spell that it has seen", "A spell that it has seen"),
        ("At will: blur Sand Stride. It ignores dunes.", "Sand Stride. It ignores dunes."),
        ("At will: blur\n\nEach casting deals it 1d6 damage.", "1d6 damage"),
    ],
)
def test_a_list_in_doubt_does_not_stand_for_its_text(text, kept):
    spells = only_list("Spellcasting", text)
    assert spells.groups[0].spells[0] == ListedSpell("blur")
    assert (spells.stands_for_text, spells.dc) == (False, None)
    assert kept in spells.remark


def test_lists_with_no_labels():
    assert names(only_list("Spell-Like Abilities", "Ghost Sound, Light")) == {"": ["Ghost Sound", "Light"]}
    rated = only_list("Spells", "light at will, blur (3/day), sleep 3/day")
    assert names(rated) == {"at will": ["light"], "3/day": ["blur", "sleep"]}
    coven = only_list(
        "Coven Magic",
        "Near its sisters, it can cast one of the following spells (spell save DC 11): Augury, or Scrying. "
        "It must then rest.",
    )
    assert (names(coven), coven.dc, coven.stands_for_text) == ({"": ["Augury", "Scrying"]}, 11, False)


def test_a_list_among_the_stats():
    (spells,) = read_spell_lists(seer(stats={"Spell-Like Abilities": "(CL 6th) At will-daze; 1/day-blur"}))
    assert (names(spells), spells.caster_level) == ({"at will": ["daze"], "1/day": ["blur"]}, 6)
    assert spells.spans[0].key == ("stats", "Spell-Like Abilities")


def test_lists_that_have_run_into_another_line():
    first = "Spell-Like Abilities (CL 3rd) At will-daze "
    second = "Bard Spells Known (CL 2nd) 1st (3/day)-sleep (DC 13)"
    creature = seer(special_attacks=f"pounce {first}{second}")
    lists = read_spell_lists(creature)
    assert [(names(each), each.caster_level) for each in lists] == [
        ({"at will": ["daze"]}, 3),
        ({"1st": ["sleep"]}, 2),
    ]
    assert [each.spans[0].text_in(creature) for each in lists] == [first, second]
    assert not any(each.stands_for_text for each in lists)


def test_rows_that_were_imported_as_traits():
    traits = [("Spellcasting", OPENING), ("At will", "light"), ("1/day each", "blur"), ("Keen", "It hears.")]
    (spells,) = read_spell_lists(seer(trait=[{"name": name, "text": text} for name, text in traits]))
    assert (names(spells), spells.dc) == ({"at will": ["light"], "1/day": ["blur"]}, 14)
    assert [span.key[1] for span in spells.spans] == [0, 1, 2]


def test_one_innate_spell():
    spells = only_list(
        "Innate Spellcasting (1/Day)",
        "The seer can innately cast heat metal (spell save DC 10), requiring no material components. Its "
        "innate spellcasting ability is Charisma.",
    )
    assert spells.groups == (SpellGroup("1/day", (ListedSpell("heat metal", dc=10),), shared_uses=1),)
    assert (spells.ability, spells.stands_for_text) == ("cha", False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The seer casts *Misty Step*, using the same spellcasting ability as Spellcasting.", ["Misty Step"]),
        ("The seer uses Spellcasting to cast Bless, Bane, or Wall of Ice.", ["Bless", "Bane", "Wall of Ice"]),
        ("The seer casts Fog Cloud on itself, and it can fly.", ["Fog Cloud"]),
        ("As a reaction, she can cast reed dart at the attacker.", ["reed dart"]),
    ],
)
def test_a_spell_in_passing_takes_the_numbers_of_the_list(text, expected):
    creature = seer(action=[SPELLCASTING], bonus_action=[{"name": "Trick", "text": f"It hums. {text}"}])
    _, spells = read_spell_lists(creature)
    assert names(spells) == {"bonus action": expected}
    assert (spells.dc, spells.attack_bonus, spells.stands_for_text) == (15, 7, False)
    assert [span.text_in(creature) for span in spells.spans] == [text]


def test_a_multiattack_counts_only_for_a_level_that_the_list_lacks():
    def lists(cast):
        text = f"The seer makes two attacks. It can replace one with a use of Spellcasting to cast {cast}."
        return read_spell_lists(seer(action=[{"name": "Multiattack", "text": text}, SPELLCASTING]))

    assert len(lists("Mud Wave (level 4 version)")) == len(lists("Reed Dart")) == 1
    assert lists("Fog Cloud (level 2 version)")[1].groups[0].spells == (ListedSpell("Fog Cloud", cast_at=2),)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Glow", "The seer casts dim light for 10 feet."),
        ("Net", "The seer casts nets at will-o'-wisps."),
        ("Ward", "When the seer casts Shield, it can also hide."),
        ("Ward", "A creature that casts Fireball near it is burned."),
        ("Puppet", "On a failure, the target casts Command."),
        ("Store", "When told to, the seer casts the stored spell."),
        ("Cantrip", "The seer casts a cantrip."),
        ("Moods", "1 - Calm: it rests\n2 - Wild: it bites"),
        ("Tide", "1st: ebb, 2nd: flood"),
        ("Spells", "A seer casts spells as a 7th-level druid."),
        ("Spell-Like Abilities", "see below"),
    ],
)
def test_what_is_no_list(name, text):
    assert read_spell_lists(with_trait(name, text)) == ()


NAMES = ["blur", "bull's strength", "open/close", "create food and water", "heal, mass", "beast shape II"]
SPELLS = st.builds(
    ListedSpell,
    name=st.sampled_from(NAMES),
    metamagic=st.sampled_from([(), ("empowered",), ("quickened", "maximized")]),
    dc=st.none() | st.integers(10, 30),
    cast_at=st.none() | st.integers(1, 9),
    note=st.sampled_from(["", "self only", "1d4 imps, 30 ft. away", "at will: by night"]),
)
LABELS = {
    "Cantrips (at will)": SpellGroup("cantrips", (), 0),
    "1st level (4 slots)": SpellGroup("1st", (), 1, shared_uses=4),
    "3rd (6/day)": SpellGroup("3rd", (), 3, shared_uses=6),
    "At will": SpellGroup("at will", ()),
    "Constant": SpellGroup("constant", ()),
    "2/day each": SpellGroup("2/day", (), uses_each=2),
}
ROWS = st.dictionaries(st.sampled_from(list(LABELS)), st.lists(SPELLS, min_size=1, max_size=4), min_size=1)


def worded(spell, emphasis):
    details = [
        spell.dc and f"DC {spell.dc}",
        spell.cast_at and f"level {spell.cast_at} version",
        spell.note,
    ]
    bracket = ", ".join(filter(None, details))
    name = " ".join([*spell.metamagic, spell.name])
    return f"{emphasis}{name}{emphasis}" + (f" ({bracket})" if bracket else "")


@given(
    ROWS,
    st.sampled_from(["\n", "\n\n", "\n- ", "\n• ", "\n* ", " ", "; "]),
    st.sampled_from([": ", ":", "—", " - ", "-"]),
    st.sampled_from(["", "*", "_"]),
)
def test_a_list_that_is_worded_reads_back(rows, between, separator, emphasis):
    lines = [
        label + separator + ", ".join(worded(spell, emphasis) for spell in spells)
        for label, spells in rows.items()
    ]
    groups = tuple(replace(LABELS[label], spells=tuple(spells)) for label, spells in rows.items())
    read = only_list("Spellcasting", between.join([OPENING, *lines]))
    assert read == SpellList("Spellcasting", groups, 14, 6, 9, "wis")


PIECES = [
    *(
        OPENING,
        "At will:",
        "3/day each:",
        "2nd (4/day)—",
        "(",
        ")",
        ",",
        ";",
        ".",
        ":",
        "*",
        "\n",
        "\n\n",
        "-",
    ),
    *("blur", "greater", "D", "DC 12", "or", "and", "The seer casts", "Spells Known (CL 2nd)", "Domains"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=12), st.lists(st.sampled_from(PIECES), max_size=12))
def test_a_strange_word_is_never_lost(before, after):
    creature = with_trait("Spellcasting", " ".join([*before, "zyzzyva", *after]))
    for spells in read_spell_lists(creature):
        read = " ".join(span.text_in(creature) for span in spells.spans)
        assert "zyzzyva" not in read or re.search("[Zz]yzzyva", repr(spells))
