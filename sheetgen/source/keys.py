"""Which key of a model the user meant by `AC`, `Hit Points` or `armour`."""

from collections.abc import Iterable
from functools import cache, lru_cache

from pydantic import BaseModel

from sheetgen.source.fields import loose_form

# Whichever name of a group a model has as a key, the others mean that key.
_SYNONYMS = (
    ("ac", "armor class"),
    ("hp", "hit points"),
    ("cr", "challenge", "challenge rating"),
    ("dr", "damage reduction"),
    ("initiative", "init"),
    ("saves", "saving throws"),
    ("abilities", "ability scores"),
    ("resistances", "resist", "damage resistances"),
    ("immunities", "immune", "damage immunities"),
    ("vulnerabilities", "vulnerable", "damage vulnerabilities"),
    ("trait", "special abilities"),
    ("description", "desc"),
    ("license", "licence"),
    ("melee", "full attack"),
    ("critical", "crit"),
    ("creature", "monster"),
    ("pc", "character"),
    ("fortitude", "fort"),
    ("reflex", "ref"),
    ("wound points", "wp"),
    ("accent", "color", "colour"),
)


@lru_cache(maxsize=4096)
def _stem(key: str) -> str:
    """A key's loose form in the singular and in American spelling: "Defences" gives "defense"."""
    loose = loose_form(key).replace("armour", "armor").replace("defence", "defense")
    if loose.endswith("ies"):
        return loose.removesuffix("ies") + "y"
    return loose.removesuffix("s")


def spellings(keys: Iterable[str]) -> dict[str, str]:
    """The index for `match_key`: each key by its loose form, its stem, and the stems of its synonyms."""
    keys = list(keys)
    by_stem = {_stem(key): key for key in keys}
    by_loose_form = {loose_form(key): key for key in keys}
    # Where two keys claim one spelling, the closer match comes later, and wins.
    return _by_synonym(by_stem) | by_stem | by_loose_form


def _by_synonym(by_stem: dict[str, str]) -> dict[str, str]:
    """The keys that have synonyms, by the stems of those."""
    by_synonym: dict[str, str] = {}
    for group in _SYNONYMS:
        stems = [_stem(name) for name in group]
        for stem in stems:
            if stem in by_stem:
                by_synonym |= dict.fromkeys(stems, by_stem[stem])
                break
    if "text" in by_stem:
        # One way only: an entry's `text` is not its `description`, which cards leave off.
        by_synonym["desc"] = "text"
        by_synonym["description"] = "text"
    return by_synonym


def match_key(typed: str, known: dict[str, str]) -> str | None:
    """The key that was meant, looked up in an index from `spellings`, or None."""
    return known.get(loose_form(typed)) or known.get(_stem(typed))


@cache
def model_keys(model: type[BaseModel]) -> tuple[str, ...]:
    """The model's keys, in order, as the manual spells them."""
    return tuple(field.alias or name for name, field in model.model_fields.items())


@cache
def _model_spellings(model: type[BaseModel]) -> dict[str, str]:
    """The index of a model's keys. A field that has an alias is also found by its own name."""
    long_names = {loose_form(name): field.alias for name, field in model.model_fields.items() if field.alias}
    return long_names | spellings(model_keys(model))


@lru_cache(maxsize=4096)
def canonical_key(typed: str, model: type[BaseModel]) -> str | None:
    """The model's key for what was typed, or None if it has no such key."""
    if typed in model_keys(model):
        return typed
    return match_key(typed, _model_spellings(model))


def is_users_own(key: str) -> bool:
    """Whether this is a key such as `x-campaign`, which sheetgen leaves alone."""
    return key.lower().startswith("x-")
