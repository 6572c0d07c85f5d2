"""The conditions that a creature's text causes: not those that it needs, ignores or has itself."""

import re
from collections.abc import Collection, Iterator

from sheetgen.regexes import regex
from sheetgen.source.brackets import mask_brackets
from sheetgen.systems.d20.reading.self_names import MASK, SELF, mask_self
from sheetgen.systems.d20.reading.wording import once_each, sentences
from sheetgen.systems.d20.vocabulary import CONDITIONS, PATHFINDER_CONDITIONS

_NAME = "|".join(sorted({*CONDITIONS, *PATHFINDER_CONDITIONS}))
# "blinded", or "blinded, deafened, and stunned"
_RUN = regex(rf"\b(?:{_NAME})\b(?:(?:,| and| or|, and|, or) (?:knocked )?(?:{_NAME})\b){{0,8}}", re.I)
_ONE = regex(rf"\b(?:{_NAME})\b", re.I)
# "is also ", "has the " or "one level of ", before a condition
_BECOMES = regex(
    r"(?:^|[,:;(] ?|\b(?:be|is|are|becomes?|becoming|falls?|falling|lands?|and|or|but|plus|remains?|ha"
    r"(?:s|ve) the|(?:avoid|resist) being|effect"
    r"|(?:gain|suffer|impos|inflict|appl|acquir|receiv)\w* (?:the|1|one)|giv\w+(?: \w+){1,2} the"
    r"|levels? of|turns?|"
    r"(?P<done_to>knocked|rendered|left|(?:knock|render|leav|mak)\w+(?: \w+){1,3})) )"
    r"(?:(?:also|then|instead|\w+ly) ){0,2}$",
    re.I,
)
# "prone creature": it tells which creature is meant.
_DESCRIBES = regex(r" (?:creatures?|targets?|humanoids?|foes?|opponents?|victims?|objects?|things?)\b", re.I)
# The end of "must save or be", or a comma: what follows it is a clause of its own.
_CLAUSE_START = regex(r"[,;:]|\b(?:throw|saves?|check|\)) ?(?:against [\w' -]{1,40}? )?or\b|\bmust\b", re.I)
# "if the target is", "can't be", "can't cause a creature to become" or "that is already"
_ONLY_TELLS = regex(
    r"\b(?:if|while|until|unless|when|whenever|long as|against|immune|immunity|already|as though|ends?"
    r"|cures?|prevents?|protects?|negates?|removes?)\b|\b(?:rather than|instead of|without) (?:\w+ )?$"
    r"|(?:\b(?:not|never|cannot)|n't) (?:\w+ )?(?:cause|make|render|leave|force|knock|give|impose)s?\b"
    r"|\b(?:that|who) (?:is|are) (?:\w+ed|prone)\b|(?:\b(?:that|who|not|never|cannot|no longer)|n't)"
    r"(?: \w+){0,3} $",
    re.I,
)
# The creature itself, unless after "of" or the like; or else someone that it acts on
_ACTOR = regex(
    rf"(?P<object>\b(?:of|by|from|to|with|see|sees|hear|on|upon|near|at|inside|toward|touches|hits) {SELF}"
    rf"|{SELF}'s)"
    rf"|{SELF}|\b(?:creatures?|targets?|victims?|foes?|opponents?|enem(?:y|ies)|humanoids?|anyone|those|fail\w*)\b",
    re.I,
)
# "can grapple the target" or "stuns its foe"
_VERB = regex(
    r"(?<!n't )(?<!not )(?<!never )\b(?:(grapple|paralyze|stun|blind|deafen|restrain|petrif|entangle|sicken"
    r"|nauseate|daze|dazzle|confuse|stagger|fascinate|frighten)(?:s|y|ies)?"
    r"|(?<=, )(paralyz|stun|blind|deafen|petrif|entangl|sicken|nauseat|daz(?=ing)|confus|stagger)[ny]?ing)"
    r" (?:the (?:target|creature|victim)|it\b|its |them|that |an? |any |each |one |all )",
    re.I,
)
_NOUNS = {
    "blindness": "blinded",
    "confusion": "confused",
    "deafness": "deafened",
    "fatigue": "fatigued",
    "nausea": "nauseated",
    "panic": "panicked",
    "paralysis": "paralyzed",
    "petrification": "petrified",
    "stun": "stunned",
    "stunning": "stunned",
    "unconsciousness": "unconscious",
}
_NOUN = regex(rf"\b(?:{'|'.join(_NOUNS)})\b", re.I)
# "causes permanent ", or "effect 1d2 Con and ", before a noun
_BRINGS = regex(
    r"\b(?:effect|caus(?:es?|ing)|inflicts?|induces?|plus|suffers?(?: from)?"
    r"|(?:afflicted|struck|stricken|overcome|affected) (?:with|by)) (?:[^.;,]{1,30} (?:and|plus) )?"
    r"(?:permanent |temporary |\w+ rounds? of )?$",
    re.I,
)
# " for 1 round", after a noun; but not the " gaze" of "stunning gaze"
_AFTER_NOUN = regex(r"$|[.,;)]| (?:for|and|or|until|as|in|on|to|[0-9(])")
# "Removes one of: exhaustion", or "Magic can't slow it or make it paralyzed"
_CURES = regex(r"(?:also )?(?:ends|removes|cures) |[^,;]{0,40}can't [^,;]{0,40}\bmake it ", re.I)
_LONGEST_CLAUSE = 300


