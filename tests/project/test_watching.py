import threading
from pathlib import Path

import pytest

from sheetgen import api
from sheetgen.pipeline import watching
from tests.platforms import needs_links


def refuse(*paths, **options):
    raise OSError("OS file watch limit reached")
    yield


@pytest.fixture
def watch(write, monkeypatch, tmp_path):
    """Gives a function that waits until a watcher is idle, calls `save`, and says whether that was seen."""
    monkeypatch.chdir(tmp_path)
    write("# first", "input/game.toml")
    looks = []
    is_idle = threading.Event()
    snapshot = watching._snapshot

    def counted(request):
        looks.append(snapshot(request))
        if len(looks) == 2:
            is_idle.set()
        return looks[-1]

    monkeypatch.setattr(watching, "_snapshot", counted)
    monkeypatch.setattr(watching, "_LONGEST_SILENCE_SECONDS", 3600)

    def is_seen(save):
        changes = api.changes(api.Request("build", (Path("input/game.toml"),)))
        next(changes)
        waiting = threading.Thread(target=next, args=(changes,), daemon=True)
        waiting.start()
        assert is_idle.wait(60)
        save(looks)
        waiting.join(60)
        return not waiting.is_alive()

    return is_seen


@pytest.mark.parametrize("can_listen", [True, False])
def test_a_save_by_renaming_is_seen(watch, write, monkeypatch, can_listen):
    if not can_listen:
        monkeypatch.setattr(watching.watchfiles, "watch", refuse)
    assert watch(lambda looks: write("# second", "input/.swap").replace("input/game.toml"))


def test_no_file_is_looked_at_while_nothing_happens(watch, write):
    def save(looks):
        threading.Event().wait(1)
        assert len(looks) == 2
        write("# new", "input/new/folder/more.toml")

    assert watch(save)


@needs_links
def test_a_linked_file_is_seen_where_it_really_is(watch, write, tmp_path_factory):
    real = write("h2 {}", tmp_path_factory.mktemp("elsewhere") / "look.css")
    Path("input/look.css").symlink_to(real)
    assert watch(lambda looks: write("h2 { color: red }", real.with_name(".swap")).replace(real))
