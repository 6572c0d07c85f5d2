"""The target's best choice of resistances, against plain enumeration."""

from itertools import product
from random import Random

from sheetgen.systems.pathfinder_2e.wards import _most_saved


def test_the_best_choice_is_that_of_trying_them_all():
    random = Random(1)
    for _ in range(100):
        savings = [
            {ward: random.randint(1, 9) for ward in random.sample("abcde", random.randint(0, 3))}
            for _ in range(4)
        ]
        totals = []
        for choice in product(*([None, *by_ward] for by_ward in savings)):
            used = [ward for ward in choice if ward]
            if len(used) == len(set(used)):
                totals.append(sum(each.get(ward, 0) for each, ward in zip(savings, choice, strict=True)))
        assert _most_saved(savings) == max(totals)
