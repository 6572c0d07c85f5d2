"""The `[[spell]]` entry, as the rest of sheetgen sees it."""

from typing import Any

from sheetgen.systems.contract import CardViews, EntryKind
from sheetgen.systems.d20.spells.model import Spell


def _load_spell_views() -> CardViews[Any, Any]:
    from sheetgen.systems.d20.analysis.spell import analyse_spell
    from sheetgen.systems.d20.blocks.spell_card import spell_card
    from sheetgen.systems.d20.export import export_spell

    return CardViews(analyse_spell, spell_card, export_spell)


SPELL = EntryKind("spell", Spell, _load_spell_views, about="A spell, with its range, its save and its dice.")
