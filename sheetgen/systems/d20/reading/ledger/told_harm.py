"""Rules for words of damage, lost hit points and death. Each gives a threat, or None if harmless."""

import re

from sheetgen.regexes import regex
from sheetgen.systems.d20.reading.ledger.abilities import FigureInSentence
from sheetgen.systems.d20.reading.ledger.harmless import why_no_victim
from sheetgen.systems.d20.reading.ledger.threats import Speaker, ThreatKind, is_about_itself

# "has resistance to", "regains" or "reduces the", before "damage"
_WARDED = regex(
    r"\b(?:resist\w*|immun\w*|vulnerab\w*|regain\w*|heal\w*|absorb\w*|ignor\w*|reduc\w*|halv\w*|negat\w*"
    r"|bypass\w*|overcom\w*|protect\w*|temporary|subjected|avoid\w*|repair\w*|cur(?:e|es|ed|ing))\b"
    r"(?:(?! and (?:deals?|the|creatures?|any)| but )[^;])*$"
)
# "takes", "dealing" or "adds", before "damage"
_DEALING = regex(
    r"\b(?:tak(?:es?|ing)|deal(?:s|ing|t)?|suffer(?:s|ing)?|inflict(?:s|ing)?|caus(?:es?|ing)|does|receives?"
    r"|shar(?:es?|ing)|reflects?|redirects?|transfers?|splits?|divides?|repeats?|returns?)\b"
)
# "is reflected" or "is dealt to", after "damage"
_PASSED_ON = regex(
    r"[^,;]{0,40}\b(?:is|are) (?:\w+ )?(?:reflected|redirected|transferred|shared|split|divided|dealt to)"
)
# "adds its level to" or "rerolls", before "damage"
_RAISING = regex(r"\b(?:add(?:s|ing)?|re-?rolls?|maximi[sz]es?|bonus (?:to|on)|doubles?|increases?)\b")
# "twice" or "is maximized", after "damage"
_RAISED = regex(r"(?:rolls? |dice )?(?:twice|(?:is|are) (?:maximi[sz]|increas|re-?roll)ed|increases)")
# "reduction" or "to objects", after "damage"
_NO_HIT_POINTS = regex(r"reduction|types?\b|threshold|resist|immun|vulnerab")
# "crushed for slam" or "automatic claw", before "damage"
_AS_AN_AMOUNT = regex(r"\b(?:for|auto|automatic|plus)(?! the| this| half)(?: [\w']+){1,3}$")
# "the target gains vulnerability to", before "damage"
_MADE_VULNERABLE = regex(r"\b(?:target|creature|foe) (?:gains|has|is|becomes) vulnerab")
# "no" or "both", between "deals" and "damage"
_NO_NEW_AMOUNT = regex(r"\b(?:this|no|0|both|lethal)\b")
# "gas ignites at a point", which sets no one on fire
_FUEL_IGNITES = regex(
    r"\b(?:gas(?:es)?|vapou?rs?|fumes|cloud|air|dust|powder) ignites?(?: ?$| ?[,:]| (?:at|in|within|with) )"
)
# "loses half its" or "drops to 0", before "hit points"
_LOWERING = regex(r"\b(?:loses?|drains?|steals?|halves|drops?|falls?|reduce[sd]?)\b[^,;]{0,40}$")
# "loses the same" or "takes half as", before "amount" or "much"
_TAKING_A_SHARE = regex(
    r"\b(?:loses?|takes?|suffers?) (?:the same|an equal|that|half that|(?:half |twice |just )?as)$"
)


