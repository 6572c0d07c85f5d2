"""Harm that is told in words alone. A telling word is a threat unless its sentence shows it harmless."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from sheetgen.regexes import regex
from sheetgen.systems.d20.reading.ledger import told_harm
from sheetgen.systems.d20.reading.ledger.abilities import Ability, FigureInSentence, setting_of
from sheetgen.systems.d20.reading.ledger.harmless import why_no_victim
from sheetgen.systems.d20.reading.ledger.lexer import Figure, FigureKind
from sheetgen.systems.d20.reading.ledger.threats import Speaker, ThreatKind, is_about_itself, is_meant

_Rule = Callable[[FigureInSentence, Speaker], ThreatKind | None]
_MOST_WORDS_JUDGED = 200
# These are so common that they are judged only soon after a word of `_MORE`.
_ACTION_WORDS = ("action", "actions", "turn", "turns", "reaction", "reactions")
_MORE = regex("extra|additional|another|second|two|three")

# "makes a bite" or "can use its", before "attack"
_MAKING = regex(
    r"\b(?:mak(?:es?|ing)|us(?:es?|ing)|takes? (?:the|an?)|gains? (?:an?|one)|gets?|repeats?|redirects?"
    r"|performs?|delivers?|unleash(?:es)?|follows? up with)(?: (?!against|on |to |for )[\w'-]+){0,5}$"
)
# "can" or "the dragon", before "attack" as a verb
_ABOUT_TO = regex(r"\b(?:can|may|must|then|and|immediately|also|it|he|she|they|to)$")
# "with its claws" or "the nearest", after "attack" as a verb
_AIMED = regex(r"(?:with|at|out|the|an?|one|each|any|all|every|that|it|its|once|them|using)\b|$")
# "can use its", before the name of a chart
_USED = regex(r"(?:(?!to |against |on )[\w'-]+ ){0,4}")
# "to attack rolls against it", after "advantage"
_ON_ATTACKS = regex(r"on (?:(?!against|sav)[\w'-]+,? ){0,6}attacks?\b(?! rolls? (?:made )?against it\b)")


def threats_in(
    ability: Ability, speaker: Speaker, is_settled: Callable[[Figure], bool]
) -> Iterator[tuple[ThreatKind, Figure]]:
    """Each threat of an ability, with the word that tells of it. Words that are settled are passed over."""
    judged = 0
    for found in _TELLING.finditer(ability.text, ability.start, ability.end):
        word = Figure(FigureKind.WORDS, *found.span(), found[0])
        if is_settled(word):
            continue
        judged += 1
        if judged > _MOST_WORDS_JUDGED:
            yield ThreatKind.DAMAGE, word
            return
        if word.text in _ACTION_WORDS and not _MORE.search(ability.text, max(0, word.start - 40), word.start):
            continue
        setting = setting_of(ability, word)
        threat = _RULES[word.text](setting, speaker)
        if threat and is_meant(setting):
            yield threat, word


def _attack(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "can make a bite attack" or "attacks with its claws"."""
    if re.match(r"roll|bonus|(?:made )?against (?:it|him|her)\b(?! as)|are\b|is\b|:", setting.after):
        return None
    if re.search(r"\b(?:provok\w+|advantage|disadvantage|spell)\b[^,;]{0,30}$", setting.before):
        return None
    is_a_verb = _ABOUT_TO.search(setting.before) or is_about_itself(setting, speaker)
    if _MAKING.search(setting.before) or (is_a_verb and _AIMED.match(setting.after)):
        return ThreatKind.ATTACK
    return None


