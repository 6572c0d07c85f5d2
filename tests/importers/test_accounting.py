"""Nothing is imported as what it is not, and all that is skipped is counted and named, once."""

import json

import pytest

from tests.platforms import needs_links

EEL = {"name": "Eel", "armor_class": 12, "hit_points": 9}
HAZARD = {"_id": "a1", "name": "Pit", "type": "hazard", "system": {"saves": {"fortitude": {"value": 5}}}}


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (HAZARD, "from Foundry's pf2e system, but no NPC"),
        (HAZARD | {"type": "npc", "system": {"attributes": {}}}, "from Foundry VTT"),
        (HAZARD | {"type": "npc", "_stats": {"systemId": "sf2e"}}, "no NPC of dnd5e, pf1 or pf2e"),
        ({"creature": [{"name": "Eel", "level": 1, "abilityMods": {}}]}, "Pathfinder 2e creature"),
        (EEL | {"level": 1, "fortitude": 7}, "Pathfinder 2e creature"),
        (EEL | {"cr": 1, "saves": {"fort": 3}}, "Pathfinder or 3.5 creature"),
        ([{"index": "mail", "name": "Mail", "armor_class": {"base": 14}, "cost": {}}], "equipment"),
        ([{"index": "bard", "name": "Bard", "proficiencies": []}], "no creatures found"),
        ({"item": [{"name": "Old Mail", "_copy": {"name": "Mail"}}]}, "no creatures found"),
    ],
)
def test_other_games_and_things_are_named(refused, content, what):
    assert what in refused(content)


def test_another_game_among_creatures_is_skipped(attempt):
    result, creatures = attempt([EEL, HAZARD])
    assert (list(creatures), "1 skipped" in result.stdout) == (["eel"], True)
    assert 'skipped creature "Pit": it is from Foundry' in result.stderr


def test_a_folder_says_once_what_its_other_files_are(run, write):
    for name, content in {"a": HAZARD, "b": HAZARD, "c": EEL}.items():
        write(json.dumps(content), f"vault/{name}.json")
    result = run("import", "vault")
    (warning,) = result.stderr.splitlines()
    assert (result.exit_code, "pf2e" in warning, "b.json" in warning) == (0, True, True)


def test_a_sheet_with_no_statistics_is_doubted(attempt):
    result, _ = attempt("name,description\nRope,Fifty feet of it.", "--system", "5e")
    assert "may not be creatures" in result.stderr


def test_a_warning_for_many_rows_comes_once(attempt):
    rows = "".join(f"Eel {number},12,slow{number}\n" for number in range(40))
    result, creatures = attempt(f"name,ac,initiative\n{rows}", "--system", "5e")
    (warning,) = result.stderr.splitlines()
    assert len(creatures) == 40
    assert warning.startswith('book:2: warning: creature "Eel 0"')
    assert "39 more warnings like this" in warning


def test_an_error_for_many_rows_comes_once_and_names_all(attempt):
    rows = "".join(f"Eel {number},12,spare\n" for number in range(40))
    result, _ = attempt(f"name,ac\n{rows}", "--system", "5e")
    (error,) = result.stderr.splitlines()
    assert "40 skipped" in result.stdout
    assert [number for number in range(40) if f'"Eel {number}"' not in error] == []


def test_a_broken_line_of_json_fails_alone(attempt):
    result, creatures = attempt(f'{json.dumps(EEL)}\n{{"name": "Newt", "hit_po\n{json.dumps(EEL)}\n')
    assert (len(creatures), "1 skipped" in result.stdout) == (2, True)
    assert 'book:2: error: skipped creature "Newt"' in result.stderr


def test_a_creature_with_no_name_is_told_by_its_place(attempt):
    result, _ = attempt({"ok": True, "beasts": [EEL, {"armor_class": 3}]})
    assert "1 skipped" in result.stdout
    assert "skipped a creature, number 2 in the file" in result.stderr


@pytest.mark.parametrize(
    "header",
    [
        "name,ac,hp,hpDice,initiativeBonus,strScore,dexSaveBonus,challengeRating,creatureType,acNotes",
        "NAME,ARMORCLASS,MAXHP,HITDICE,INITMOD,STRENGTH,DEXSAVE,CR,TYPE,ARMORDESC",
        "npc_name,ac_value,hp_max,hit_points_roll,init_bonus,strength_score,save_dex,cr,monster_type,ac_type",
        "Name,Armour Class,Avg. HP,HP Formula,Init. Mod.,Str,Dex Saving Throw,Challenge,Type,AC Source",
        "Name,BaseAC,HitPoints,HPDice,InitiativeModifier,StrengthScore,DexteritySave,CR,Type,ArmorType",
    ],
)
def test_every_spelling_of_a_column(imported, header):
    assert imported(f"{header}\nCrab,15,22,4d8+4,4,13,2,1,beast,shell", "--system", "5e") == {
        "system": "5e",
        "name": "Crab",
        "kind": "beast",
        "cr": 1,
        "ac": "15 (shell)",
        "hp": "22 (4d8+4)",
        "initiative": 4,
        "abilities": {"str": 13},
        "saves": {"dex": 2},
    }


def test_a_column_that_is_only_like_a_key_stays_text(imported):
    creature = imported("name,maxHp,hp,strMod,tempHp,ac,touchAC\nCrab,30,22,1,5,15,11", "--system", "pf1")
    assert (creature["hp"], creature["ac"]) == (22, "15, touch 11")
    assert creature["stats"] == {"maxHp": "30", "strMod": "1", "tempHp": "5"}


def test_attack_columns_in_camel_case(imported):
    line = imported(
        "name,ac,attackName,toHit,damageDice,damageType\nCrab,9,claw,4,1d6+2,cold", "--system", "5e"
    )
    assert line["melee"] == "claw +4 (1d6+2 cold)"
    table = imported("name,attack1Name,attack1ToHit,attack1Dmg\nCrab,claw,4,1d6+2", "--system", "5e")
    assert table["attack"] == [{"name": "claw", "bonus": 4, "damage": "1d6+2"}]


@needs_links
def test_a_linked_folder_is_not_passed_over_in_silence(run, write, tmp_path):
    write(json.dumps(EEL), "vault/eel.json")
    write(json.dumps(EEL), "elsewhere/eel.json")
    (tmp_path / "vault/more").symlink_to(tmp_path / "elsewhere")
    assert "more: warning: passed over this link" in run("import", "vault").stderr
    assert "1 imported" in run("import", "vault/more").stdout
