import textwrap

import pytest


def note(fields):
    return f"```statblock\nname: Eel\nac: 12\nhp: 2\n{fields}\n```\n"


def test_the_note_is_the_description(imported, sample):
    assert imported(sample("obsidian-fifth.md"))["description"] == "It keeps the fen in order."


def test_invalid_yaml_loses_no_text(imported):
    creature = imported(
        note(
            "traits:\n  - name: Curse\n    desc: It bites. Save: DC 12\nPoison: mild\n\n"
            "A paragraph at the margin.\n"
            '  - name: Quiet\n    desc: "Hush," it says.\n  - name: Odd\n    desc: *Very* odd.\nlanguages: No'
        )
    )
    assert creature["trait"] == [
        {"name": "Curse", "text": "It bites. Save: DC 12\n\nPoison: mild\n\nA paragraph at the margin."},
        {"name": "Quiet", "text": '"Hush," it says.'},
        {"name": "Odd", "text": "*Very* odd."},
    ]
    assert creature["stats"] == {"Languages": "No"}


def test_front_matter_callouts_and_several_blocks(attempt, imported):
    plain = imported(note("cr: 1/8"))
    front_matter = "---\nstatblock: true\nname: Eel\nac: 12\nhp: 2\ncr: 1/8\n---\n"
    assert imported(f"{front_matter}```statblock\nmonster: Eel\n```") == plain
    assert imported(textwrap.indent(note("cr: 1/8"), "> ")) == plain
    _, creatures = attempt(note("") + note(""))
    assert sorted(creatures) == ["eel", "eel-2"]


def test_spells_links_and_dice_codes(imported):
    creature = imported(
        note(
            'spells:\n  - "It casts:"\n  - At will: "[fog](spells/fog.md)"\n'
            'traits:\n  - name: Zap\n    desc: "`dice:1d20+4|noform|text(+4)` for `dice: 2d6`"'
        )
    )
    assert creature["trait"] == [
        {"name": "Zap", "text": "+4 for 2d6"},
        {"name": "Spellcasting", "text": "It casts:\n\n- At will: fog"},
    ]


# Each alias stands for nine of the one before it.
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(20))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (note(BOMB), "over the limit"),
        (note("traits: " + "[" * 5000), "nested over the limit"),
        (note("layout: Basic Fate Core Layout"), "another game"),
        ("```statblock\nmonster: Eel\nhp: 9\n```", 'builds on "Eel"'),
        ("```statblock\n```", "has no fields"),
    ],
    ids=lambda value: value[:25],
)
def test_refusals(refused, content, cause):
    assert cause in refused(content)


def test_yaml_tags_run_nothing(imported):
    assert imported(note("speed: !!python/object/apply:os.getcwd fast"))["stats"] == {"Speed": "fast"}
