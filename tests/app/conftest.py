import pytest

from sheetgen.app.server import create_app
from sheetgen.app.session import Session

GAME = """# Our Tuesday game
system = "5e"

[[creature]]   # the boss
name = "Weir Brute"
cr = 2
"Armor Class" = 14   # hide
hp = 45

[[creature.action]]
name = "Club"   # not a mace
text = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) bludgeoning damage."

# The party
[[pc]]
name = "Ayla"
level = 3
ac = 16
hp = 28

[[creature]]
name = "Reed Imp"
cr = "1/4"
ac = 12
hp = 7

[[encounter]]
name = "The Weir"
creatures = { "Weir Brute" = 1, "Reed Imp" = 2 }   # two are enough
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    """The one file of a small project."""
    monkeypatch.setenv("SHEETGEN_CACHE_DIR", str(tmp_path / "cache"))
    path = tmp_path / "tuesday" / "input" / "game.toml"
    path.parent.mkdir(parents=True)
    path.write_text(GAME)
    (tmp_path / "tuesday" / "sheetgen.toml").write_text("# Settings\n")
    return path


@pytest.fixture
def session(game):
    session = Session(game.parent.parent)
    with session.at_exit:
        yield session


@pytest.fixture
def client(session):
    """A browser that has been given the address, with no server between."""
    client = create_app(session, "secret").test_client()
    client.get("/?token=secret")
    return client
