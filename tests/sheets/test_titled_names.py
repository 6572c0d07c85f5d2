"""A name that is shortened for a column loses its title first."""

from sheetgen.render.fight.names import NAME_WIDTH, short_names


def test_the_name_is_kept_in_place_of_its_title():
    names = ["Brother Oam", "Lady Wrenna", "Tobit Underbough"]
    assert list(short_names(names, NAME_WIDTH).values()) == ["Oam", "Wrenna", "Tobit"]
