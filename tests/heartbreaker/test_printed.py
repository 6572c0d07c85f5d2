"""What cards, sheets and the rules page say."""

import re

import pytest
from pydantic import ValidationError

from sheetgen.blocks import Cell, Figures, Grid, Rolls, Track
from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from sheetgen.systems.heartbreaker.check import Check
from sheetgen.systems.heartbreaker.system import SYSTEM
from sheetgen.systems.heartbreaker.views import VIEWS
from tests.cards import text_of

WARDEN = {"name": "Warden", "fortitude": 4, "reflex": 2, "armor": 3}
WARDEN["attack"] = [{"name": "Pike", "bonus": 5, "threat": 3, "dc": 15}]
MAREN = {"name": "Maren", "fortitude": 5, "reflex": 1, "attack": {"name": "Axe", "bonus": 4, "dc": 16}}


def house_rules(charts="both", full=False, **house):
    return HouseRules((SYSTEM.rules.model_validate(house),), charts, has_all_rows=full)


def warden(keys=WARDEN, **house):
    return ResolvedEntry(SYSTEM.creature.model_validate(keys), house_rules(**house))


def card(keys=WARDEN, **house):
    return VIEWS.creature.card(VIEWS.creature.analyse(warden(keys, **house)))


def fight(pc=MAREN, count=1, creature=WARDEN, **house):
    party = [ResolvedEntry(SYSTEM.pc.model_validate(pc))]
    return VIEWS.fight.analyse([Foe(warden(creature, **house), count)], party)


def sheet(**keys):
    return VIEWS.fight.parts(fight(**keys))


def rows(blocks, title):
    grid = next(block for block in blocks if isinstance(block, Grid) and block.heading.title == title)
    return [
        [f"{cell.text} {cell.detail}".strip() if isinstance(cell, Cell) else cell for cell in row]
        for row in grid.rows
    ]


def needs(foe):
    """Each band's heading, and the cells of each of its rows."""
    return {
        band.heading.title: [[cell.text for cell in row.needs] for row in band.rows]
        for band in foe.panel
        if isinstance(band, Rolls)
    }


def tracks(blocks):
    return {block.label: [box.text for box in block.boxes] for block in blocks if isinstance(block, Track)}


def test_the_dc_grid_gives_the_dice_alone_and_odds():
    assert rows(card().blocks, "Damage Save")[2] == [*("15", "≤3 15%", "≤11 40%", "≤26 35%", "27+ 10%")]
    assert "**≤1** death, **≤6** a hit, **≤16** no change, **17+** stable" in text_of(card())


def test_a_card_has_attacks_then_traits_then_charts_and_repeats_nothing_of_its_strip():
    strip, *below = card(WARDEN | {"trait": [{"name": "Alert", "text": "Never dozes."}], "armor": 5}).blocks
    assert isinstance(strip, Figures)
    assert ("Armor", "16–20") in strip.items
    assert [below[0].lead, below[1].lead, below[2].heading.title] == ["Pike.", "Alert.", "Damage Save"]
    assert below[0].text == "+5, threat 18–20: dodge **DC 15**, error 1–3. Damage Save **DC 15**."
    assert not any(value in text_of(below) for value in ("16–20", "+4"))


def test_hits_widen_errors_and_wounds_come_off_the_roll():
    grid = rows(card().blocks, "Dying at DC 15")
    assert grid[0] == ["0", "15%", "15%", "25%", "34%", "41%", "48%"]
    assert [row[1] for row in grid] == ["15%", "20%", "25%", "30%", "35%"]


def test_gritty_wounds_count_double():
    blocks = card(wound_penalty=2).blocks
    assert [row[1] for row in rows(blocks, "Dying at DC 15")][:3] == ["15%", "25%", "35%"]
    assert tracks(blocks)["Wounds"][:3] == ["−2", "−4", "−6"]


def test_the_damage_check_runs_the_other_way_with_other_odds():
    analysis = VIEWS.creature.analyse(warden(damage_check=True))
    exported = VIEWS.creature.export(analysis)
    blocks = VIEWS.creature.card(analysis).blocks
    save = exported["damage_saves"][2]
    check = exported["damage_checks"][2]
    assert (check["bonus"], check["dc"], check["error"]) == (5, 14, 3)
    assert check["dying"] < save["dying"]
    assert len(rows(blocks, "Damage Check")) == 5
    assert tracks(blocks)["Hits"][:2] == ["19+", "18+"]


