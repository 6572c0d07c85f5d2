import pytest

from sheetgen.project.search import SearchResult, best_first

NAMES = ("Goblin", "Goblin Boss", "Hobgoblin", "Hellhound", "Ogre", "Moss Lurker", "Mosquito")


def names(words):
    entries = [SearchResult(name, "creature", "5e", None, None) for name in NAMES]
    return [entry.name for entry in best_first(entries, words)]


@pytest.mark.parametrize(
    ("singular", "found"),
    [
        ("goblin", ["Goblin", "Goblin Boss", "Hobgoblin"]),
        ("hell hound", ["Hellhound"]),
        ("orge", ["Ogre"]),
    ],
)
def test_a_plural_finds_what_its_singular_does(singular, found):
    assert names(f"{singular}s") == names(singular) == found


def test_a_double_s_is_no_plural():
    assert names("moss") == ["Moss Lurker"]
