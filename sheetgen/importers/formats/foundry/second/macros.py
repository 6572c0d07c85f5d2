"""The macros in the text of Foundry's pf2e system, as the words that the book prints."""

import re
from collections.abc import Mapping

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import join_filled
from sheetgen.importers.formats.foundry.formulas import FormulaError, read_number, read_roll
from sheetgen.importers.formats.foundry.rich_text import plain_html
from sheetgen.importers.formats.foundry.second.common import COSTS, words
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_FLAT = r"[^\[\]]"
_NESTED = rf"(?:{_FLAT}|\[(?:{_FLAT}|\[{_FLAT}{{0,100}}+\]){{0,200}}+\]){{1,600}}+"
# "@Damage[2d6[fire]|options:area-damage]" or "[[/gmr 1d4 #Recharge]]{1d4 rounds}"
_MACRO = regex(
    rf"(?:@(?P<kind>[A-Za-z]{{2,20}})\[(?P<body>{_NESTED})\]|\[\[(?P<roll>{_NESTED})\]\])"
    r"(?:\{(?P<label>[^{}]{0,300})\})?"
)
_BROKEN_MACRO = regex(r"@[A-Z][A-Za-z]{2,20}\[|\[\[/")  # "@Damage[", with no end
# "<p>@UUID[Compendium.pf2e.spell-effects.Item.a1]{Spell Effect: Mire}</p>", which is a button
_EFFECT_BUTTON = regex(r"<p> ?@\w{4,10}\[[^\[\]]{0,60}-effects\.[^\[\]]{1,200}\](?:\{[^{}]{0,300}\})? ?</p>")
# '<span class="action-glyph">2</span>', or in older versions '<span data-pf2-dc="22">basic Reflex</span>'
_SPAN = regex(r"<span (?P<attributes>[^<>]{1,600})>(?P<words>[^<>]{0,200})</span>")
_SPAN_DC = regex(r"""data-pf2-dc=["'](\d+)""")  # 'data-pf2-dc="22"'
_GLYPHS = {"a": "1", "d": "2", "t": "3", "r": "reaction", "f": "free"}
_TYPED_PART = regex(r"(?P<formula>.+)\[(?P<types>[a-z, -]+)\]")  # "(2d6+4)[persistent,fire]"
_CATEGORY = regex(r"\[(precision|splash)\]")  # Of "(2[splash])[acid]"
_ID = regex(r"(?=.*(?:\d|[A-Z]{2}))[A-Za-z0-9]{16}")  # "kWc1fhmv9LBiTuei"
_ROLL_COMMAND = regex(r"/(?:r|roll|(?:gm|b|blind|s|self|p|public)r(?:oll)?) ")  # "/gmr "
_LINKS = ("UUID", "Compendium", "Item", "Actor", "JournalEntry", "RollTable", "Macro")
_COMMON_ABILITIES = ("PF2E.NPC.Abilities.Glossary.", "PF2E.AttackEffect")
_SMALL_WORDS = ("a", "an", "the", "of", "in", "on", "for", "through")


