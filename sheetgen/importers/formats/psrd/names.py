"""Creatures' names as the books print them. PSRD has them as an index does, such as "Giant, Hill"."""

# Headings under which each creature has a name of its own, as in "Demon, Vrock".
_GROUPS = frozenset(
    {
        *("Aeon", "Agathion", "Angel", "Asura", "Azata", "Cat", "Chromatic", "Daemon", "Demon", "Dinosaur"),
        *("Div", "Familiar", "Fleshwarp", "Genie", "Gremlin", "Herd Animal", "Imperial", "Inevitable"),
        *("Kaiju", "Kami", "Kyton", "Marsupial", "Megafauna", "Metallic", "Nightshade", "Outer", "Parasite"),
        *("Primal", "Primate", "Protean", "Psychopomp", "Qlippoth", "Sphinx"),
    }
)
# Whole names under headings that others take as their last word: "Devil, Imp" beside "Devil, Bone".
_WHOLE_NAMES = frozenset(
    {
        *("Cauchemar", "Emperor Cobra", "Erinyes", "Fire Yai", "Giant Anaconda", "Giant Black Widow"),
        *("Giant Chameleon", "Giant Gecko", "Giant Tarantula", "Gorilla", "Ice Yai", "Imp", "Lemure"),
        *("Mastodon", "Mobat", "Nosferatu", "Ogre Mage", "Orca", "Pony", "Skaveling", "Stingray"),
        *("Void Yai", "Water Yai", "Winter Wolf"),
    }
)
_EXCEPTIONS = {"Demon, Shadow": "Shadow Demon", "Water Strider, Nymph": "Water Strider Nymph"}


def printed_name(indexed: str) -> str:
    """Such as "Adult Red Dragon" for "Dragon, Chromatic, Red, Adult"."""
    if indexed in _EXCEPTIONS:
        return _EXCEPTIONS[indexed]
    *headings, last = indexed.split(", ")
    if last in _WHOLE_NAMES:
        return last
    return " ".join([last, *(heading for heading in reversed(headings) if heading not in _GROUPS)])
