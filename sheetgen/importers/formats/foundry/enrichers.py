"""The macros in the text of Foundry's dnd5e system, which it calls enrichers, in the book's words."""

import html
import re

from sheetgen.importers.editions.phrases import ABILITIES, ABILITY_BY_NAME, join_filled
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.fifth_activities import (
    Activity,
    ability_names,
    activities_of,
    damage_words,
)
from sheetgen.importers.formats.foundry.fifth_actor import NpcActor
from sheetgen.importers.formats.foundry.fifth_names import SKILLS
from sheetgen.importers.formats.foundry.formulas import FormulaError, read_number, read_roll
from sheetgen.importers.formats.foundry.rich_text import plain_html, replace_links
from sheetgen.importers.record import as_text
from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.systems.d20.vocabulary import FIFTH_DAMAGE_TYPES

# "[[/damage 1d6[fire] average]]" or "[[lookup @name lowercase]]{monster}"
_MACRO = regex(r"\[\[(?P<body>(?:[^\[\]]|\[[^\[\]]{0,50}\]){1,400}+)\]\](?:\{(?P<label>[^{}]{0,300})\})?")
_WORD = regex(r'(?:[^\s"]|"[^"]*")+')  # 'activity="Acid Spit"'
_OPTION = regex(r"([a-zA-Z]+)=(.*)")  # "dc=15"
_ROLLS = ("/r", "/roll", "/gmr", "/gmroll", "/br", "/blindroll", "/sr", "/selfroll", "/pr", "/publicroll")
_FLAGS = ("average", "extended", "long", "short", "passive", "temp", "lowercase", "uppercase", "capitalize")
_SKILL_BY_NAME = {name.lower().replace(" ", ""): key for key, (name, _) in SKILLS.items()}
# The stop after "ft." in "reach 5 ft.. Hit:"
_DOUBLE_STOP = regex(r"(?<=\bft\.)\.")


class _Macro:
    """A macro taken apart: "/save dex dc=15 long" has a command, a word, an option and a flag."""

    def __init__(self, body: str, label: str) -> None:
        self.body = html.unescape(body).strip()
        self.label = label
        command, _, self.rest = self.body.partition(" ")
        self.command = command.lower()
        self.options: dict[str, str] = {}
        self.words: list[str] = []
        for word in _WORD.findall(self.rest):
            if found := _OPTION.fullmatch(word):
                self.options[found[1]] = found[2].strip('"')
            elif word in _FLAGS:
                self.options[word] = "true"
            else:
                self.words.append(word)

    def has(self, flag: str) -> bool:
        """Whether a flag is set, by itself or as the format or style."""
        named = (self.options.get("format"), self.options.get("style"))
        return self.options.get(flag, "false") != "false" or flag in named