def _use(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "can use Claw as a bonus action" or "recharges its breath"."""
    used = _USED.match(re.sub(r"[,;:(].*", "", setting.after) + " ")
    if (
        used
        and "following" not in used[0]
        and any(word.removesuffix("s") in speaker.chart_words for word in used[0].split())
    ):
        return ThreatKind.ATTACK
    return None


def _strike(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "the wolf bites" or "fires two arrows"."""
    if re.match(r"(?:two|three|an? (?:extra|additional|second)|twice|again|back)\b", setting.after):
        return ThreatKind.ATTACK
    is_a_verb = re.search(r"\b(?:can|may|then|it|he|she|immediately)$", setting.before) or (
        "'s" not in setting.before[-2:] and is_about_itself(setting, speaker)
    )
    if is_a_verb and not setting.before.endswith("it can") and _AIMED.match(setting.after):
        return ThreatKind.ATTACK
    return None


def _action(setting: FigureInSentence, _: Speaker) -> ThreatKind | None:
    """Such as "one additional action" or "takes two turns"."""
    more = r"\b(?:(?:extra|additional|another|second)|(?:takes?|gets?|has|gains?) (?:two|three))"
    if re.search(rf"{more}(?: (?:standard|full|full-round|bonus))?$", setting.before):
        return ThreatKind.ACTION
    return None


def _after(words: str, threat: ThreatKind) -> _Rule:
    """The rule for a word that is a threat to another where it comes after some words."""
    pattern = re.compile(rf"(?:{words})$")

    def rule(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
        found = pattern.search(setting.before)
        if not found:
            return None
        subject = setting.before[: found.start()].strip()
        if why_no_victim(setting, f"{subject} takes", speaker.own_names):
            return None
        return threat

    return rule


def _before(words: str, threat: ThreatKind) -> _Rule:
    """The rule for a word that is a threat where some words follow it."""
    pattern = re.compile(words)
    return lambda setting, _: threat if pattern.match(setting.after) else None


def _explosion(setting: FigureInSentence, _: Speaker) -> ThreatKind | None:
    """Such as "explodes, harming all nearby". Where there are figures, they tell what it does."""
    return None if setting.ability.figures else ThreatKind.DAMAGE


def _advantage(setting: FigureInSentence, _: Speaker) -> ThreatKind | None:
    """Such as "has advantage on attack rolls", but not "attackers have advantage"."""
    if _ON_ATTACKS.match(setting.after) and not re.search(r"against|attackers", setting.before[-50:]):
        return ThreatKind.ADVANTAGE
    return None


_RULES: dict[str, _Rule] = {
    **dict.fromkeys(("damage", "dmg"), told_harm.damage),
    **dict.fromkeys(("point", "points", "hp"), told_harm.hit_points),
    **dict.fromkeys(("amount", "much"), told_harm.same_amount),
    **dict.fromkeys(("attack", "attacks", "multiattack"), _attack),
    **dict.fromkeys(("use", "uses", "recharges", "repeats"), _use),
    **dict.fromkeys(("bite", "bites", "strike", "strikes", "fires", "shoots", "stings", "gores"), _strike),
    **dict.fromkeys(("swings", "lashes", "slams", "stabs", "rends"), _strike),
    **dict.fromkeys(_ACTION_WORDS, _action),
    **dict.fromkeys(("critical", "criticals", "crit", "crits"), told_harm.critical),
    **dict.fromkeys(
        ("die", "dies", "killed", "slain", "kills", "slays", "decapitated", "beheaded"), told_harm.death
    ),
    **dict.fromkeys(
        ("burning", "fire", "ignite", "ignites", "ignited", "ablaze", "alight"), told_harm.burning
    ),
    **dict.fromkeys(("bleed", "bleeding"), _after(r"\b(?:starts?|begins?|is)(?: to)?", ThreatKind.BLEEDING)),
    **dict.fromkeys(
        ("suffocate", "suffocates", "suffocating", "drown", "drowns", "drowning"),
        _after(r"(?:\b(?:starts?|begins?|is)(?: to)?)?", ThreatKind.SUFFOCATION),
    ),
    **dict.fromkeys(("score", "halved", "halves", "drained"), told_harm.constitution),
    **dict.fromkeys(("drop", "drops", "dropped", "dropping", "fall", "falls", "plummets"), told_harm.fall),
    "death": told_harm.death_save,
    "falling": _before("damage", ThreatKind.FALL),
    **dict.fromkeys(
        ("summon", "summons", "conjures", "animates", "spawns"),
        _before(r"(?:an?|one|two|three|four|up to|its|[0-9]\w*)\b", ThreatKind.ALLIES),
    ),
    **dict.fromkeys(
        ("cast", "casts"), _before(r"(?!no |an? shadow|dim|bright|light|on |by |$)", ThreatKind.SPELL)
    ),
    "calls": _before(r"[^,;]{0,40}\b(?:aid|help|reinforcements)\b", ThreatKind.ALLIES),
    "advantage": _advantage,
    "acts": _before("twice|again|on initiative counts", ThreatKind.ACTION),
    "haste": _after(r"\bunder(?: the effects? of)?(?: a)?", ThreatKind.ACTION),
    "again": _before("if|when", ThreatKind.ATTACK),
    **dict.fromkeys(("reroll", "rerolls"), _before(r"(?:\w+ ){0,3}attack", ThreatKind.BETTER_HITS)),
    "miss": _before("into a hit", ThreatKind.BETTER_HITS),
    "never": _before("miss", ThreatKind.BETTER_HITS),
    **dict.fromkeys(("digested", "damaged"), _before("as if|$", ThreatKind.DAMAGE)),
    "explodes": _explosion,
    **dict.fromkeys(("drain", "drains"), _before("(?:the )?(?:blood|life)", ThreatKind.LOSS)),
    **dict.fromkeys(
        ("level", "levels"), _after(r"\b(?:gains?|takes?|bestows?|inflicts?) \w+ negative", ThreatKind.LOSS)
    ),
    **dict.fromkeys(
        ("can't", "cannot", "unable"), _before(r"(?:to )?breathe(?:,| and| or|$)", ThreatKind.SUFFOCATION)
    ),
}


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    """A pattern for whole words. They are grouped by their first letter, which makes a search quicker."""
    groups = []
    for letter, group in groupby(sorted(words), key=lambda word: word[0]):
        endings = "|".join(word[1:] for word in group)
        groups.append(rf"{letter}(?<!\w.)(?:{endings})\b")
    return re.compile("|".join(groups))


_TELLING = _any_of(_RULES)