def test_a_character_makes_damage_saves_whoever_rolls_for_creatures():
    maren = ResolvedEntry(SYSTEM.pc.model_validate(MAREN), house_rules(damage_check=True))
    blocks = VIEWS.character.card(VIEWS.character.analyse(maren)).blocks
    assert rows(blocks, "Damage Save")[2][1] == "≤2 10%"
    assert ("Armor", "none") in VIEWS.tent(maren).figures
    assert ("Init", "+1") in VIEWS.tent(maren).saves


def test_the_outlook_has_its_checks_its_endurance_and_its_gambles():
    assert [(row[0], row[-2]) for row in rows(card().blocks, "Outlook")] == [
        ("Pike", "35%"),
        ("Defense", "20%"),
        ("Blows to dying", "3.3"),
        ("Gamble to save", "5"),
        ("… to be unhurt", "5"),
    ]


def test_a_card_prints_only_what_it_is_given():
    assert card({"name": "Shade"}).blocks == ()
    assert not any(isinstance(block, Grid) for block in card(charts="none").blocks)


def test_a_sheet_gives_what_the_dice_alone_must_show():
    parts = sheet()
    assert needs(parts.foes[0]) == {
        "They roll": [["15+"], ["≤2 ≤10 ≤25"], ["9+"]],
        "You roll": [["≤4 ≤12 ≤28"]],
    }
    assert [row.figures[-1].text for row in parts.tracker.rows] == ["≤0 ≤5 ≤15", "≤1 ≤6 ≤16"]


@pytest.mark.parametrize("dc", [1, 14, 15])
@pytest.mark.parametrize("critical_failure", ["half or less", "less than half"])
def test_the_three_numbers_sort_every_throw_as_the_rules_do(dc, critical_failure):
    creature = WARDEN | {"attack": {"name": "Frost", "dc": dc}}
    (foe,) = sheet(creature=creature, critical_failure=critical_failure).foes
    (cell,) = needs(foe)["They roll"][0]
    limits = [int(limit.replace("−", "-")) for limit in cell.split("≤")[1:]]
    for dice in range(-19, 41):
        total = dice + MAREN["fortitude"]
        is_awful = total <= dc / 2 if critical_failure == "half or less" else total < dc / 2
        outcome = 0 if is_awful else 1 + (total > dc) + (total > 2 * dc)
        assert sum(dice > limit for limit in limits) == outcome


def test_a_second_attack_has_a_row_and_every_text_is_printed_once():
    net = {"name": "Net", "bonus": 2, "threat": 2, "text": "Holds the target."}
    glare = {"name": "Glare", "text": "The target flinches."}
    party = [MAREN, MAREN | {"name": "Tobit", "attack": [MAREN["attack"], net]}]
    foe = Foe(warden(WARDEN | {"attack": [glare, net | {"text": "Drags."}]}), 1)
    parts = VIEWS.fight.parts(
        VIEWS.fight.analyse([foe], [ResolvedEntry(SYSTEM.pc.model_validate(pc)) for pc in party])
    )
    bands = needs(parts.foes[0])
    assert bands["They roll"][-2:] == [["9+", "9+"], ["–", "11+"]]
    assert len(bands["You roll"]) == 1
    for words in ("Holds the target.", "The target flinches.", "Drags.", "Net (threat 19–20)"):
        assert text_of(parts).count(words) == 1


def test_a_large_partys_attacks_are_listed_once_and_not_in_each_panel():
    party = [ResolvedEntry(SYSTEM.pc.model_validate(MAREN | {"name": name})) for name in "ABCDEF"]
    parts = VIEWS.fight.parts(VIEWS.fight.analyse([Foe(warden(), 1)], party))
    assert [note.text for note in parts.tracker.notes] == ["Axe +4, DC 16."] * 6
    assert "Axe" not in text_of(parts.foes)


def test_each_creature_plays_by_its_own_house_rules():
    house = {"wound_penalty": 2, "damage_check": True, "base_dc": 12, "death_dc": 14}
    foes = [Foe(warden(WARDEN | {"name": "Troll"}, **house), 1), Foe(warden(), 1)]
    analysis = VIEWS.fight.analyse(foes, [ResolvedEntry(SYSTEM.pc.model_validate(MAREN))])
    parts = VIEWS.fight.parts(analysis)
    troll, plain = parts.foes
    assert needs(troll)["They roll"][-2:] == [["11+"], ["≤4 ≤12 ≤28"]]
    assert needs(plain) == needs(sheet().foes[0])
    assert [row.pools[0].boxes[-1].text for row in parts.tracker.rows] == ["−5", "+10", "−5"]
    assert [row.figures[-1].text for row in parts.tracker.rows] == ["≤0 ≤5 ≤15", "≤3 ≤10 ≤24", "≤1 ≤6 ≤16"]
    assert "Each **wound** is −2" in text_of(troll)
    assert "in this panel" not in text_of(plain)
    assert [row["check"]["dc"] for row in VIEWS.fight.export(analysis)["matchups"]] == [17, 14, 15, 12]


