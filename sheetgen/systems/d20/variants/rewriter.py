"""One change to a d20 stat block."""

from collections.abc import Iterable

from sheetgen.problems import KeyPath
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.rewriting.edits import Edits


class Rewriter(Edits[D20Creature]):
    """The edits to the text that `monster` was read from, and what the change does besides."""

    def __init__(self, monster: Monster, label: str, kept: Iterable[KeyPath] = ()) -> None:
        super().__init__(monster.entry, kept)
        self.monster = monster
        self.label = label
        """What the card calls the change. A template may add the rules that it used."""
        self.changes_damage = False
        """Whether the change is meant for spells' damage too, which cannot be rewritten and is then named."""
        self.spell_hit = 0
        self.spell_dc = 0
        """These two are added to the bonuses and DCs of spells that no text prints, and the rules give."""
        self.spell_hit_by_strength = 0
        """Added besides `spell_hit` to a touch spell that goes by Strength."""
        self.refusal = ""
        """If set, a clause on why the change does not suit this creature. No edit is then made."""
        self.caution = ""
        """If set, a clause on why the change may not suit this creature. It is made all the same."""
