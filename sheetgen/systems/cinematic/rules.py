"""The keys of `[rules.cinematic]`."""

from fractions import Fraction
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, WithJsonSchema

from sheetgen.source.fields import Choice, Flag, Model, Whole
from sheetgen.systems.cinematic.chart import Method, Rounding, Spread
from sheetgen.systems.cinematic.options import TOP_SECOND_CHANCES, read_location, read_ratio

CHARTS_PAGE = "cinematic"
"""The name of `[rules.cinematic]`, and of the rules page on the two charts."""

_NUMBER_OR_TEXT = WithJsonSchema({"type": ["number", "string"]})
_SPREADS = Choice({"d10-5": "d10", "d20-10": "d20", "1d10": "d10", "1d20": "d20", "false": "none"})

Location = Annotated[str, BeforeValidator(lambda value: str(read_location(value))), _NUMBER_OR_TEXT]
Ratio = Annotated[str, BeforeValidator(lambda value: str(read_ratio(value))), _NUMBER_OR_TEXT]


class ChartChoices(Model):
    """The choices that a table makes once and an effect may overrule. None leaves a choice open."""

    midpoint: Annotated[Rounding, Choice()] | None = Field(
        None, description='How face 11 is rounded: "nearest" (default), "down" for roleplay, "up" for drama.'
    )
    spread: Annotated[Spread, _SPREADS] | None = Field(
        None, description='Vary faces 11 and 12: "d10" adds d10−5, "d20" adds d20−10. By default "none".'
    )
    location: Location | None = Field(None, description="The hit location table's top multiplier, 1 to 10.")
    location_replaces_criticals: Flag | None = Field(
        None, description="With a location, leave critical multipliers out."
    )
    confirmed: Flag | None = Field(
        None, description="Whether a critical needs a second roll. By default it does, except in 5e."
    )
    second_chances: Annotated[int, Whole(0, TOP_SECOND_CHANCES)] | None = Field(
        None, description="Rerolls that help a critical. Each raises face 11."
    )
    ratio: Ratio | None = Field(
        None, description='How far through the critical range face 11 lies, such as "1/4".'
    )
    curve: Flag | None = Field(None, description="false turns off the narrowing for attacks of many dice.")
    working: Flag | None = Field(None, description="false leaves the working off effect cards.")


class CinematicRules(ChartChoices):
    """`[rules.cinematic]`: how this table makes its cinematic charts."""

    def overruled_by(self, options: ChartChoices) -> Self:
        """These rules, with every choice that `options` makes in place of their own."""
        chosen = {}
        for key in ChartChoices.model_fields:
            value = getattr(options, key)
            if value is not None:
                chosen[key] = value
        return self.model_copy(update=chosen)

    def method(self, *, confirmed: bool) -> Method:
        """The method under these rules. `confirmed` says whether the game confirms its criticals."""
        if self.confirmed is not None:
            confirmed = self.confirmed
        return Method(
            confirmed=confirmed,
            location=Fraction(self.location or 1),
            location_replaces_criticals=bool(self.location_replaces_criticals),
            second_chances=self.second_chances or 0,
            ratio=None if self.ratio is None else Fraction(self.ratio),
            midpoint=self.midpoint or "nearest",
            curve=self.curve is not False,
            spread=self.spread or "none",
        )
