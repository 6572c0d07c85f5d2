import json
import tomllib

import pytest

from sheetgen import limits


def monster(name, **more):
    return {"name": name, "armor_class": 12, "hit_points": 9, **more}


def test_standard_input_goes_to_the_default_folder(run, sample, tmp_path):
    result = run("import", "-", stdin=sample("pathfinder.txt").encode("cp1252"))
    assert (
        result.stdout.replace("\\", "/").splitlines()[0]
        == "input/imported: 1 imported (Pathfinder text), 1 charted, 0 skipped."
    )
    assert 'int = "—"' in (tmp_path / "input/imported/peat-hulk.toml").read_text("utf-8")


def test_only_force_overwrites(run, write, tmp_path):
    write(json.dumps([monster("Eel"), monster("Newt")]), "book.json")
    run("import", "book.json")
    again = run("import", "book.json")
    assert again.exit_code == 0
    assert "2 of the files did not change" in again.stdout

    edited = write("# mine", "input/imported/eel.toml")
    result = run("import", "book.json")
    assert (result.exit_code, edited.read_text()) == (1, "# mine")
    assert "eel.toml" in result.stderr
    assert "--force" in result.stderr
    assert "1 imported (Open5e v1), 0 charted, 1 skipped" in result.stdout

    assert run("import", "book.json", "--force").exit_code == 0
    assert tomllib.loads(edited.read_text())["creature"]["name"] == "Eel"


def test_names_give_distinct_safe_files(attempt):
    _, creatures = attempt([monster("Eel"), monster("EEL"), monster("../../up/Eel"), monster("Con")])
    assert sorted(creatures) == ["con-entry", "eel", "eel-2", "up-eel"]


def test_bad_creatures_do_not_stop_the_rest(attempt):
    long = monster("Windbag", desc="word " * 21_000)
    result, creatures = attempt([None, monster(""), long, {"name": "Husk"}, monster("Eel")])
    assert (result.exit_code, list(creatures)) == (1, ["eel"])
    assert "1 imported (Open5e v1), 0 charted, 4 skipped" in result.stdout
    assert 'skipped creature "Windbag": its text is over the limit of 100,000 characters' in result.stderr


def test_a_bad_file_does_not_stop_the_rest(run, write):
    write(json.dumps(monster("Eel")), "eel.json")
    result = run("import", "missing.json", "eel.json")
    assert result.exit_code == 1
    assert "missing.json: error: cannot read this file" in result.stderr
    assert "1 imported" in result.stdout


def test_a_value_that_does_not_fit_moves_to_stats(attempt):
    result, creatures = attempt(monster("Eel", strength="varies", dexterity=14))
    assert result.exit_code == 0
    assert creatures["eel"]["abilities"] == {"dex": 14}
    assert creatures["eel"]["stats"] == {"Abilities str": "varies"}
    assert "kept under stats" in result.stderr


def test_an_unread_attack_is_kept_with_a_warning_at_its_line(attempt, sample, tmp_path):
    result, creatures = attempt(sample("pathfinder.txt").replace("Melee bite +9", "Melee bite +9 +x 7"))
    lines = (tmp_path / "out/peat-hulk.toml").read_text("utf-8").split("\n")
    line = next(number for number, text in enumerate(lines, 1) if text.startswith("melee"))
    assert result.exit_code == 0
    assert f'peat-hulk.toml:{line}: warning: creature "Peat Hulk"' in result.stderr
    assert creatures["peat-hulk"]["melee"].startswith("bite +9 +x 7 (1d8+4")


def test_the_summary_names_fields_not_carried_over(attempt, sample):
    result, creatures = attempt(sample("5e-database.json"))
    assert "Fields not carried over: actions.actions, actions.attack_bonus, image, index." in result.stdout
    assert "image" not in creatures["fen-warden"]


def test_a_folder_passes_over_other_files(run, write, sample):
    write(sample("fifth.txt"), "vault/deep/warden.md")
    write(sample("fifth.txt"), "vault/.trash/warden.md")
    write("Session notes", "vault/diary.md")
    write(b"\x89PNG\0", "vault/map.png")
    result = run("import", "vault")
    assert result.exit_code == 0
    assert "1 imported" in result.stdout
    assert "diary.md, map.png" in result.stderr


def test_a_folder_with_no_creatures_is_an_error(run, write):
    write("Session notes", "vault/diary.md")
    result = run("import", "vault")
    assert result.exit_code == 1
    assert "no creatures found in this folder" in result.stderr


def test_an_output_that_is_a_file(run, write, sample):
    write(sample("fifth.txt"), "warden.txt")
    result = run("import", "warden.txt", "-o", "warden.txt")
    assert result.exit_code == 1
    assert "Choose another place with -o" in result.stderr


@pytest.mark.parametrize("arguments", [(), ("x.csv", "--system", "gurps")])
def test_wrong_calls(run, arguments):
    assert run("import", *arguments).exit_code == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("Dear diary", "no creatures found"),
        (b"%PDF-1.7", "this PDF is damaged"),
        (b"\xd0\xcf\x11\xe0\0", "Save it as xlsx"),
        (b"PK\x03\x04 cut short", "damaged"),
        ('system = "5e"\n[creature]\nname = "Eel"', "already sheetgen's TOML"),
        ('[{"name": "Eel",\n "armor_class": }]', "book:2: error: this is not valid JSON"),
        ('[{"name": "Eel",}]', "a comma comes just before"),
        ('[{"name": "Ee', "ends too soon"),
        ('{"results": [{"index": "eel", "url": "/eel"}]}', "only lists names"),
        ("[" * 100_000, "nested over the limit"),
        ('{"armor_class": 1, "name": ' + "[" * 200 + "]" * 200 + "}", "nested over the limit"),
        (json.dumps([{"armor_class": 1}] * 20_001), "limit of 20,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause(refused, content, cause):
    assert cause in refused(content)


def test_the_size_limit(refused, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_BYTES", limits.MEGABYTE)
    assert "over the limit of 1 MB" in refused(" " * (limits.MEGABYTE + 1))
