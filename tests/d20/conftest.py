import json
from dataclasses import dataclass

import pytest
import tomli_w

from sheetgen.blocks import Card
from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from sheetgen.systems.contract import FightParts
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.registry import SYSTEMS


@dataclass(frozen=True)
class CardResult:
    card: Card
    tables: dict
    findings: tuple


@dataclass(frozen=True)
class FightResult:
    parts: FightParts
    tables: dict
    findings: tuple

    @property
    def foe(self):
        """The pieces of the first monster's panel."""
        return self.parts.foes[0]


def _resolved(model, system, keys, charts, rules=(), has_all_rows=False):
    entry = model.model_validate({"name": "Mire Thing", "system": system, **keys})
    return ResolvedEntry(entry, HouseRules(tuple(rules), charts, has_all_rows))


@pytest.fixture
def card():
    """Both views of a creature with the given keys."""

    def card(system, charts="both", rules=(), **keys):
        views = SYSTEMS[system].load_views().creature
        analysis = views.analyse(_resolved(D20Creature, system, keys, charts, rules))
        return CardResult(views.card(analysis), views.export(analysis), analysis.findings)

    return card


@pytest.fixture
def fought():
    """Both views of the fight of so many of one creature against a party, all given by their keys."""

    def fought(system, creature, party, count=1, charts="both", rules=(), has_all_rows=False):
        views = SYSTEMS[system].load_views().fight
        foe = Foe(_resolved(D20Creature, system, creature, charts, rules, has_all_rows), count)
        analysis = views.analyse([foe], [_resolved(D20Character, system, keys, charts) for keys in party])
        return FightResult(views.parts(analysis), views.export(analysis), analysis.findings)

    return fought


@pytest.fixture
def sheet_json(run, write, tmp_path):
    """The encounter in `sheet --format json`."""

    def sheet_json(system, creatures, party, counts):
        encounter = {"name": "Ambush", "creatures": counts}
        write(tomli_w.dumps({"system": system, "creature": creatures, "pc": party, "encounter": encounter}))
        result = run("sheet", "--format", "json", "-o", "sheet.json")
        assert result.exit_code == 0, result.output
        return json.loads((tmp_path / "sheet.json").read_text(encoding="utf-8"))["entries"][0]

    return sheet_json
