"""A creature's own numbers and attacks, as they open its card."""

from sheetgen.blocks import Block, Facts, Figures, Prose
from sheetgen.numbers import counted, percent
from sheetgen.systems.conventions import feature_prose, named_prose
from sheetgen.systems.hero.analysis.creature import CreatureAnalysis, PowerAnalysis
from sheetgen.systems.hero.blocks.wording import (
    against_text,
    dice_text,
    known_figures,
    ocv_name,
    rare_defense_facts,
    rider_text,
)
from sheetgen.systems.hero.model import HeroCreature


def stat_block(analysis: CreatureAnalysis) -> list[Block]:
    """The strip, the other figures, the attacks, and then the traits and stats."""
    creature = analysis.creature
    facts = rare_defense_facts(creature.defense, creature.damage_reduction)
    if analysis.phases:
        facts.insert(0, ("Phases", " ".join(map(str, analysis.phases))))
    opening = (_strip(creature), Figures(_fighting_figures(creature), big=False), Facts(tuple(facts)))
    blocks: list[Block] = [block for block in opening if block.items]
    blocks += map(_attack_prose, analysis.attacks)
    blocks += map(feature_prose, creature.trait)
    others = known_figures(STR=creature.strength, INT=creature.intelligence, PRE=creature.presence)
    if others or creature.stats:
        blocks.append(Facts((*others, *creature.stats.items())))
    return blocks


def _strip(creature: HeroCreature) -> Figures:
    """What a hit on it meets, and what it has to lose. The resistant parts follow PD and ED."""
    defense = creature.defense
    items = known_figures(
        DCV=creature.dcv,
        PD=defense.pd,
        ED=defense.ed,
        STUN=creature.stun,
        BODY=creature.body,
        END=creature.endurance,
    )
    resistant = {"PD": defense.rpd, "ED": defense.red}
    details = tuple(f"{resistant[label]}r" if resistant.get(label) else "" for label, _ in items)
    return Figures(items, details=details if any(details) else ())


def _fighting_figures(creature: HeroCreature) -> tuple[tuple[str, str], ...]:
    return known_figures(
        OCV=creature.ocv,
        DEX=creature.dexterity,
        CON=creature.constitution,
        REC=creature.recovery,
        EGO=creature.ego,
        OMCV=creature.omcv,
        DMCV=creature.dmcv,
    )


def _attack_prose(attack: PowerAnalysis) -> Prose:
    """Such as "Icicle 2½d6 killing vs PD: 18 STUN, 9 BODY. 4 charges."."""
    power = attack.power
    hit = f"{dice_text(power, is_short=True)} {against_text(power)}"
    if attack.rolled is not None:
        stun, body = attack.rolled.means
        hit += f": **{stun}**" if power.is_mental_effect else f": **{stun}**\N{NO-BREAK SPACE}STUN"
        if power.deals_body:
            hit += f", **{body}**\N{NO-BREAK SPACE}BODY"
    odds = [f"{total}+\N{NO-BREAK SPACE}{percent(each)}" for total, each in attack.chances_by_total.items()]
    if odds:
        hit += f" ({', '.join(odds)})"
    costs = []
    if power.ocv is not None:
        costs.append(f"{ocv_name(power)} {power.ocv}")
    if power.endurance:
        costs.append(f"{power.endurance} END")
    if power.charges:
        costs.append(counted(power.charges, "charge"))
    cost = ", ".join(words.replace(" ", "\N{NO-BREAK SPACE}") for words in costs)
    return named_prose(power.name, f"{hit}.", cost and f"{cost}.", rider_text(power))
