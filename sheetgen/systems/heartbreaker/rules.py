"""Heartbreaker's house rules: the keys of `[rules.heartbreaker]`."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from sheetgen.source.fields import Choice, Flag, Model, OneOrMany, Whole
from sheetgen.systems.heartbreaker.check import MOST_DC, MOST_GAMBLE, Chain, Check
from sheetgen.systems.heartbreaker.damage import MOST_WOUND_PENALTY
from sheetgen.systems.heartbreaker.death import DEATH_DC, MOST_FAILURES

Dc = Annotated[int, Whole(1, MOST_DC)]
_MOST_DCS = 20


def _sort_dcs(dcs: tuple[int, ...]) -> tuple[int, ...]:
    if not 1 <= len(dcs) <= _MOST_DCS:
        raise ValueError(f"must list from 1 to {_MOST_DCS} DCs, not {len(dcs):,}.")
    return tuple(sorted(set(dcs)))


class HeartbreakerRules(Model):
    """The options that a table may choose, and the DCs that its cards list."""

    chain: Annotated[Chain, Choice({"threat": "threats"})] = Field(
        "none", description='Which extra dice are thrown again on a natural 20: "threats", or "both" kinds.'
    )
    critical_failure: Annotated[Literal["half or less", "less than half"], Choice()] = Field(
        "half or less", description="How far below the DC a critical failure is."
    )
    gamble: Annotated[int, Whole(0, MOST_GAMBLE)] = Field(
        MOST_GAMBLE, description="The most that a gamble widens both ranges by. 0 forbids gambling."
    )
    wound_penalty: Annotated[int, Whole(1, MOST_WOUND_PENALTY)] = Field(
        1, description="What each wound takes off a check. 2 is the gritty option."
    )
    heroic: Flag = Field(False, description="Wounds count only against damage and death, not on all checks.")
    damage_check: Flag = Field(
        False, description="Players roll a Damage Check against a creature, in place of its Damage Save."
    )
    base_dc: Annotated[int, Whole(0, 20)] = Field(
        10, description="Added to a bonus to make the DC when the other side rolls."
    )
    death_dc: Dc = Field(DEATH_DC, description="The DC of a death save.")
    failures_to_die: Annotated[int, Whole(1, MOST_FAILURES)] = Field(
        1, description="How many critically failed death saves kill."
    )
    dcs: Annotated[tuple[Dc, ...], OneOrMany, AfterValidator(_sort_dcs)] = Field(
        (10, 12, 15, 18, 20), description="The DCs that cards and the rules page list."
    )
    grid_dc: Dc | None = Field(
        None, description="The DC of the hits × wounds grid. By default, the middle one."
    )

    @property
    def typical_dc(self) -> int:
        """The DC that is used where there is room for only one."""
        if self.grid_dc is not None:
            return self.grid_dc
        return self.dcs[len(self.dcs) // 2]

    @property
    def of_play(self) -> tuple[object, ...]:
        """The choices that change how a fight goes. The rest say only which DCs are listed."""
        return tuple(self.model_dump(exclude={"dcs", "grid_dc"}).values())

    def check(self, bonus: int, dc: int, threat: int = 1, error: int = 1) -> Check:
        """A check that follows these rules."""
        less_than_half = self.critical_failure == "less than half"
        return Check(bonus, dc, threat, error, self.chain, less_than_half)

    def dc_for(self, bonus: int) -> int:
        """The DC that stands for a bonus when the other side rolls."""
        return max(1, self.base_dc + bonus)