class Enricher:
    """Expands the text of one item. What it cannot work out, it names in the actor's warnings."""

    def __init__(self, actor: NpcActor, item: Fields) -> None:
        self._actor = actor
        self._item = item
        self._activities = activities_of(actor, item)
        self._own = Activity(actor, item, Fields({}))

    def expand(self, text: str) -> str:
        """The text with no macro or link left in it."""
        text = _MACRO.sub(self._replace, plain_html(text))
        return _DOUBLE_STOP.sub("", replace_links(text, self._name_of, self._actor.warnings))

    def _name_of(self, address: str) -> str:
        """The name of the creature's item that a link leads to, or that was copied from there."""
        key = address.rpartition(".")[2]
        if key in self._actor.items_by_id:
            return self._actor.items_by_id[key].text("name")
        return self._actor.names_by_origin.get(key, "")

    def _replace(self, found: re.Match[str]) -> str:
        macro = _Macro(found["body"], found["label"] or "")
        if macro.label and macro.command != "lookup":
            return macro.label
        try:
            return self._words(macro)
        except FormulaError:
            if macro.label:
                return macro.label
            self._actor.warnings.append(
                f"in {quoted(self._item.text('name'))}, I cannot work out {quoted(macro.body)}, "
                'and wrote "(?)". Type it in.'
            )
            return "(?)"

    def _words(self, macro: _Macro) -> str:
        match macro.command:
            case "lookup":
                return self._look_up(macro)
            case "/attack":
                return self._attack(macro)
            case "/damage" | "/heal" | "/healing":
                return self._damage(macro)
            case "/save" | "/concentration" | "/check" | "/skill" | "/tool":
                return self._test(macro)
            case "/item":
                name = " ".join(macro.words).strip('"')
                if "." in name and " " not in name:
                    name = self._name_of(name)
                if name:
                    return name
            case command if command in _ROLLS:
                return str(read_roll(macro.rest, self._own.value))
        return str(read_roll(macro.body, self._own.value))

    def _activity(self, macro: _Macro, *kinds: str) -> Activity:
        """The activity that a macro names, or else the item's first of one of the kinds."""
        wanted = macro.options.get("activity")
        for activity in self._activities:
            if wanted in (activity.fields.text("_id"), activity.fields.text("name")):
                return activity
            if not wanted and activity.kind in kinds and ("damage" not in kinds or activity.damage()):
                return activity
        raise FormulaError(macro.body)

    def _look_up(self, macro: _Macro) -> str:
        path = macro.options.get("path", "".join(macro.words[:1])).removeprefix("@")
        activity = self._activity(macro) if "activity" in macro.options else self._own
        text = as_text(activity.look_up(path) if "activity" in macro.options else activity.value(path))
        if not text:
            raise FormulaError(path)
        if "@" in text:
            text = str(read_roll(text, activity.value))
        if macro.has("capitalize"):
            return text[:1].upper() + text[1:]
        if macro.has("uppercase"):
            return text.upper()
        return text.lower() if macro.has("lowercase") else text

    def _attack(self, macro: _Macro) -> str:
        if formula := macro.options.get("formula", " ".join(macro.words)):
            bonus = read_number(formula, self._own.value)
        elif macro.has("extended"):
            return self._activity(macro, "attack").attack_line()
        else:
            bonus = self._activity(macro, "attack").to_hit()
        return f"{bonus:+}" if self._actor.is_2024 or macro.has("short") else f"{bonus:+} to hit"

    def _damage(self, macro: _Macro) -> str:
        parts = []
        for piece in macro.rest.split(" & "):
            part = _Macro(f"{macro.command} {piece}", "")
            types = [name for name in re.split("[/|]", part.options.get("type", "")) if name]
            terms = []
            for word in part.words:
                names = word.lower().split("/")
                if names[0] in (*FIFTH_DAMAGE_TYPES, "healing", "temphp"):
                    types += names
                else:
                    terms.append(word)
            if formula := part.options.get("formula", " ".join(terms)):
                parts.append((read_roll(formula, self._own.value), types))
        if not parts:
            kinds = ("attack", "damage", "save") if macro.command == "/damage" else ("heal",)
            parts = self._activity(macro, *kinds).damage(macro.options.get("attackMode") == "twoHanded")
        if not parts:
            raise FormulaError(macro.body)
        is_hit = macro.has("extended")
        words = damage_words(
            parts,
            average=is_hit or macro.has("average"),
            capitals=self._actor.is_2024,
            noun="damage" if is_hit else "",
        )
        return f"*Hit:* {words}" if is_hit else words

    def _test(self, macro: _Macro) -> str:
        """A saving throw or a check, such as "DC 13 Wisdom (Perception)"."""
        is_save = macro.command in ("/save", "/concentration")
        words = list(macro.words)
        for option in ("ability", "skill", "tool"):
            words += re.split("[/|]", macro.options.get(option, ""))
        dc = macro.options.get("dc", "")
        if macro.command == "/concentration":
            words.append("con")
        if not any(words):
            activity = self._activity(macro, "save" if is_save else "check")
            words = activity.fields.texts("save.ability" if is_save else "check.ability")
            words += activity.fields.texts("check.associated")
            dc = dc or str(activity.difficulty())
        abilities, skills = [], []
        for word in filter(None, words):
            key = ABILITY_BY_NAME.get(word.lower()) or _SKILL_BY_NAME.get(word.lower(), word.lower())
            if key in ABILITIES:
                abilities.append(key)
            elif word.isdecimal() or word.startswith("@"):
                dc = word
            else:
                skills.append(key)
        abilities = abilities or [SKILLS[key][1] for key in skills[:1] if key in SKILLS]
        names = " or ".join(SKILLS[key][0] if key in SKILLS else key.title() for key in skills)
        return join_filled(
            " ",
            [
                f"DC {read_number(dc, self._own.value)}" if dc else "",
                ability_names(abilities),
                f"({names})" if names else "",
                ("saving throw" if is_save else "check") if macro.has("long") else "",
            ],
        )
