"""The conditions that a creature's text causes: not those that it needs, ignores or has itself."""

import re
from collections.abc import Collection, Iterator

from sheetgen.systems.d20.reading.self_names import MASK, SELF, mask_self
from sheetgen.systems.d20.reading.wording import once_each, sentences
from sheetgen.systems.d20.vocabulary import CONDITIONS, PATHFINDER_CONDITIONS

_NAME = "|".join(sorted({*CONDITIONS, *PATHFINDER_CONDITIONS}))
# "blinded", or "blinded, deafened, and stunned"
_RUN = re.compile(rf"\b(?:{_NAME})\b(?:(?:,| and| or|, and|, or) (?:knocked )?(?:{_NAME})\b){{0,8}}", re.I)
_ONE = re.compile(rf"\b(?:{_NAME})\b", re.I)
# "is also ", "has the " or "one level of ", before a condition
_BECOMES = re.compile(
    r"(?:^|[,:;(] ?|\b(?:be|is|are|becomes?|becoming|falls?|falling|lands?|and|or|but|plus|remains?|ha"
    r"(?:s|ve) the"
    r"|gains? the|levels? of|turns?|"
    r"(?P<done_to>knocked|rendered|left|(?:knock|render|leav|mak)\w+(?: \w+){1,3})) )"
    r"(?:(?:also|then|instead|\w+ly) ){0,2}$",
    re.I,
)
# "prone creature": it tells which creature is meant.
_DESCRIBES = re.compile(
    r" (?:creatures?|targets?|humanoids?|foes?|opponents?|victims?|objects?|things?)\b", re.I
)
# The end of "must save or be", or a comma: what follows it is a clause of its own.
_CLAUSE_START = re.compile(
    r"[,;:]|\b(?:throw|saves?|check|\)) ?(?:against [\w' -]{1,40}? )?or\b|\bmust\b", re.I
)
# "if the target is", "can't be" or "that is already"
_ONLY_TELLS = re.compile(
    r"\b(?:if|while|until|unless|when|whenever|long as|against|immune|immunity|already|as though|ends?"
    r"|cures?)\b"
    r"|\b(?:that|who) (?:is|are) (?:\w+ed|prone)\b|(?:\b(?:that|who|not|never|cannot|no longer)|n't)"
    r"(?: \w+){0,3} $",
    re.I,
)
# The creature itself, unless after "of" or the like; or else someone that it acts on
_ACTOR = re.compile(
    rf"(?P<object>\b(?:of|by|from|to|with|see|sees|hear|on|at|inside|toward|touches|hits) {SELF}|{SELF}'s)"
    rf"|{SELF}|\b(?:creatures?|targets?|victims?|foes?|opponents?|enem(?:y|ies)|humanoids?|anyone|those|fail\w*)\b",
    re.I,
)
# "can grapple the target" or "stuns its foe"
_VERB = re.compile(
    r"(?<!n't )(?<!not )\b(grapple|paralyze|stun|blind|deafen|restrain|petrif|entangle|sicken|nauseate|daze)"
    r"(?:s|y|ies)? (?:the (?:target|creature|victim)|it\b|its |them|that |an? |one |all )",
    re.I,
)
# "Removes one of: exhaustion", or "Magic can't slow it or make it paralyzed"
_CURES = re.compile(r"(?:also )?(?:ends|removes|cures) |[^,;]{0,40}can't [^,;]{0,40}\bmake it ", re.I)
_LONGEST_CLAUSE = 300


def conditions_caused(text: str, own_words: Collection[str], known: Collection[str]) -> tuple[str, ...]:
    """Those of the `known` conditions that a plain text causes, in its order."""
    if not (_ONE.search(text) or _VERB.search(text)):
        return ()
    names: list[str] = []
    previous = ""
    for sentence in sentences(mask_self(text, own_words)):
        names += _caused_in(sentence, previous)
        previous = sentence
        for verb in _VERB.findall(sentence):
            names += [name for name in known if name.startswith(verb.lower())]
    return once_each(name for name in names if name in known)


def in_bold(text: str, names: Collection[str]) -> str:
    """The text with the first mention of each of these conditions in bold."""
    left = set(names)

    def embolden(found: re.Match[str]) -> str:
        if found[0].lower() not in left:
            return found[0]
        left.remove(found[0].lower())
        return f"**{found[0]}**"

    return _ONE.sub(embolden, text)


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
    actors = _actors(before)
    if not actors:
        is_it = before.lower().startswith("it ") or ", it " in before
        return is_it and all(actor.startswith(MASK) for actor in _actors(previous)[-1:])
    if is_done_to and not before.endswith(("knocked ", "rendered ", "left ")):
        return False
    return actors[-1].startswith(MASK) and not (len(actors) > 1 and " it " in before.rpartition(MASK)[2])
