"""What an analysis is given: an entry, with the house rules and the other entries that it depends on."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from sheetgen.problems import Finding, KeyPath
from sheetgen.source.fields import Model
from sheetgen.systems.entries import Creature, Entry

EntryT_co = TypeVar("EntryT_co", bound=Entry, covariant=True)
CreatureT_co = TypeVar("CreatureT_co", bound=Creature, covariant=True)
ModelT = TypeVar("ModelT", bound=Model)

Charts = Literal["both", "cinematic", "exact", "none"]


@dataclass(frozen=True)
class HouseRules:
    """The `[rules.*]` tables in force, and which charts the user wants."""

    tables: tuple[Model, ...] = ()
    charts: Charts = "both"
    has_all_rows: bool = False
    """Whether an encounter sheet prints every row of its charts, and not only the lean ones."""
    spell_edition: int | None = None
    """For a caster from a book, the edition of its spells, whichever is in force."""

    def table(self, model: type[ModelT]) -> ModelT:
        """The table of that type, or its defaults."""
        for table in self.tables:
            if isinstance(table, model):
                return table
        return model()

    def shows(self, chart: Literal["cinematic", "exact"]) -> bool:
        """Whether the user wants this kind of chart."""
        return self.charts in ("both", chart)


@dataclass(frozen=True)
class ResolvedEntry(Generic[EntryT_co]):
    """An entry with everything that its output may depend on. The cache is keyed by this value."""

    entry: EntryT_co
    house_rules: HouseRules = HouseRules()
    linked: tuple[tuple[str, Entry], ...] = ()
    """What the entry's `references()` resolved to, by the name as typed."""
    peers: tuple[Entry, ...] = ()
    """The project's entries of the kinds in `needs_every`, and those that it `mentions`."""

    def named(self, model: type[ModelT], name: str) -> ModelT:
        """The entry that this one refers to by that name."""
        for typed, entry in self.linked:
            if typed == name and isinstance(entry, model):
                return entry
        raise KeyError(name)

    def every(self, model: type[ModelT]) -> list[ModelT]:
        """The project's entries of that type."""
        return [entry for entry in self.peers if isinstance(entry, model)]


@dataclass(frozen=True)
class VariantLayer(Generic[CreatureT_co]):
    """The `template` and `adjust` of a creature, or of one that it extends."""

    keys: CreatureT_co
    """A creature with no keys but those, its name, and its rating unless that was typed as the result."""
    kept: frozenset[KeyPath] = frozenset()
    """The keys that were typed as a result, or further down the line, and which it must not change."""


@dataclass(frozen=True)
class Foe(Generic[CreatureT_co]):
    """One kind of creature in an encounter, and how many of it there are."""

    resolved: ResolvedEntry[CreatureT_co]
    count: int


def missing_number(dotted_key: str, example: str, lost: str) -> Finding:
    """A character lacks a number, such as "saves.will", and so a sheet cannot give what is `lost`."""
    message = f'"{dotted_key}" is missing or has no number, so the sheet cannot give {lost}. Add {example}.'
    return Finding(message, (dotted_key.partition(".")[0],))
