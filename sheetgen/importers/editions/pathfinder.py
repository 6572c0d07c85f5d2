"""The printed lines of a Pathfinder 1e stat block."""

import re

from sheetgen.importers.creature import ImportedCreature, is_blank
from sheetgen.importers.editions.phrases import (
    ABILITIES,
    join_filled,
    number_first,
    split_values,
    with_commas,
    with_note,
)
from sheetgen.importers.markup import one_line
from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.systems.d20.vocabulary import PATHFINDER_DAMAGE_TYPES

SAVES = ("fort", "ref", "will")
TACTICS = ("Before Combat", "During Combat", "Morale", "Base Statistics")

_KEY_OF_LABEL = {
    "AC": "ac",
    "CR": "cr",
    "Init": "initiative",
    "DR": "dr",
    "Melee": "melee",
    "Ranged": "ranged",
    "Special Attacks": "special_attacks",
    "Atk Options": "special_attacks",
    "Special Actions": "special_attacks",
}
_LIST_OF_LABEL = {"Immune": "immunities", "Resist": "resistances"}

_DAMAGE_TYPE = regex("|".join(PATHFINDER_DAMAGE_TYPES))  # "fire"
# "vulnerable to cold and fire", "fire vulnerability", or just "fire"
_VULNERABLE = regex(
    r"(?:vulnerab(?:le|ility)(?: to)? )?"
    rf"((?:(?:{_DAMAGE_TYPE.pattern})(?:,? and |,? or |, )?)+)"
    r"(?: vulnerability)?",
    re.I,
)
_SAVE = regex(r"(fort|ref|will)[a-z]*[.:]? ?([+−–-]? ?[0-9].*|[—–-]+)", re.I)  # "Fort +7"
_SCORE = regex(rf"({'|'.join(ABILITIES)})[a-z]*[.:]? ?([0-9—–-].*|)", re.I)  # "Str 18" or "Int —"
_RECOVERY = regex(r"(fast healing|regeneration) (.+)", re.I)  # "regeneration 5 (acid or fire)"
# The "B" of "ToughnessB" or the "APG" of "ill omenAPG", which the book prints raised
_RAISED_MARK = regex(
    r"(?<=[a-z]{2}|.\))(?:[BDMS]|APG|ACG|ARG|U[CEIMW]|[HMO]A|ISWG|ISG|ISM){1,2}+(?:, ?[BDMS])?(?![\w'’])"
)
# The title in "It bites.DESCRIPTIONThe grub"
_DESCRIPTION_TITLE = regex(r"(?<![A-Z])DESCRIPTION:?\s*(?=[A-Z][a-z ])")


def put(creature: ImportedCreature, label: str, text: str) -> None:
    """Puts one line, by the book's label. Its two unlabelled lines go by "Saves" and "Abilities"."""
    text = one_line(text).strip(",; ")
    if is_blank(text):
        return
    if label in _KEY_OF_LABEL:
        creature.put(_KEY_OF_LABEL[label], text)
    elif label in _LIST_OF_LABEL:
        for item in split_outside_brackets(",", text.replace(";", ",")):
            creature.add_to_list(_LIST_OF_LABEL[label], item.removeprefix("and "))
    elif label in TACTICS:
        put_ability(creature, label, text)
    elif label == "hp":
        _put_hit_points(creature, text)
    elif label == "Saves":
        _put_table(creature, label, _SAVE, text)
    elif label == "Abilities":
        _put_table(creature, label, _SCORE, text)
    elif label == "Weaknesses":
        _put_weaknesses(creature, text)
    elif label in ("Base Atk", "CMB") and text[0].isdigit():
        creature.put_stat(label, f"+{text}")
    elif label == "XP":
        creature.put_stat(label, with_commas(text))
    else:
        creature.put_stat(label, _with_marks_apart(text))


def put_kind(
    creature: ImportedCreature, alignment_size_and_type: str, subtypes: str, race_and_class: str
) -> None:
    """Puts what it is, such as "NE Small humanoid (goblinoid), Goblin warrior 1"."""
    kind = with_note(alignment_size_and_type.strip(), subtypes)
    creature.put("kind", join_filled(", ", [kind, race_and_class.strip()]))


def put_spells(creature: ImportedCreature, title: str, lines: list[str]) -> None:
    """Adds a list of spells as a trait, with an item for each line."""
    items = [f"- {_with_marks_apart(line)}" for line in lines if line.strip()]
    creature.add_feature("trait", title, "\n".join(items))


def put_ability(creature: ImportedCreature, name: str, text: str) -> None:
    """Adds a special ability or a tactic as a trait. A description that runs on after it is split off."""
    text, *description = _DESCRIPTION_TITLE.split(text, maxsplit=1)
    creature.add_feature("trait", name, _with_marks_apart(text))
    creature.put_prose("description", "".join(description))


def _with_marks_apart(text: str) -> str:
    """Makes "Toughness (B)" of "ToughnessB"."""
    return _RAISED_MARK.sub(r" (\g<0>)", text)


def _put_hit_points(creature: ImportedCreature, text: str) -> None:
    """Takes apart a line such as "63 (6d8+36); regeneration 5"."""
    for index, part in enumerate(split_outside_brackets(";", text)):
        if found := _RECOVERY.fullmatch(part):
            creature.put_stat(found[1].title(), found[2])
        elif index == 0 and "hp" not in creature.keys:
            creature.put("hp", number_first(part))
        else:
            creature.put_stat("Hit Points", part)


def _put_table(creature: ImportedCreature, label: str, pattern: re.Pattern[str], text: str) -> None:
    """Puts the parts that match into the table of the label's name, and keeps the others as a stat."""
    table = label.lower()
    for group in split_outside_brackets(";", text):
        others = []
        for part in split_values((*SAVES, *ABILITIES), group):
            found = pattern.fullmatch(part)
            if found and found[1].lower() not in creature.tables.get(table, {}):
                creature.put_in_table(table, found[1].lower(), found[2] or "—")
            else:
                others.append(part)
        creature.put_stat(label, ", ".join(others))


def _put_weaknesses(creature: ImportedCreature, text: str) -> None:
    """Puts vulnerabilities to damage types under their own key, as they change the charts."""
    others: list[str] = []
    for item in split_outside_brackets(",", text):
        # The "fire" of "vulnerable to cold, fire" is a vulnerability too.
        continues_list = "vulnerabilities" in creature.lists and not others
        found = _VULNERABLE.fullmatch(item.removeprefix("and "))
        if found and (continues_list or "vulnerab" in item.lower()):
            creature.add_to_list("vulnerabilities", *_DAMAGE_TYPE.findall(found[1].lower()))
        else:
            others.append(item)
    creature.put_stat("Weaknesses", ", ".join(others))
