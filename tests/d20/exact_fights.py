"""Small 5e fights, solved by carrying every state's chance forward. It shares no code with sheetgen."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations, product
from math import prod

ROUNDS = 20


@dataclass(frozen=True)
class Body:
    name: str
    hp: int
    ac: int = 12
    initiative: int = 0
    save: int = 0
    flat: int | None = None
    attack: tuple | None = None
    """To hit, the sides of its one die, and what is added."""
    breath: tuple | None = None
    """The DC, and the sides of its one die. It is always the best choice, and recharges on 5 or 6."""
    paralysis: int | None = None
    """The DC after a hit. The victim saves again at the end of each turn."""
    is_legendary: bool = False
    """It makes its attack once more in a round, after another's turn."""


def fails(body, dc):
    return sum(roll + body.save < dc for roll in range(1, 21)) / 20


@cache
def swing(attack, ac, is_helpless):
    bonus, sides, plus = attack
    rolls = [max(pair) if is_helpless else pair[0] for pair in product(range(1, 21), repeat=2)]
    chances = defaultdict(float)
    for roll, ways in Counter(rolls).items():
        if roll == 1 or (roll < 20 and roll + bonus < ac):
            chances[0] += ways / 400
            continue
        dice = 2 if roll == 20 or is_helpless else 1
        for faces in product(range(1, sides + 1), repeat=dice):
            chances[sum(faces) + plus] += ways / 400 / sides**dice
    return chances


def orders(bodies):
    chances = defaultdict(float)
    lots = list(permutations(range(len(bodies))))
    for rolls in product(range(1, 21), repeat=len(bodies)):
        totals = [(roll + body.initiative, body.initiative) for roll, body in zip(rolls, bodies, strict=True)]
        fitting = [lot for lot in lots if [totals[seat] for seat in lot] == sorted(totals, reverse=True)]
        for lot in fitting:
            chances[lot] += 1 / 20 ** len(bodies) / len(fitting)
    return chances


def less(hp, losses):
    return tuple(max(0, left - losses.get(seat, 0)) for seat, left in enumerate(hp))


class Solver:
    """A state is the hit points, who is paralyzed, who has breathed, and who has acted out of turn."""

    def __init__(self, party, monsters, tactics):
        self.bodies, self.size, self.tactics = [*party, *monsters], len(party), tactics
        self.turn = cache(self.turn)

    def foes(self, hp, seat):
        side = range(self.size, len(hp)) if seat < self.size else range(self.size)
        return sorted((each for each in side if hp[each]), key=lambda each: hp[each])

    def victims(self, hp, seat, count):
        foes = self.foes(hp, seat)
        if seat < self.size or self.tactics == "focus":
            return [foes[:count]]
        return list(combinations(foes, count))

    def attack(self, state, seat):
        hp, held, *rest = state
        body, choices = self.bodies[seat], self.victims(hp, seat, 1)
        for (target,) in choices:
            victim = self.bodies[target]
            amounts = swing(body.attack, victim.ac, target in held) if body.attack else {body.flat: 1}
            for amount, chance in amounts.items():
                holds = fails(victim, body.paralysis) if amount and body.paralysis else 0
                after = less(hp, {target: amount})
                yield chance * holds / len(choices), (after, held | {target}, *rest)
                yield chance * (1 - holds) / len(choices), (after, held, *rest)

    def breathe(self, state, seat):
        hp, held, breathed, acted = state
        dc, sides = self.bodies[seat].breath
        count = (len(self.foes(hp, seat)) + 1) // 2
        choices = self.victims(hp, seat, count)
        for caught, roll, halved in product(choices, range(1, sides + 1), product((0, 1), repeat=count)):
            pairs = list(zip(caught, halved, strict=True))
            chance = prod(abs(half - fails(self.bodies[each], dc)) for each, half in pairs)
            after = less(hp, {each: roll // 2 if half else roll for each, half in pairs})
            yield chance / sides / len(choices), (after, held, breathed | {seat}, acted)

    def own_turn(self, state, seat):
        hp, held, breathed, acted = state
        state = (hp, held, breathed, acted - {seat})
        if seat in held:
            stays = fails(self.bodies[seat], self.bodies[-1].paralysis)
            return [(stays, state), (1 - stays, (hp, held - {seat}, breathed, acted))]
        ready = 0 if not self.bodies[seat].breath else 1 / 3 if seat in breathed else 1
        ways = [(chance * (1 - ready), after) for chance, after in self.attack(state, seat)]
        if ready:
            ways += [(chance * ready, after) for chance, after in self.breathe(state, seat)]
        return ways

    def turn(self, state, seat):
        if not state[0][seat]:
            return {state: 1}
        last = len(self.bodies) - 1
        results = defaultdict(float)
        for chance, after in self.own_turn(state, seat):
            hp, held, breathed, acted = after
            ways = [(1, after)]
            if self.bodies[last].is_legendary and last not in {seat, *acted} and not self.is_over(hp):
                ways = self.attack((hp, held, breathed, acted | {last}), last)
            for share, end in ways:
                if chance * share:
                    results[end] += chance * share
        return results

    def is_over(self, hp):
        return not any(hp[: self.size]) or not any(hp[self.size :])

    def solve(self, order_chances):
        """The chance that the party wins, that anyone drops, and the mean of the rounds."""
        wins = drops = rounds = 0
        for order, share in order_chances.items():
            states = {(tuple(body.hp for body in self.bodies), *[frozenset()] * 3): share}
            for number, seat in product(range(1, ROUNDS + 1), order):
                later = defaultdict(float)
                for state, chance in states.items():
                    for after, step in self.turn(state, seat).items():
                        later[after] += chance * step
                states = {state: chance for state, chance in later.items() if not self.is_over(state[0])}
                for (hp, *_), chance in (item for item in later.items() if item[0] not in states):
                    wins += chance * any(hp[: self.size])
                    drops += chance * (not all(hp[: self.size]))
                    rounds += chance * number
            assert sum(states.values()) < 1e-3
        return wins, drops, rounds
