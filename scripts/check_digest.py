"""Compares the built-in spell digest with public copies of its sources, and prints where they differ.

    python scripts/check_digest.py 5e 5e-SRD-Spells.json             (5e-bits/5e-database)
    python scripts/check_digest.py 5e-2024 Spell.json                (open5e/open5e-api, v2 fixtures)
    python scripts/check_digest.py pathfinder spells.json            (devonjones/PSRD-Data, as one list)

The copies have slips of their own, so a difference is something to read, and not always a fault. Their damage
fields mislead, so dice, saves and conditions are looked for in their text.
"""

import html
import json
import re
import sys
from pathlib import Path

from sheetgen.problems import InputError
from sheetgen.systems.built_in import built_in_entries
from sheetgen.systems.context import HouseRules
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.registry import SYSTEMS

COPIED_WORDS = 8
DICE = re.compile(r"\d+d\d+")
SAVES = {"str": "strength", "dex": "dexterity", "con": "constitution", "int": "intelligence", "wis": "wisdom"}
SAVES |= {"cha": "charisma", "fort": "fortitude", "ref": "reflex", "will": "will"}


def from_fifth_database(spell):
    facts = {key: spell[key] for key in ("level", "casting_time", "range", "duration", "concentration")}
    facts["school"] = spell["school"]["index"]
    return spell["name"], facts, " ".join(spell["desc"] + spell.get("higher_level", []))


def from_open5e(row):
    spell = row["fields"]
    facts = {key: spell[key] for key in ("level", "school", "casting_time", "duration", "concentration")}
    facts["range"] = spell["range_text"]
    return spell["name"], facts, f"{spell['desc']} {spell['higher_level'] or ''}"


def from_psrd(spell):
    facts = {key: spell[key] for key in ("school", "casting_time", "range", "duration") if spell.get(key)}
    facts["level"] = {level["level"] for level in spell["levels"]}
    text = f"{spell.get('saving_throw', '')} {spell.get('effects', '')} {text_of(spell)}"
    return spell["name"], facts, text


def text_of(section):
    body = html.unescape(re.sub(r"<[^>]+>", " ", section.get("body", "")))
    return " ".join([body, *map(text_of, section.get("sections", []))])


def comparable(fact):
    """A fact without the differences of spelling, such as "1 action" and "action"."""
    text = str(fact).lower().replace("feet", "ft").replace("minute", "min").replace("up to ", "")
    text = re.sub(
        r"(?<=close|edium) \(.*?\)|(?<=long) \(.*?\)|[;,]? see text|^1 ?(?=\w+.action|action|reaction)",
        "",
        text,
    )
    return re.sub(r"s\b|\W", "", text)


def words(text):
    return re.findall(r"[a-z0-9]+", text.lower())


def differences(spell, facts, text):
    for key, theirs in facts.items():
        ours = getattr(spell, key)
        agrees = ours in theirs if isinstance(theirs, set) else comparable(ours) == comparable(theirs)
        if not agrees and comparable(theirs) not in ("", "seetext"):
            yield f"{key} is {ours!r}, and theirs is {theirs!r}"
    amounts = [spell.damage, spell.save_damage, spell.healing, spell.upcast, spell.scaling, spell.summary]
    for dice in sorted(set(DICE.findall(" ".join(filter(None, amounts)))) - set(DICE.findall(text))):
        yield f"{dice} is not in their text"
    if spell.save and SAVES[spell.save] not in text.lower():
        yield f"no {spell.save} save is in their text"
    if spell.attack and not re.search(r"attack|touch|\bray\b", f"{text} {facts.get('range')}", re.I):
        yield "no attack is in their text"
    if not spell.attack and re.search(
        r"make a (?:melee|ranged) spell attack|ranged touch attack", text, re.I
    ):
        yield "their text has an attack"
    for condition in spell.condition:
        if condition[:4] not in text.lower():
            yield f"{condition} is not in their text"
    ours, theirs = words(spell.summary), " ".join(words(text))
    for start in range(len(ours) - COPIED_WORDS + 1):
        if (run := " ".join(ours[start : start + COPIED_WORDS])) in theirs:
            yield f"{run!r} is their wording"


def main(game, path):
    read = {"5e": from_fifth_database, "5e-2024": from_open5e, "pathfinder": from_psrd}[game]
    system, _, edition = game.partition("-")
    house_rules = HouseRules((FifthRules(edition=edition or 2014),))
    digest = built_in_entries(SYSTEMS[system].built_in, "spell", Spell, house_rules)
    sources = list(map(read, json.loads(Path(path).read_text(encoding="utf-8"))))
    texts = {name.lower(): text for name, _, text in sources}
    differing = 0
    for name, facts, text in sources:
        # A Pathfinder spell may be told as "functions like" another, which then has its dice and its save.
        for other in re.findall(r"(?:\blike|\bas) +([a-zIV/' ]+?) *[,.]", text):
            text += texts.get(other.lower(), "")
        try:
            found = list(differences(digest[name], facts, text))
        except KeyError:
            found = ["it is missing"]
        except InputError as error:
            found = [str(error)]
        if found:
            differing += 1
            print(f"{name}: {'; '.join(found)}")
    print(f"{differing} of {len(sources)} spells differ.")


if __name__ == "__main__":
    main(*sys.argv[1:])
