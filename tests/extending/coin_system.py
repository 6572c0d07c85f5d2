"""The smallest game: an attack is a tossed coin. A test copies this in as `systems/coin/system.py`."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from sheetgen.blocks import Card, Prose, Tracker, TrackerRow
from sheetgen.source.fields import Model
from sheetgen.systems.contract import (
    AttackCheck,
    CardViews,
    FightParts,
    FightViews,
    FoeParts,
    System,
    SystemViews,
)
from sheetgen.systems.entries import Creature, Entry


class CoinCreature(Creature):
    coins: int = 1


class CoinCharacter(Entry):
    lucky_coins: int = 0
    omens: tuple[str, ...] = ()


class CoinRules(Model):
    heads_needed: int = 1


@dataclass(frozen=True)
class Tosses:
    creatures: tuple
    findings: tuple = ()


def chance(creature):
    return 1 - Fraction(1, 2**creature.coins)


def odds(creature):
    return (Prose(f"Wins {chance(creature)} of the time."),)


def parts(tosses):
    foes = tuple(FoeParts(creature.name, panel=odds(creature)) for creature in tosses.creatures)
    rows = tuple(TrackerRow(creature.name, "", (), ()) for creature in tosses.creatures)
    return FightParts(foes, Tracker((), "", "Notes", rows))


def export(tosses):
    return {"chances": [chance(creature) for creature in tosses.creatures]}


VIEWS = SystemViews(
    creature=CardViews(
        lambda resolved: Tosses((resolved.entry,)),
        lambda tosses: Card(tosses.creatures[0].name, odds(tosses.creatures[0]), family="coin"),
        export,
    ),
    fight=FightViews(lambda foes, party: Tosses(tuple(foe.resolved.entry for foe in foes)), parts, export),
    rules_page=lambda house_rules: Card("Coins", (Prose("Heads wins."),)),
    check_attacks=lambda creature: AttackCheck(has_chart=True),
)
SYSTEMS = (
    System(
        name="coin",
        title="Coins",
        spellings=("heads or tails",),
        accent="#123456",
        tint="#eeeeee",
        creature=CoinCreature,
        pc=CoinCharacter,
        rules=CoinRules,
        starter=Path(__file__).with_name("starter.toml"),
        load_views=lambda: VIEWS,
    ),
)
