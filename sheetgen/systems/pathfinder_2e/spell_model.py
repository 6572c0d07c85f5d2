"""The keys of a second edition `[[spell]]`."""

from typing import Annotated, Literal

from pydantic import Field

from sheetgen.source.fields import Choice, Flag, Text, Whole, Words
from sheetgen.systems.entries import Entry

SaveName = Annotated[Literal["fort", "ref", "will"], Choice({"fortitude": "fort", "reflex": "ref"})]


class SecondSpell(Entry):
    """A `[[spell]]`: its facts, and a line for each result that is enough to run it."""

    level: Annotated[int, Whole(1, 10)] | None = Field(None, title="Rank", description="Its lowest rank.")
    traits: Words = Field((), description='Such as "cantrip, fire" or "incapacitation, mental".')
    casting_time: Text = Field(
        "", description='Its actions, such as 2, "1-3" or "reaction"; or "10 minutes".'
    )
    range: Text = Field("", description='Such as "30 ft." or "touch".')
    area: Text = Field("", description='Such as "20-ft. burst".')
    target: Text = Field("", description='Such as "1 or 2 creatures".')
    duration: Text = Field("", description='Such as "sustained up to 1 minute".')
    attack: Flag = Field(False, description="Whether the caster rolls to hit. A critical hit deals double.")
    save: SaveName | None = Field(None, description="The target's save.")
    basic: Flag = Field(False, description="Whether it is a basic save: none, half, full or double damage.")
    damage: Text = Field("", description='Such as "6d6 fire" or "2d8 acid plus 1d6 persistent acid".')
    healing: Text = Field("", description='Such as "1d8+8".')
    upcast: Text = Field("", description='What heightening adds, such as "2d6 fire".')
    upcast_ranks: Annotated[int, Whole(1, 9)] = Field(1, description="How many ranks higher add that once.")
    heightened: dict[str, Text] = Field(
        {}, description='What else changes at each rank, such as { 5 = "10 targets" }.'
    )
    critical_success: Text = Field("", description="What this result of the save does.")
    success: Text = Field("", description='Such as "half damage" or "frightened 1".')
    failure: Text = Field("", description='Such as "full damage, and sickened 1".')
    critical_failure: Text = Field("", description='Such as "double damage". By default, as a failure.')
    summary: Text = Field("", description="One line for sheets: what the other keys do not say.")
    text: Text = Field("", description="The whole text, for its card.")
