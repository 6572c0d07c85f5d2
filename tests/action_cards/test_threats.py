from fractions import Fraction
from itertools import product

from sheetgen.systems.action_cards.model import ActionCardsCreature, ActionCardsPc, Weapon
from sheetgen.systems.action_cards.views import VIEWS
from sheetgen.systems.context import Foe, ResolvedEntry


def test_threats_count_landed_blows_of_the_worst_weapon_and_there_is_no_forecast():
    weapons = {"Pin": Weapon(name="Pin", wounds=1, dice=1), "Axe": Weapon(name="Axe", wounds=4, dice=2)}
    raider = ResolvedEntry(
        ActionCardsCreature(name="Raider", weapons=list(weapons)), linked=(*weapons.items(),)
    )
    goat = ResolvedEntry(ActionCardsCreature(name="Goat"))
    party = [ResolvedEntry(ActionCardsPc(name="Maren", wound_points=11))]
    balance = VIEWS.fight.balance(VIEWS.fight.analyse([Foe(raider, 2), Foe(goat, 1)], party))

    # With no armor, a die wounds on 5 or more.
    drops = sum(8 + sum(die >= 5 for die in dice) >= 11 for dice in product(range(1, 11), repeat=4))
    (threat,) = balance.threats
    assert (threat.plan, threat.unit) == (("Axe",) * 3, "landed blow")
    assert threat.drops == (0, Fraction(drops, 10**4), 1)
    assert "critical cards" in threat.left_out
    assert not balance.forecasts.each
    assert "cards decide" in balance.forecasts.why_none
