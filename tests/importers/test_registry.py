"""A new format needs one entry in the registry, and nothing else."""

import json
from itertools import groupby

import pytest

from sheetgen.importers import registry
from sheetgen.importers.contract import (
    BinaryFormat,
    Candidate,
    Contents,
    JsonDialect,
    JsonFileFormat,
    TextFormat,
    read_each_with,
)
from sheetgen.importers.creature import ImportedCreature


def beast(name):
    return ImportedCreature("5e", name, keys={"ac": "12"})


def one_beast(name):
    return Contents("Zoo", [Candidate(name, lambda: beast(name))])


ZOO_TEXT = TextFormat(
    name="Zoo",
    suffixes=(".zoo",),
    description="zoo lists",
    hint="A zoo list starts with ZOO.",
    recognizes=lambda text: text.startswith("ZOO "),
    read=lambda text, _options: one_beast(text.removeprefix("ZOO ")),
)
ZOO_BINARY = BinaryFormat(
    name="Zoo",
    suffixes=(".zoo",),
    recognizes=lambda data: data.startswith(b"%ZOO"),
    read=lambda data, _options: one_beast(data.removeprefix(b"%ZOO\0").decode()),
)
ZOO_DIALECT = JsonDialect(
    name="Zoo",
    suffixes=(".zoo",),
    description="Zookeeper",
    recognizes=lambda record: record.has("species"),
    make_reader=read_each_with(lambda record: beast(record.text("species"))),
)
ZOO_ROWS = JsonFileFormat(
    name="Zoo",
    suffixes=(".zoo",),
    recognizes=lambda file: file.items[0] == "zoo",
    read=lambda file: one_beast(file.items[1]),
)


@pytest.fixture
def register(monkeypatch):
    return lambda new: monkeypatch.setattr(registry, "FORMATS", (*registry.FORMATS, new))


@pytest.mark.parametrize(
    ("new", "content"),
    [
        (ZOO_TEXT, "ZOO Okapi"),
        (ZOO_BINARY, b"%ZOO\0Okapi"),
        (ZOO_DIALECT, json.dumps({"results": [{"species": "Okapi"}]})),
        (ZOO_ROWS, json.dumps(["zoo", "Okapi"])),
    ],
    ids=["text", "binary", "JSON dialect", "JSON file"],
)
def test_a_new_format_is_found_in_a_folder(run, write, tmp_path, register, new, content):
    write(content, "vault/animals.ZOO")
    assert run("import", "vault").exit_code == 1

    register(new)
    result = run("import", "vault")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "1 imported (Zoo)" in result.stdout
    assert 'name = "Okapi"\nac = 12' in (tmp_path / "input/imported/okapi.toml").read_text("utf-8")


def test_messages_name_every_format(refused, register):
    register(ZOO_TEXT)
    register(ZOO_DIALECT)
    message = refused("Dear diary")
    assert "no creatures found. I can read JSON from " in message
    for known in registry.FORMATS:
        assert known.description in message
        assert known.hint in message
    assert message.endswith("A zoo list starts with ZOO.\n")
    assert "Zookeeper" in refused('{"a": 1}')


def test_the_registry_is_in_the_order_that_formats_are_tried():
    kinds = [kind for kind, _ in groupby(registry.FORMATS, type)]
    assert kinds == [BinaryFormat, JsonFileFormat, JsonDialect, TextFormat]
