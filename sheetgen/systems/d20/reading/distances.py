"""How far "up to half its flying speed" is, where the creature itself is the one that moves."""

import re
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.combatant import Monster, Speeds
from sheetgen.systems.d20.reading.self_names import MASK, SELF, mask_self, own_words

# "fly up to half its flying speed", or "burrows through rock at twice its Speed"
_MOVE = regex(
    r"\b(?P<verb>move|fly|flie|swim|burrow|climb|jump|leap|teleport|walk|run|charge)s? (?:[a-z]+ ){0,5}?"
    r"(?:up to|at|equal to) (?:(?P<share>half|twice|double) (?:of )?)?(?:its|his|her|their) "
    r"(?:(?P<mode>[a-z]+) )?speed\b(?! ?\(| of [0-9]| plus| \+)",
    re.I,
)
# "can then ", or "can take a bonus action to "
_HELPING_WORDS = (
    r"(?:(?:can|may|then|also|immediately|instead|(?:take|use) \w+ (?:bonus action|reaction) to) )*"
)
# "The dragon can then ", "As a bonus action, it " or "The dragon makes one attack and ", up to the verb
_SUBJECT = regex(
    rf"(?:^|[.,;:!*] )(?:then |and )?(?P<who>{SELF}|it|he|she) "
    rf"(?P<between>[^.;:{MASK}]*? (?:and|or|then) )?{_HELPING_WORDS}$",
    re.I,
)
# After "the target", "an ally" or the like, "it" and "its" may be someone else.
_SOMEONE_ELSE = regex(
    r"\b(?:the|that|which|who|each|targets?|creatures?|all(?:y|ies)|another|mount|rider)\b", re.I
)
# "a zombie", whom a later "it" may mean; but not "a bonus action" or "a tail attack"
_A_NOUN = regex(r"\b(?:an?|one) (?!(?:\w+ ){0,2}(?:action|reaction|attack)\b)", re.I)
_MODES = {
    **dict.fromkeys(("fly", "flie", "flying"), "fly"),
    **dict.fromkeys(("swim", "swimming"), "swim"),
    **dict.fromkeys(("burrow", "burrowing"), "burrow"),
    **dict.fromkeys(("climb", "climbing"), "climb"),
    **dict.fromkeys(("walk", "walking", "land", "base"), ""),
}
# "full", of "its full speed", names no way of moving.
_ANY_MODE = ("", "full", "normal", "movement")
_STAND_IN = "itself"
_HALVES = {"": 2, "half": 1, "twice": 4, "double": 4}


def with_distances(monster: Monster) -> Monster:
    """The monster with the feet after each such phrase of its short forms, as in "its speed (30 ft.)"."""
    forms = []
    for form in monster.short_forms:
        # A row stands for words about its target, so an "it" after one is in doubt.
        rows = tuple(replace(row, rest=_with_feet(row.rest, monster, trusts_it=False)) for row in form.rows)
        forms.append(replace(form, rows=rows, rest=_with_feet(form.rest, monster, trusts_it=not rows)))
    return replace(monster, short_forms=tuple(forms))


def _with_feet(text: str, monster: Monster, *, trusts_it: bool) -> str:
    def with_feet(move: re.Match[str]) -> str:
        # "Arbeyach" has no article, and "the herald of blood" has a word that is not its own.
        name = re.escape(monster.name)
        before = re.sub(
            rf"(?<!\w)(?:the )?{name}(?!\w)", f"the {_STAND_IN}", text[: move.start()], flags=re.I
        )
        before = mask_self(before, {*own_words(monster.entry), _STAND_IN})
        if _is_own_move(before, trusts_it=trusts_it) and (feet := _feet(move, monster.speeds)):
            return f"{move[0]} ({feet})"
        return move[0]

    return _MOVE.sub(with_feet, text)


def _is_own_move(before: str, *, trusts_it: bool) -> bool:
    subject = _SUBJECT.search(before)
    if subject is None:
        return False
    between = subject["between"] or ""
    if _SOMEONE_ELSE.search(between) or "it" in between.lower().split():
        return False
    earlier = before[: subject.start("who")]
    is_named = subject["who"].startswith(MASK)
    return is_named or (trusts_it and not _SOMEONE_ELSE.search(earlier) and not _A_NOUN.search(earlier))


def _feet(move: re.Match[str], speeds: Speeds) -> str:
    """Such as "40 ft.", or "20 ft., fly 40 ft." where any speed will do. Empty if a speed is in doubt."""
    named = (move["mode"] or "").lower()
    if named not in _ANY_MODE and named not in _MODES:
        return ""
    mode = _MODES.get(named, _MODES.get(move["verb"].lower()))
    usable = [speed for speed in speeds.modes if speed.feet and mode in (None, speed.mode)]
    remarks = speeds.rest + "".join(speed.note for speed in usable)
    if any(map(str.isdigit, remarks)):
        return ""
    halves = _HALVES[(move["share"] or "").lower()]
    if len({speed.feet for speed in usable}) == 1:
        return f"{usable[0].feet * halves // 2}\u00a0ft."
    return ", ".join(f"{speed.mode} {speed.feet * halves // 2}\u00a0ft.".strip() for speed in usable)