class Expander:
    """Expands the texts of one entry. What it cannot work out, it names in the entry's warnings."""

    def __init__(
        self, entry: ImportedCreature, values: Mapping[str, object], names: Mapping[str, str] | None = None
    ) -> None:
        """`values` are those of formulas, such as "item.rank". `names` are the entry's items', by id."""
        self._entry = entry
        self._values = values
        self._names = names or {}

    def expand(self, html: str, place: str) -> str:
        """The text with no macro left in it. `place` is what warnings call it."""
        text, buttons = _EFFECT_BUTTON.subn("", plain_html(_SPAN.sub(_span_words, html)))
        if buttons:
            self._entry.dropped.add("links to Foundry's effects")
        prose = _MACRO.sub("", text)
        if broken := _BROKEN_MACRO.search(prose):
            self._entry.warnings.append(
                f"in {quoted(place)}, the macro at {quoted(broken[0])} is broken, and stays as text. Mend it."
            )
        text = _MACRO.sub(lambda found: self._replace(found, prose, place), text)
        return text.replace("flat check check", "flat check")

    def _replace(self, found: re.Match[str], prose: str, place: str) -> str:
        label = found["label"] or ""
        try:
            if found["roll"]:
                return self._inline_roll(found["roll"], label)
            return self._words(found["kind"], found["body"], label, prose)
        except FormulaError:
            written = label or "(?)"
            self._entry.warnings.append(
                f"in {quoted(place)}, I cannot work out {quoted(found[0])}, and wrote {quoted(written)}. "
                "Check it against the book."
            )
            return written

    def _words(self, kind: str, body: str, label: str, prose: str) -> str:
        first, *others = body.split("|")
        options = {key.strip(): value.strip() for key, _, value in (each.partition(":") for each in others)}
        if kind in ("Check", "Template"):
            key, colon, value = first.partition(":")
            options[key.strip() if colon else "type"] = (value if colon else first).strip()
        match kind:
            case "Damage":
                return self._labelled_damage(first, label, prose)
            case "Check":
                return self._check(options, label)
            case "Template" if label:
                return label
            case "Template" if options.get("distance", "").isdecimal() and "type" in options:
                width = f" ({options['width']} feet wide)" if options.get("width", "5") != "5" else ""
                return f"{options['distance']}-foot {options['type']}{width}"
            case "Localize" if body.startswith(_COMMON_ABILITIES):
                self._entry.dropped.add("the rules of common abilities such as Grab, which the file lacks")
                return ""
            case _ if kind in _LINKS:
                return self._link(body, label)
        raise FormulaError(body)

    def _link(self, address: str, label: str) -> str:
        target = address.partition(".Item.")[2] or address.rpartition(".")[2]
        name = label or self._names.get(target, target)
        if not label and _ID.fullmatch(name):
            raise FormulaError(address)
        if ".conditionitems." in address:
            return name.lower()
        return f"<em>{name.lower()}</em>" if ".spells-srd." in address else name

    def _check(self, options: Mapping[str, str], label: str) -> str:
        """Such as "DC 22 basic Reflex" or "DC 5 flat check". The text goes on with "save"."""
        statistic = options.get("type", "")
        if not statistic:
            raise FormulaError(statistic)
        dc = options.get("dc", "")
        if dc and not dc.isdecimal():
            dc = str(read_number(dc.removeprefix("resolve"), self._values.get))
        name = "flat check" if statistic == "flat" else " or ".join(words(statistic).title().split(","))
        is_basic = options.get("basic", "false") != "false"
        name = label or join_filled(" ", ["basic" if is_basic else "", name])
        return f"DC {dc} {name}" if dc.strip("0") and "DC" not in label else name

    def _labelled_damage(self, formula: str, label: str, prose: str) -> str:
        """A label stands for the damage, unless the dice would then be nowhere in the text."""
        if any(map(str.isdigit, label)):
            return label
        damage = self._damage(formula)
        if not label:
            return damage
        if damage.split()[0] in prose:
            return label
        return damage if damage.endswith(label.lower()) else f"{label} ({damage})"

    def _damage(self, formula: str) -> str:
        """Such as "3d6 acid and 1d6 persistent acid". The text goes on with "damage"."""
        parts = []
        for part in _split_parts(formula.strip().removeprefix("{").replace("}[", "[").removesuffix("}")):
            typed = _TYPED_PART.fullmatch(part)
            amount, types = (
                (typed["formula"], typed["types"].replace(" ", "").split(",")) if typed else (part, [])
            )
            # "(2d6+1d6[precision])[fire]" is partly of one kind, which one roll cannot say.
            categories = _CATEGORY.findall(amount)
            if "[" in _CATEGORY.sub("", amount) or (categories and "+" in amount):
                raise FormulaError(formula)
            if "healing" in types:
                types = []
            is_persistent = "persistent" in types or "bleed" in types
            names = [words(each) for each in types + categories if each not in ("persistent", "untyped")]
            roll = str(read_roll(amount, self._values.get)).replace(" ", "")
            parts.append(join_filled(" ", [roll, "persistent" if is_persistent else "", *names]))
        return " and ".join(parts)

    def _inline_roll(self, body: str, label: str) -> str:
        if body.startswith("/act "):
            return _action(body, label)
        if label:
            return label
        return self._damage(_ROLL_COMMAND.sub("", body).partition("#")[0])


def _span_words(span: re.Match[str]) -> str:
    """The words of a span, with what only its attributes say: an action's cost, or a DC."""
    text, attributes = span["words"], span["attributes"]
    if "action-glyph" in attributes or "pf2-icon" in attributes:
        glyph = text.strip().lower()
        return COSTS.get(_GLYPHS.get(glyph, glyph), text)
    dc = _SPAN_DC.search(attributes)
    return f"DC {dc[1]} {text}" if dc and dc[1] not in text else text


def _action(body: str, label: str) -> str:
    """Such as "Escape DC 22", for "/act escape dc=22"."""
    _, slug, *options = [*body.split(), ""]
    if not slug:
        raise FormulaError(body)
    name = " ".join(word if word in _SMALL_WORDS else word.title() for word in slug.split("-"))
    dcs = [option[3:] for option in options if option.startswith("dc=") and option[3:].isdecimal()]
    if not dcs or "DC" in label:
        return label or name
    return f"{label} (DC {dcs[0]})" if label else f"{name} DC {dcs[0]}"


def _split_parts(formula: str) -> list[str]:
    """The parts of "max(1,2)d6[persistent,fire],1d4[acid]", at the commas outside brackets."""
    parts = [""]
    depth = 0
    for character in formula:
        depth += (character in "([") - (character in ")]")
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    if not all(part.strip() for part in parts):
        raise FormulaError(formula)
    return [part.strip() for part in parts]
