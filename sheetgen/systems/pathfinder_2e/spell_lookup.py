"""Which spell a listed name means: the project's or a book's, or else one of the digest."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sheetgen.systems.built_in import built_in_entries
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.pathfinder_2e.built_in_files import built_in_files
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell
from sheetgen.systems.spell_book import SpellBook
from sheetgen.systems.spell_names import name_key

# Only the spells that the Remaster renamed and left as they were. One that it changed is another spell.
REMASTER_NAMES = {
    "abyssal pact": "demonic pact",
    "baleful polymorph": "cursed metamorphosis",
    "blink": "flicker",
    "calm emotions": "calm",
    "cloudkill": "toxic cloud",
    "comprehend language": "translate",
    "continual flame": "everlight",
    "dimension door": "translocate",
    "dimensional anchor": "planar tether",
    "dimensional lock": "planar seal",
    "discern location": "pinpoint",
    "flesh to stone": "petrify",
    "freedom of movement": "unfettered movement",
    "gaseous form": "vapor form",
    "gentle repose": "peaceful rest",
    "glibness": "honeyed words",
    "globe of invulnerability": "dispelling globe",
    "hallucinatory terrain": "mirage",
    "horrid wilting": "desiccate",
    "hypnotic pattern": "hypnotize",
    "infernal pact": "diabolic pact",
    "inspire competence": "uplifting overture",
    "inspire courage": "courageous anthem",
    "legend lore": "collective memories",
    "longstrider": "tailwind",
    "mage hand": "telekinetic hand",
    "magic missile": "force barrage",
    "magnificent mansion": "planar palace",
    "maze": "quandary",
    "mind blank": "hidden mind",
    "modify memory": "rewrite memory",
    "nondetection": "veil of privacy",
    "obscuring mist": "mist",
    "pass without trace": "vanishing tracks",
    "passwall": "magic passage",
    "plane shift": "interplanar teleport",
    "prying eye": "scouting eye",
    "shield other": "share life",
    "sound burst": "noise blast",
    "tanglefoot": "tangle vine",
    "time stop": "freeze time",
    "tongues": "truespeech",
    "tree stride": "nature's pathway",
    "true seeing": "truesight",
    "wail of the banshee": "wails of the damned",
}
_REMASTER_NAMES_BY_KEY = {name_key(old): name for old, name in REMASTER_NAMES.items()}


def spell_finder(resolved: ResolvedEntry[Any]) -> Callable[[str], SecondSpell | None]:
    """The function that finds a creature's spells by their listed names."""
    digest = partial(built_in_entries, built_in_files, "spell", SecondSpell, resolved.house_rules)
    book = SpellBook(resolved.every(SecondSpell), digest)

    def find(name: str) -> SecondSpell | None:
        renamed = _REMASTER_NAMES_BY_KEY.get(name_key(name))
        return book.find(name) or (book.find(renamed) if renamed else None)

    return find