def test_the_party_plays_by_the_rules_that_the_creatures_share():
    foes = [Foe(warden(wound_penalty=2), 1), Foe(warden(WARDEN | {"name": "B"}, wound_penalty=2, dcs=9), 1)]
    parts = VIEWS.fight.parts(VIEWS.fight.analyse(foes, [ResolvedEntry(SYSTEM.pc.model_validate(MAREN))]))
    assert parts.tracker.rows[0].pools[0].boxes[-1].text == "−10"
    assert "in this panel" not in text_of(parts)


def test_a_lean_sheet_has_no_back_and_works_out_no_odds(monkeypatch):
    monkeypatch.delattr(Check, "odds")
    parts = sheet(count=6)
    assert (parts.foes[0].overleaf, parts.overleaf, parts.guide) == ((), (), ())
    assert [track.label for track in parts.tracker.rows[1].pools] == list("123456")


def test_full_tables_have_the_odds():
    parts = sheet(count=6, full=True)
    blocks = parts.foes[0].overleaf
    assert rows(blocks, "Pike")[0][:7] == ["Maren", "15+", "≤2", "≤10", "≤25", "26+", "10"]
    assert rows(blocks, "Attacking it")[0][1:7] == ["9+", "≤4", "≤12", "≤28", "29+", "20"]
    assert [row[0] for row in rows(blocks, "Ganging up")] == ["2 of them", "3 of them", "4 of them"]
    assert rows(parts.overleaf, "As chips pile up")[0][2] == "10"
    assert sheet(full=True, charts="none").foes[0].overleaf == ()


def test_a_missing_defense_is_named_once():
    twice = WARDEN | {"attack": WARDEN["attack"] * 2}
    findings = fight({"name": "Pip"}, creature=twice).findings
    assert [finding.about for finding in findings] == [("pc", "Pip")] * 2
    assert '"fortitude"' in findings[0].message
    assert '"reflex"' in findings[1].message


def test_initiative_is_reflex_unless_given():
    assert [row.initiative for row in sheet().tracker.rows] == ["+1", "+2"]
    assert sheet(pc=MAREN | {"initiative": 3}).tracker.rows[0].initiative == "+3"


def test_a_fight_with_no_party_still_has_its_chips_and_its_dcs():
    parts = VIEWS.fight.parts(VIEWS.fight.analyse([Foe(warden(), 2)], []))
    assert len(parts.tracker.rows[0].pools) == 2
    assert [row.roll for row in parts.foes[0].panel[0].rows] == ["Ref DC 15", "Fort DC 15"]


@pytest.mark.parametrize(
    ("house", "words"),
    [
        ({"heroic": True}, "−1 to Damage Saves and death saves only"),
        ({"wound_penalty": 2}, "−2 to all checks"),
        ({"critical_failure": "less than half"}, "less than half of it"),
        ({"failures_to_die": 2}, "death the second time"),
        ({"death_dc": 7}, "against DC 7"),
        ({"chain": "both"}, "of the same sign"),
        ({"damage_check": True}, "in place of a creature's save"),
        ({"gamble": 3}, "by up to 3"),
        ({"base_dc": 11}, "11 + the target's Reflex"),
    ],
)
def test_the_rules_page_has_the_house_rules(house, words):
    def text(page):
        return " ".join(getattr(block, "text", "") for block in page.blocks)

    assert words in text(VIEWS.rules_page(house_rules(**house)))
    assert words not in text(VIEWS.rules_page(HouseRules()))


@pytest.mark.parametrize(
    ("model", "keys", "words"),
    [
        (SYSTEM.rules, {"dcs": [10, 0]}, "from 1 to 200, not 0"),
        (SYSTEM.rules, {"dcs": []}, "from 1 to 20 DCs"),
        (SYSTEM.rules, {"chain": "all"}, '"none", "threats", "both"'),
        (SYSTEM.creature, {"name": "A", "armor": 21}, "from 0 to 20, not 21"),
        (SYSTEM.pc, {"name": "A", "attack": [{"name": "B", "dc": 0}]}, "from 1 to 200, not 0"),
    ],
)
def test_bad_values_name_what_is_allowed(model, keys, words):
    with pytest.raises(ValidationError, match=re.escape(words)):
        model.model_validate(keys)