def damage(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "deals its claw damage", "takes the same damage" or "adds its level to damage"."""
    clause = re.split("[;:]", setting.before)[-1][-80:]
    if _NO_HIT_POINTS.match(setting.after) or "included" in clause:
        return None
    if _PASSED_ON.match(setting.after):
        return ThreatKind.DAMAGE
    if _MADE_VULNERABLE.search(clause) or "other half" in setting.after:
        return ThreatKind.DAMAGE
    if _WARDED.search(clause):
        return None
    if _RAISING.search(clause) or _RAISED.match(setting.after):
        return ThreatKind.BETTER_HITS
    verbs = list(_DEALING.finditer(clause))
    if not verbs:
        return ThreatKind.DAMAGE if _AS_AN_AMOUNT.search(clause) else None
    amount = clause[verbs[-1].end() :]
    is_halved = "half" in amount and re.search(r"succe|\bsav|\bfail|\bmiss|\bonly", setting.sentence)
    if is_halved or _NO_NEW_AMOUNT.search(amount) or clause.endswith("taking") or " choose " in clause:
        return None
    if why_no_victim(setting, clause[: verbs[-1].end()], speaker.own_names):
        return None
    return ThreatKind.DAMAGE


def hit_points(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "loses half its hit points", "hit points are halved" or "drops to 0 hit points"."""
    if setting.figure.text != "hp" and not setting.before.endswith("hit"):
        return None
    verb = _LOWERING.search(setting.before)
    is_lowered = re.match(r"(?:maximum )?(?:(?:is|are) )?(?:reduced|halved|drop|fall|become)", setting.after)
    if not (verb or is_lowered) or "temporary" in setting.before[-16:]:
        return None
    if "maximum" in setting.after[:8] and not re.search("half|halved", setting.after[:40]):
        return None
    subject = setting.before[: verb.start()] if verb else setting.before.removesuffix("hit")
    subject = re.sub(r"(?:'s| is| are)? *$", "", subject[-80:])
    if subject.endswith(" that") or "instead" in setting.after[:30]:
        return None
    if why_no_victim(setting, f"{subject} takes", speaker.own_names):
        return None
    return ThreatKind.LOSS


def same_amount(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "loses the same amount" or "the attacker takes half as much", but not a save's half."""
    verb = _TAKING_A_SHARE.search(setting.before)
    if not verb:
        return None
    if setting.figure.text == "much":
        is_of_a_save = re.search(r"succe|\bsav|\bfail|\bpass|\bmiss", setting.sentence)
        if is_of_a_save or why_no_victim(
            setting, f"{setting.before[: verb.start()]}takes", speaker.own_names
        ):
            return None
    return ThreatKind.LOSS


def constitution(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "its Constitution score is halved" or "halves its Constitution", which costs hit points."""
    words = f"{setting.before[-60:]} {setting.figure.text} {setting.after[:60]}"
    lowered = re.search(
        r"\bcon(?:stitution)?(?: score)? (?:is |are )?(?:\w+ly )?(?:halved|reduced|lowered|drained|drops)"
        r"|\b(?:halves|loses?|drains?|reduces?) (?:[\w']+ ){0,4}con(?:stitution)?\b(?! sav| mod| check)",
        words,
    )
    if not lowered or re.search(r"\b(?:if|when|whose|until)\b[^,;]*$", words[: lowered.start()]):
        return None
    return None if is_about_itself(setting, speaker) and "loses" in lowered[0] else ThreatKind.LOSS


def fall(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "is dropped from a great height" or "drops the victim 60 feet"."""
    far = r"(?:[\w']+ ){0,4}(?:(?:from|off) (?:[\w']+ ){0,3}(?:heights?|high|cliff|sky)\b|from [0-9]+ f)"
    if not re.match(rf"{far}|(?:(?:it|them|the \w+) )?(?:up to )?[0-9]+0 f(?:ee|oo)?t", setting.after):
        return None
    is_own_fall = setting.figure.text.startswith(("fall", "plummet")) or setting.after.startswith("from")
    if is_own_fall and is_about_itself(setting, speaker):
        return None
    return ThreatKind.FALL


def death_save(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "must make a death saving throw" or "suffers one failed death save"."""
    verb = re.search(
        r"\b(?:must )?(?:makes?|rolls?|fails?|suffers?|gains?|succeed on) (?:\w+ ){0,2}\w+$", setting.before
    )
    if not verb or not setting.after.startswith("sav") or "advantage" in verb[0].split():
        return None
    if why_no_victim(setting, f"{setting.before[: verb.start()].strip()} takes", speaker.own_names):
        return None
    return ThreatKind.DEATH


def critical(setting: FigureInSentence, _: Speaker) -> ThreatKind | None:
    """Such as "every hit is a critical" or "threatens a critical on 19-20"."""
    words = setting.sentence
    if re.search(r"immun|against (?:it|the)\b(?! target)|subject to|negate|normal hit|ignore", words):
        return None
    if re.search(r"\b(?:1[5-9]|automatic\w*|always|range|multiplier|(?:is|are|as|becomes?) a?)\b", words):
        return ThreatKind.BETTER_HITS
    return None


def death(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "the target dies" or "is slain", but not of one who has no hit points left."""
    if re.search(r"\b(?:0 (?:hit points|hp)|maximum to 0|only if|heads?)\b", setting.sentence):
        return None
    word = setting.figure.text
    if setting.before.endswith(" that"):
        return None
    if word == "die" and not re.search(r"\b(?:or|they|will|to|and|instantly)$", setting.before):
        return None
    if word in ("killed", "slain") and not re.search(r"\b(?:is|are|be)(?: \w+ly)?$", setting.before):
        return None
    if word in ("kills", "slays"):
        return ThreatKind.DEATH
    if is_about_itself(setting, speaker) or setting.after.startswith(("by ", "in this way", "this way")):
        return None
    return ThreatKind.DEATH


def burning(setting: FigureInSentence, speaker: Speaker) -> ThreatKind | None:
    """Such as "starts burning" or "catches fire", but not of objects."""
    words = f"{setting.before[-24:]} {setting.figure.text}"
    if not re.search(
        r"\b(?:(?:start|begin|i)s? burning|(?:catch\w*|on) fire|ignite[sd]?|ablaze|alight)$", words
    ):
        return None
    has_victim = re.search(r"\b(?:creatures?|foes?|enem(?:y|ies))\b", setting.sentence)
    is_of_objects = re.search(r"object|flammable|combustible", setting.sentence)
    # "objects that no creature carries" has no victim.
    if is_of_objects and (not has_victim or re.search(r"worn|carrie|held|unattended", setting.sentence)):
        return None
    if "itself" in setting.sentence or (is_about_itself(setting, speaker) and not is_of_objects):
        return None
    has_figures = bool(setting.ability.figures)
    if has_figures and _FUEL_IGNITES.search(f"{words} {setting.after[:12]}"):
        return None
    return ThreatKind.BURNING
