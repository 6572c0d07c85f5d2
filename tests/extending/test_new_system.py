import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from sheetgen import bundled
from tests import pdfs

STARTER = """system = "coin"
pc = { name = "Wren", lucky_coins = 3, omens = ["crow", "comet"] }
creature = { name = "Magpie", coins = 2 }
encounter = { name = "The Wager", creatures = ["Magpie"] }
rules.coin.heads_needed = 1
"""


def test_a_system_is_its_own_folder_and_one_line_of_the_registry(tmp_path):
    package = shutil.copytree(bundled.PACKAGE, tmp_path / "code/sheetgen")
    shutil.copytree(bundled.TEMPLATES, tmp_path / "code/templates")
    folder = package / "systems/coin"
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("coin_system.py"), folder / "system.py")
    (folder / "starter.toml").write_text(STARTER)
    registry = package / "systems/registry.py"
    registry.write_text(registry.read_text("utf-8").replace("_FOLDERS = (", '_FOLDERS = ("coin", '), "utf-8")

    def sheetgen(*arguments):
        environment = os.environ | {"PYTHONPATH": str(package.parent), "SHEETGEN_CACHE_DIR": "cache"}
        command = [sys.executable, "-m", "sheetgen", *arguments]
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert "coin, pathfinder" in sheetgen("init", "--help")
    sheetgen("init", "game", "--system", "Heads or Tails")
    schema = json.loads((tmp_path / "game/sheetgen.schema.json").read_text("utf-8"))
    assert "coin" in schema["properties"]["rules"]["properties"]
    assert "coins" in schema["definitions"]["CoinCreature"]["properties"]

    sheetgen("build", "game", "--strict", "--jobs", "1")
    assert "Wins 3/4" in pdfs.text(tmp_path / "output/cards.pdf")
    assert all(words in pdfs.text(tmp_path / "output/sheet.pdf") for words in ("Wins 3/4", "Heads wins"))
    sheetgen("sheet", "game", "-o", "sheet.json")
    assert json.loads((tmp_path / "sheet.json").read_text())["entries"][0]["chances"] == ["3/4"]
    sheetgen("screen", "game", "-o", "screen.html")
    assert all(
        words in (tmp_path / "screen.html").read_text("utf-8") for words in ("Coins screen", "Heads wins")
    )
    sheetgen("tents", "game", "-o", "tents.json")
    tents = json.loads((tmp_path / "tents.json").read_text())["entries"]
    assert [tent["figures"] for tent in tents] == [{"Lucky coins": "3"}, {"Coins": "2"}]
    sheetgen("cards", "game", "--only", "Wren", "-o", "cards.html")
    assert "crow; comet" in (tmp_path / "cards.html").read_text("utf-8")
    assert "#123456" in (tmp_path / "cards.html").read_text("utf-8")
