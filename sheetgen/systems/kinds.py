"""Every kind of entry and of house-rules table: the systems' own, and those that all games share."""

from typing import Any, NamedTuple

from sheetgen.source.fields import Model
from sheetgen.systems.cinematic.kinds import EFFECT
from sheetgen.systems.cinematic.rules import CHARTS_PAGE, CinematicRules
from sheetgen.systems.contract import CardViews, EntryKind
from sheetgen.systems.entries import Entry
from sheetgen.systems.general.kinds import GENERAL_KINDS
from sheetgen.systems.own_keys import PLAIN_CHARACTER
from sheetgen.systems.registry import SYSTEMS, system_of


class KindWords(NamedTuple):
    """What a GM calls one of a kind, and a line that says what it is for."""

    title: str
    about: str


def _other_kinds() -> dict[str, EntryKind]:
    """Where several games have a kind, the first of them names it, and lends it to games that have none."""
    kinds = [EFFECT]
    for system in SYSTEMS.values():
        kinds += system.kinds
    kinds += GENERAL_KINDS
    by_name: dict[str, EntryKind] = {}
    for kind in kinds:
        by_name.setdefault(kind.name, kind)
    return by_name


_OTHER_KINDS = _other_kinds()

KINDS = ("creature", "pc", *_OTHER_KINDS)
# A deck's "card" is the table of its cards, which only sheets print.
CARD_KINDS = (
    "creature",
    *(name for name, kind in _OTHER_KINDS.items() if kind.load_views and name != "deck"),
)
KIND_WORDS = {
    "creature": KindWords("monster", "Any creature, with its attacks worked out."),
    "pc": KindWords("character", "One of the party."),
    **{name: KindWords(kind.title or name, kind.about) for name, kind in _OTHER_KINDS.items()},
}
RULES_PAGE_OF_KIND = {name: kind.rules_page for name, kind in _OTHER_KINDS.items() if kind.rules_page}
RULES: dict[str, type[Model]] = {CHARTS_PAGE: CinematicRules}
RULES |= {name: system.rules for name, system in SYSTEMS.items()}


def kinds_of_game(system: str) -> list[str]:
    """A game's own kinds, and the shared ones that have cards."""
    shared = [kind for kind in (EFFECT, *GENERAL_KINDS) if kind.load_views]
    return ["creature", "pc", *(kind.name for kind in (*SYSTEMS[system].kinds, *shared))]


def model_of(kind: str, system: str | None) -> type[Entry]:
    """The keys that an entry of this kind has in this system."""
    model: type[Entry]
    if kind == "creature":
        model = system_of(system).creature
    elif kind == "pc":
        model = system_of(system).pc
    else:
        model = _kind_in(kind, system).model
    return model


def card_views(kind: str, system: str | None) -> CardViews[Any, Any]:
    """How an entry of this kind is analysed and shown. The first call imports the code for it."""
    if kind == "creature":
        return system_of(system).load_views().creature
    if kind == "pc":
        return system_of(system).load_views().character or PLAIN_CHARACTER
    load_views = _kind_in(kind, system).load_views
    if load_views is None:
        raise ValueError(f"a {kind} has no card")
    return load_views()


def _kind_in(kind: str, system: str | None) -> EntryKind:
    return next((own for own in system_of(system).kinds if own.name == kind), _OTHER_KINDS[kind])
