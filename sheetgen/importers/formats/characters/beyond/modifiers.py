"""The modifiers that are in force on a character, each with the name of what grants it."""

from collections import defaultdict
from dataclasses import dataclass

from sheetgen.importers.editions.phrases import ABILITIES
from sheetgen.importers.formats.characters.sheet import Character, check_count
from sheetgen.importers.paths import at, items_at, number_at, text_at
from sheetgen.problems import quoted

ABILITY_BY_ID: dict[int | None, str] = dict(enumerate(ABILITIES, start=1))
_ADDS_PROFICIENCY = 1  # in `bonusTypes`


@dataclass(eq=False)
class Modifier:
    """One effect of a feature or an item, such as the type "bonus" with the subtype "armor-class"."""

    fields: object
    source: str
    class_level: int | None = None
    """The character's level in the class that grants it."""
    item: object = None
    is_read: bool = False

    def __post_init__(self) -> None:
        self.type = text_at(self.fields, "type")
        self.subtype = text_at(self.fields, "subType")
        self.restriction = text_at(self.fields, "restriction")
        self.value = number_at(self.fields, "value") or 0
        self.ability = ABILITY_BY_ID.get(number_at(self.fields, "statId"), "")
        has_number = (
            number_at(self.fields, "value") is not None or self.ability or at(self.fields, "bonusTypes")
        )
        lacks_number = self.type in ("bonus", "set") and not has_number
        self.is_sure = not (self.restriction or at(self.fields, "dice") or lacks_number)

    def amount(self, character: Character) -> int:
        """Its number, with the ability modifier or the proficiency bonus that it names."""
        adds_proficiency = _ADDS_PROFICIENCY in items_at(self.fields, "bonusTypes")
        return self.value + character.modifier(self.ability) + adds_proficiency * character.proficiency

    def __str__(self) -> str:
        return f"{quoted(self.source)} ({quoted(self.restriction or f'{self.type} {self.subtype}')})"


class Modifiers:
    """A character's modifiers. It remembers which were read, so that the others can be named."""

    def __init__(self, export: object) -> None:
        self.all = _of_features(export) + _of_items(export)
        check_count(len(self.all), "modifiers")

    def take(self, type_: str, *subtypes: str) -> list[Modifier]:
        """Reads those of a type, with any of the subtypes, that always apply, with a known number."""
        found = [
            modifier
            for modifier in self.all
            if modifier.type == type_ and modifier.subtype in subtypes
            if modifier.is_sure
        ]
        for modifier in found:
            modifier.is_read = True
        return found

    def bonus(self, character: Character, *subtypes: str) -> int:
        """Reads the bonuses with any of the subtypes, and adds them up."""
        return sum(modifier.amount(character) for modifier in self.take("bonus", *subtypes))

    def unread(self) -> list[Modifier]:
        """Those that nothing has read."""
        return [modifier for modifier in self.all if not modifier.is_read]


def class_features(export: object) -> list[tuple[object, object, bool]]:
    """Each feature of each class: the class, the feature, and whether the character has it yet."""
    replaced = {number_at(o, "affectedClassFeatureId") for o in items_at(export, "optionalClassFeatures")}
    replaced.discard(None)
    features = []
    for class_ in items_at(export, "classes"):
        for feature in items_at(class_, "classFeatures"):
            reached = (number_at(feature, "definition.requiredLevel") or 0) <= (
                number_at(class_, "level") or 0
            )
            features.append(
                (class_, feature, reached and number_at(feature, "definition.id") not in replaced)
            )
    return features


def custom_values(export: object, type_ids: tuple[int, ...], target: object = None) -> list[object]:
    """What the player typed under "Customize", of the given types, and for one item or ability if given."""
    return [
        at(custom, "value")
        for custom in items_at(export, "characterValues")
        if number_at(custom, "typeId") in type_ids and at(custom, "value") not in (None, "")
        if target is None or text_at(custom, "valueId") == str(target)
    ]


def magic_works(item: object) -> bool:
    """Whether an item is attuned, or needs no attunement."""
    return bool(at(item, "isAttuned") or not at(item, "definition.canAttune"))


def _of_features(export: object) -> list[Modifier]:
    features = {number_at(row[1], "definition.id"): row for row in class_features(export)}
    features.pop(None, None)
    is_multiclass = len(items_at(export, "classes")) > 1
    # A background of 2024 takes the place of an older race's increases.
    granted = items_at(export, "background.definition.grantedFeats")
    background_raises_scores = any("Ability Score" in text_at(feat, "name") for feat in granted)
    modifiers = []
    for group, path in (("race", "race.racialTraits"), ("class", ""), ("background", ""), ("feat", "feats")):
        named = items_at(export, path) + items_at(export, f"options.{group}")
        names = {number_at(thing, "definition.id"): text_at(thing, "definition.name") for thing in named}
        names.pop(None, None)
        for fields in items_at(export, f"modifiers.{group}"):
            if group == "race" and background_raises_scores and text_at(fields, "subType").endswith("-score"):
                continue
            component = number_at(fields, "componentId")
            if group != "class" or component not in features:
                modifiers.append(Modifier(fields, names.get(component) or group))
                continue
            class_, feature, is_gained = features[component]
            modifier = Modifier(fields, text_at(feature, "definition.name"), number_at(class_, "level"))
            is_later_class = is_multiclass and not at(class_, "isStartingClass")
            if is_gained and not (is_later_class and _needs_first_class(modifier)):
                modifiers.append(modifier)
    return modifiers


def _needs_first_class(modifier: Modifier) -> bool:
    is_starting_feature = modifier.source == "Proficiencies" or modifier.source.startswith("Core ")
    is_starting_save = is_starting_feature and modifier.subtype.endswith("saving-throws")
    return is_starting_save or at(modifier.fields, "availableToMulticlass") is False


def _of_items(export: object) -> list[Modifier]:
    listed = defaultdict(list)
    for fields in items_at(export, "modifiers.item"):
        listed[number_at(fields, "componentId")].append(fields)
    # Two items of one name do not stack.
    in_use = {
        text_at(item, "definition.name"): item for item in items_at(export, "inventory") if _works(item)
    }
    return [
        Modifier(fields, name, item=item)
        for name, item in in_use.items()
        for fields in items_at(item, "definition.grantedModifiers")
        or listed[number_at(item, "definition.id")]
    ]


def _works(item: object) -> bool:
    is_in_use = at(item, "equipped") or at(item, "definition.canEquip") is False
    return bool(is_in_use) and magic_works(item) and not at(item, "definition.isConsumable")