def conditions_caused(text: str, own_words: Collection[str], known: Collection[str]) -> tuple[str, ...]:
    """Those of the `known` conditions that a plain text causes, in its order."""
    if not (_ONE.search(text) or _VERB.search(text) or _NOUN.search(text)):
        return ()
    names: list[str] = []
    previous = ""
    for sentence in sentences(mask_self(text, own_words)):
        names += _caused_in(sentence, previous)
        names += _caused_by_nouns(sentence)
        previous = sentence
        for verb in _VERB.finditer(sentence):
            stem = (verb[1] or verb[2]).lower()
            names += [name for name in known if name.startswith(stem)][:1]
    return once_each(name for name in names if name in known)


def in_bold(text: str, names: Collection[str]) -> str:
    """The text with the first mention of each of these conditions in bold."""
    left = set(names)

    def embolden(found: re.Match[str]) -> str:
        name = _NOUNS.get(found[0].lower(), found[0].lower())
        if name not in left:
            return found[0]
        left.remove(name)
        return f"**{found[0]}**"

    return _NOUN.sub(embolden, _ONE.sub(embolden, text))


def _caused_by_nouns(sentence: str) -> Iterator[str]:
    for noun in _NOUN.finditer(sentence):
        before = sentence[max(0, noun.start() - _LONGEST_CLAUSE) : noun.start()]
        is_brought = _BRINGS.search(before) and _AFTER_NOUN.match(sentence, noun.end())
        if is_brought and not _ONLY_TELLS.search(_CLAUSE_START.split(before)[-1]):
            yield _NOUNS[noun[0].lower()]


def _caused_in(sentence: str, previous: str) -> Iterator[str]:
    if _CURES.match(sentence):
        return
    for run in _RUN.finditer(sentence):
        before = sentence[max(0, run.start() - _LONGEST_CLAUSE) : run.start()]
        becomes = _BECOMES.search(before)
        if not becomes or _DESCRIBES.match(sentence, run.end()):
            continue
        *earlier, clause = _CLAUSE_START.split(before)
        if earlier and clause.strip() in ("", "or"):
            clause = earlier[-1] + clause  # It goes on with a list, as in "that is held by it, prone, or".
        if becomes["done_to"] == "knocked":
            clause = clause.replace("while ", "")
        if _ONLY_TELLS.search(clause):
            continue
        names = [name.lower() for name in _ONE.findall(run[0])]
        # The attacks on one that turns invisible are changed as much as its own.
        if names == ["invisible"] or not _is_of_itself(before, previous, bool(becomes["done_to"])):
            yield from names


def _actors(text: str) -> list[str]:
    return [found[0] for found in _ACTOR.finditer(text) if not found["object"]]


def _is_of_itself(before: str, previous: str, is_done_to: bool) -> bool:
    """Whether the last one to be spoken of is the creature. So is "it", unless a target was just named."""
    subject, must, after = mask_brackets(before).rpartition(" must ")
    if must and not _actors(after) and (savers := _actors(subject.rpartition(", ")[2])):
        return savers[0].startswith(MASK)  # In "those who watch the hag must", the first is the subject.
    actors = _actors(before)
    if not actors:
        is_it = before.lower().startswith("it ") or ", it " in before
        return is_it and all(actor.startswith(MASK) for actor in _actors(previous)[-1:])
    if is_done_to and not before.endswith(("knocked ", "rendered ", "left ")):
        return False
    return actors[-1].startswith(MASK) and not (len(actors) > 1 and " it " in before.rpartition(MASK)[2])
