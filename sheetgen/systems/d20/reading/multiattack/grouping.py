"""Which parts of an offer go together, as its "and", "or" and commas say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from sheetgen.systems.d20.reading.multiattack.parts import Verb
from sheetgen.systems.d20.reading.multiattack.statements import Actions, Choices, CountedAction
from sheetgen.systems.d20.reading.repertoire import KnownActions
from sheetgen.systems.d20.reading.wording import once_each
from sheetgen.systems.prose.amounts import UnreadError

Joiner = Literal["", "and", ", and", "or", ", or", ",", ":"]

_ORS = ("or", ", or")
_LOOSEST_FIRST = (", or", ", and", "or", "and")
_MOST_CHOICES = 200


class Joined(NamedTuple):
    """A part, and the words that lead up to it."""

    joiner: Joiner
    part: CountedAction
    verb: Verb
    has_verb: bool
    """The verb is its own, and not that of the part before."""
    is_either: bool


class _Term(NamedTuple):
    joiner: Joiner
    choices: Choices
    is_either: bool = False


def group(parts: Sequence[Joined], repertoire: KnownActions) -> Choices:
    """The choices that the parts make. Those that share a verb are grouped first."""
    clauses: list[list[Joined]] = []
    for number, joined in enumerate(parts):
        if not clauses or _announces(parts[number:]) or _starts_clause(joined, clauses):
            clauses.append([])
        clauses[-1].append(joined)
    terms = []
    for clause in clauses:
        choices = _clause_choices(clause, repertoire)
        terms.append(_Term(clause[0].joiner, choices, clause[0].is_either and len(choices) == 1))
    return _with_copies(_combine(terms))


def _announces(parts: Sequence[Joined]) -> bool:
    """Whether the first is the "three attacks" of "three attacks: one with..."."""
    if len(parts) < 2 or not parts[0].part.actions.is_generic or parts[1].has_verb:
        return False
    return parts[1].joiner == ":" or (parts[1].joiner == "," and not parts[1].part.actions.is_generic)


def _starts_clause(joined: Joined, clauses: Sequence[Sequence[Joined]]) -> bool:
    if joined.has_verb:
        return True
    if joined.joiner not in _ORS or joined.part.copies:
        return False
    if _announces(clauses[-1]):
        # "three melee attacks: one bite and two claws or two ranged attacks"
        return joined.part.actions.kinds not in ((), clauses[-1][0].part.actions.kinds)
    if clauses[-1][-1].joiner == ",":
        return False
    # "makes two claw attacks and uses Roar, or two bow attacks"
    return len(clauses) > 1 and (joined.joiner == ", or" or clauses[-1][0].verb != "make")


def _clause_choices(clause: Sequence[Joined], repertoire: KnownActions) -> Choices:
    terms = [_Term(joined.joiner, ((joined.part,),), joined.is_either) for joined in clause]
    if not _announces(clause):
        return _combine(_with_reach_of_or(terms, repertoire))
    total = clause[0].part
    listed = clause[1].part
    if len(clause) == 2 and listed.is_variable and listed.count and total.count % listed.count == 0:
        # "two attacks, one with each claw"
        terms[1] = _Term(":", ((replace(listed, count=total.count, is_variable=total.is_variable),),))
    choices = _choices_of_total(terms[1:], total.count)
    whole = []
    for choice in choices:
        parts = []
        for part in choice:
            is_conditional = part.is_conditional or total.is_conditional
            parts.append(replace(part, is_conditional=is_conditional, asides=part.asides + total.asides))
        if total.targets != "same":
            parts[0] = replace(parts[0], targets="several")
        whole.append(tuple(parts))
    return tuple(whole)


def _with_reach_of_or(terms: Sequence[_Term], repertoire: KnownActions) -> list[_Term]:
    """Decides whether the C of "A and B or C", or of "C or B and A", stands for B alone or for both."""
    read = _with_commas_read(terms)
    joiners = [term.joiner for term in read[1:]]
    ors = joiners.count("or")
    ands = joiners.count("and")
    if not (ors and ands) or any(term.is_either for term in read):
        return read
    parts = [term.choices[0][0] for term in read]
    if joiners == ["and"] * ands + ["or"] * ors:
        rival, lone, shared = ands, range(ands + 1, len(read)), parts[:ands]
    elif joiners == ["or"] * ors + ["and"] * ands:
        rival, lone, shared = ors, range(ors), parts[ors + 1 :]
    else:
        return read

    partial = [number for number in lone if _may_join(parts[number], parts[rival], shared)]
    if all(
        number in partial and _is_swap(parts[number], parts[rival], number > rival, repertoire)
        for number in lone
    ):
        first = min(rival, lone[0])
        choices = tuple((part,) for part in parts[first : first + ors + 1])
        read[first : first + ors + 1] = [read[first]._replace(choices=choices)]
        return read
    for number in partial:
        read[number] = read[number]._replace(choices=((replace(parts[number], may_join=tuple(shared)),),))
    return read


def _may_join(part: CountedAction, rival: CountedAction, shared: Sequence[CountedAction]) -> bool:
    """Whether the part might stand for its rival alone. It does not if it has as many attacks as all."""
    is_repeat = any(set(part.actions.names) & set(other.actions.names) for other in shared)
    return not (is_repeat or part.is_conditional or part.copies) and part.total < _total([rival, *shared])


def _is_swap(part: CountedAction, rival: CountedAction, is_later: bool, repertoire: KnownActions) -> bool:
    """One attack alone would be no Multiattack. Two shots, or two attacks that come first, often are one."""
    is_alike = is_later and not part.in_form and _is_ranged(part, repertoire) == _is_ranged(rival, repertoire)
    return part.total == rival.total and (part.total == 1 or is_alike)


def _is_ranged(part: CountedAction, repertoire: KnownActions) -> bool:
    attacks = map(repertoire.attack, part.actions.names)
    return "ranged" in part.actions.kinds or any(attack and attack.ranged for attack in attacks)


def _choices_of_total(terms: Sequence[_Term], total: int) -> Choices:
    """Uses the announced total to tell how much of a list an "or" replaces."""
    usual = _combine(terms)
    # "three attacks: one bite and two claws or two slams"
    tight: list[_Term] = []
    for term in terms:
        if tight and term.joiner in _ORS:
            tight[-1] = tight[-1]._replace(choices=tight[-1].choices + term.choices)
        else:
            tight.append(_Term("and", term.choices))
    for choices in (usual, _combine(tight)):
        if all(_total(choice) == total for choice in choices):
            return choices
    if _total(usual[0]) == total or any(part.actions.unknown for part in usual[0]):
        return usual
    raise UnreadError("its attacks do not add up to the number that it gives")


def _total(parts: Sequence[CountedAction]) -> int:
    return sum(part.total for part in parts)


def _combine(terms: Sequence[_Term]) -> Choices:
    return _split(_with_either_read(_with_commas_read(terms)), _LOOSEST_FIRST)


def _with_commas_read(terms: Sequence[_Term]) -> list[_Term]:
    """In "A, B, or C" each comma means "or", and in "A, B, and C" it means "and"."""
    read = list(terms)
    for number in range(len(read) - 1, 0, -1):
        if read[number].joiner not in (",", ":"):
            continue
        is_last = number + 1 == len(read)
        if not is_last and _is_list_of_choices(read[number - 1 : number + 2]):
            read[number] = read[number]._replace(joiner=read[number + 1].joiner)
            continue
        read[number] = read[number]._replace(joiner="and")
        if not is_last and read[number + 1].joiner not in _ORS:
            read[number + 1] = read[number + 1]._replace(joiner="and")
    return read


def _is_list_of_choices(three: Sequence[_Term]) -> bool:
    """Whether they read "A, B, or C", or else "A, B or C" with as many attacks in A as in B."""
    first, second, third = three
    if third.joiner == "or":
        return _total(first.choices[0]) == _total(second.choices[0])
    return third.joiner == ", or" and len(second.choices[0]) == 1


def _with_either_read(terms: Sequence[_Term]) -> list[_Term]:
    """In "A and either B or C", the choice is between B and C alone."""
    read: list[_Term] = []
    for term in terms:
        if len(read) > 1 and read[-1].is_either and term.joiner == "or":
            read[-1] = read[-1]._replace(choices=read[-1].choices + term.choices)
        else:
            read.append(term)
    return read


def _split(terms: Sequence[_Term], joiners: Sequence[str]) -> Choices:
    if len(terms) == 1:
        return terms[0].choices
    runs: list[list[_Term]] = []
    for term in terms:
        if not runs or term.joiner == joiners[0]:
            runs.append([])
        runs[-1].append(term)
    choices = _split(runs[0], joiners[1:])
    for run in runs[1:]:
        more = _split(run, joiners[1:])
        if joiners[0] in _ORS:
            choices += more
        else:
            choices = tuple(first + second for first in choices for second in more)
        if len(choices) > _MOST_CHOICES:
            raise UnreadError(f"it has more than {_MOST_CHOICES} choices")
    return choices


def _with_copies(choices: Choices) -> Choices:
    """The choices with "one of each" and "any combination thereof" spelt out."""
    if not any(part.copies for choice in choices for part in choice):
        return choices
    shared = set(choices[0]).intersection(*choices)
    models = [part for choice in choices for part in choice if not part.copies and part not in shared]
    if not models:
        raise UnreadError("it does not say which attacks are combined")
    names: list[str] = []
    for model in models:
        names += model.actions.names
    spelt = []
    for choice in choices:
        parts = []
        for part in choice:
            if part.copies == "each" and names:
                parts.append(replace(part, actions=Actions(once_each(names), joiner="and")))
            elif part.copies:
                least = min(model.count for model in models)
                parts.append(replace(part, actions=Actions(once_each(names)), count=least))
            else:
                parts.append(part)
        spelt.append(tuple(parts))
    return tuple(spelt)
