"""An input of any size for each stated limit, and some that are within the limits but costly."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pydyf
import tomli_w
from PIL import Image

from sheetgen import limits

Files = Mapping[str, str | bytes]
Table = dict[str, Any]

_GAME = "input/game.toml"
_CHECK = ("check",)
_CARDS = ("cards", "--jobs", "1")
_SHEET = ("sheet", "--jobs", "1")
_TYPES = "slashing piercing bludgeoning fire cold acid electricity sonic force void poison mental".split()  # noqa: SIM905
_STAT_BLOCK = "Imp {}\nSmall fiend, neutral\nArmor Class 12\nHit Points 7 (2d6)\nSpeed 30 ft.\nChallenge 1\n"


@dataclass(frozen=True)
class Case:
    """A command, and its files for a size. With no `refusal`, there is no limit to go over."""

    name: str
    size: int
    """The largest that is admitted."""
    files: Callable[[int], Files]
    command: tuple[str, ...] = _CHECK
    """Any "{}" in it stands for the size."""
    refusal: str = ""
    """Words of the message for a size that is one larger."""
    is_quick: bool = True
    """Whether the refusal is quick enough for the tests."""

    def arguments(self, size: int) -> list[str]:
        """The command for that size."""
        return [each.replace("{}", str(size)) for each in self.command]


def _game(system: str = "5e", **tables: Iterable[Table]) -> Files:
    return {_GAME: tomli_w.dumps({"system": system, **{kind: list(each) for kind, each in tables.items()}})}


def _imp(number: int = 0, damage: str = "2d6+3", **keys: Any) -> Table:
    attack = [{"name": "Claw", "bonus": 5, "damage": damage}]
    return {"name": f"Imp {number}", "cr": 1, "ac": 13, "hp": 30, "attack": attack, **keys}


def _party(size: int, **keys: Any) -> list[Table]:
    own = {"level": 5, "hp": 60, "damage_per_round": 12, **keys}
    return [{"name": f"Hero {number}", "ac": 12 + number, **own} for number in range(size)]


def _fight(system: str, creatures: list[Table], count: int, party: list[Table], **more: Any) -> Files:
    encounter = {"name": "Brawl", "creatures": {each["name"]: count for each in creatures}}
    return _game(system, creature=creatures, pc=party, encounter=[encounter], **more)


def _routines(size: int) -> Files:
    routines = [{"name": f"Way {n}", "attacks": {"Claw": 100 - n % 50}, "to_hit": n % 7} for n in range(size)]
    return _game(creature=[_imp(routine=routines)])


def _attacks(size: int, damage: str = "1d6") -> Files:
    attacks = [{"name": f"Claw {n}", "bonus": 5, "damage": f"{damage}+{n}"} for n in range(size)]
    return _game(creature=[_imp(attack=attacks)])


def _printed_attacks(size: int) -> Files:
    text = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
    return _game(creature=[_imp(attack=[], action=[{"name": f"Jab {n}", "text": text} for n in range(size)])])


def _kinds(size: int) -> Files:
    routine = [{"name": "Flurry", "attacks": {"Claw": 4}}]
    creatures = [_imp(number, f"4d10+{number}", routine=routine) for number in range(size)]
    return _fight("5e", creatures, 100, _party(8))


def _long_fight(size: int) -> Files:
    return _fight("5e", [_imp(hp=900)], size - 8, _party(8, hp=5000))


def _long_text(size: int, words: str = "The imp waits by the weir and counts the boats. ") -> Files:
    text = (words * size)[: size - 500 if size <= limits.ENTRY_CHARACTERS else size]
    return _game(creature=[_imp(trait=[{"name": "Tale", "text": text}])])


def _padded(text: str, size: int, filler: str) -> str:
    return (text + filler * (size // len(filler) + 1))[:size]


def _names(size: int) -> Files:
    names = "".join(f"Gnome {number}\n" for number in range(size // 10))
    return {**_game(creature=[_imp()]), "list.txt": names[:size]}


def _variants(size: int) -> Files:
    steps = [{"name": f"Imp {n + 1}", "extends": f"Imp {n}", "adjust": {"hit": 1}} for n in range(size)]
    return _game(creature=[_imp(), *steps])


def _heirs(size: int) -> Files:
    parent = {"name": "Note", "text": "A", "tags": [f"t{number}" for number in range(10_000)]}
    heirs = [{"name": f"Note {number}", "extends": "Note"} for number in range(size)]
    return _game(note=[parent, *heirs])


def _states(size: int) -> Files:
    states = [{"name": f"stance {number}", "ac": 10 + number} for number in range(size)]
    return _fight("5e", [_imp(number) for number in range(4)], 4, _party(8, state=states))


def _spells(size: int) -> Files:
    spells = [{"name": f"hex {n}", "level": 1, "save": "dex", "damage": "50d20 fire"} for n in range(size)]
    text = "It is a 9th-level spellcaster (spell save DC 15).\n- 1st level (4 slots): "
    trait = [{"name": "Spellcasting", "text": text + ", ".join(spell["name"] for spell in spells)}]
    return _fight("5e", [_imp(trait=trait)], 2, _party(4, saves={"dex": 2}), spell=spells)


def _second(strikes: list[str], errata: str = "none", **wards: Any) -> Files:
    beast = {"name": "Beast", "level": 5, "ac": 20, "hp": 80, "melee": strikes}
    files = _fight("pathfinder-2e", [beast], 2, _party(4, **wards))
    return {_GAME: f'{files[_GAME]!s}\n[rules.pathfinder-2e]\nerrata = "{errata}"\n'}


def _strikes(size: int, dice: str = "2d8") -> Files:
    return _second([f"claw +{10 + n % 9} (forceful), Damage {dice}+{n} slashing" for n in range(size)])


def _warded_types(size: int) -> Files:
    damage = " plus ".join(f"1d2 {name}" for name in _TYPES[:size])
    resistances = [f"{name} 1" for name in (*_TYPES, "physical", "energy", "all")]
    return _second([f"claw +12, Damage {damage}"], "2026", resistances=resistances)


def _hero(dice: int, villains: int = 1) -> Files:
    attack = [{"name": "Blast", "damage": f"{dice}d6"}]
    keys = {"dex": 10, "con": 20, "ocv": 7, "dcv": 7, "spd": 4, "rec": 5, "stun": 200, "body": 20}
    party = [{"name": f"Hero {n}", **keys, "defense": {"physical": n}, "attack": attack} for n in range(4)]
    return _fight(
        "hero", [{"name": "Villain", **keys, "defense": {"physical": 5}, "attack": attack}], villains, party
    )


def _with_image(data: bytes) -> Files:
    return {**_game(creature=[_imp(image="art.png")]), "input/art.png": data}


def _png(width: int, height: int, mode: str = "RGBA") -> bytes:
    written = io.BytesIO()
    Image.new(mode, (width, height), "white").save(written, "PNG", compress_level=1)
    return written.getvalue()


def _xml(inside: str) -> Files:
    monster = "<monster><name>Imp</name><ac>12</ac><hp>7 (2d6)</hp><cr>1</cr></monster>"
    return {"in.xml": f'<?xml version="1.0"?><compendium version="5">{monster}{inside}</compendium>'}


def _pdf(pages: int, characters: int = 0) -> Files:
    """Each page has a stat block, and then lines of prose up to so many characters."""
    document = pydyf.PDF()
    font = pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"})
    resources = pydyf.Dictionary({"Font": pydyf.Dictionary({"F": font})})
    for number in range(pages):
        lines = _padded(_STAT_BLOCK.format(number), max(characters, 90), "It counts the boats. " * 9 + "\n")
        shown = " ".join(f"({line}) '" for line in lines.split("\n"))
        stream = pydyf.Stream([f"BT /F 8 Tf 10 TL 20 2980 Td {shown} ET".encode()], compress=True)
        document.add_object(stream)
        page = {"Type": "/Page", "Parent": document.pages.reference, "Contents": stream.reference}
        box = pydyf.Array([0, 0, 900, 3000])
        document.add_page(pydyf.Dictionary({**page, "MediaBox": box, "Resources": resources}))
    written = io.BytesIO()
    document.write(written)
    return {"in.pdf": written.getvalue()}


def _workbook(rows: int, padding: int = 0) -> Files:
    """A sheet of 1,000 columns, whose last cell is on that row."""

    def row(number: int, **cells: str) -> str:
        each = (f'<c r="{at}{number}" t="inlineStr"><is><t>{text}</t></is></c>' for at, text in cells.items())
        return f'<row r="{number}">{"".join(each)}</row>'

    cells = row(1, A="Name", B="AC", C="HP") + row(2, A="Imp", B="12", C="7") + row(rows, ALL="x")
    parts = {
        "_rels/.rels": '<Relationships><Relationship Id="a" Target="xl/workbook.xml" Type='
        '"http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="A" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" '
        'Target="worksheets/sheet1.xml" Type='
        '"http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>',
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}{' ' * padding}</sheetData></worksheet>",
    }
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return {"in.xlsx": written.getvalue()}


def _rows(size: int) -> Files:
    return {"in.csv": "Name,AC,HP\n" + "".join(f"Imp {number},12,7\n" for number in range(size))}


def _json(size: int = 0, depth: int = 0) -> Files:
    monster = {"index": "imp", "name": "Imp", "armor_class": 12, "hit_points": 7, "challenge_rating": 1}
    nested = json.loads("[" * depth + "1" + "]" * depth)
    return {"in.json": json.dumps([{**monster, "hit_dice": "2d6", "extra": nested}]).ljust(size)}


def _roll(dice: str) -> Files:
    return _game(table=[{"name": "Luck", "roll": dice, "rows": {"1+": "Luck"}}])


def _none(_: int) -> Files:
    return {}


def _importing(file: str) -> tuple[str, ...]:
    return ("import", file, "--system", "5e", "-o", "imported")


_BOOK = ("books", "add", "book", "--system", "5e")
_NOTE = '[[note]]\nname = "A"\ntext = "B"\n'

CASES = (
    Case(
        "Bytes of TOML", limits.TOML_BYTES, lambda n: {_GAME: _padded(_NOTE, n, "# Aside\n")}, refusal="5 MB"
    ),
    Case(
        "Bytes of a list of unknown names",
        limits.TOML_BYTES,
        _names,
        (*_CARDS, "--only", "@list.txt"),
        "5 MB",
    ),
    Case("Entries", limits.ENTRIES, lambda n: _game(creature=map(_imp, range(n))), _CHECK, "20,000", False),
    Case("Copies", limits.ENTRIES, lambda n: _game(creature=[_imp(count=n)]), _CARDS, "20,000"),
    Case("Characters of an entry, as cards", limits.ENTRY_CHARACTERS, _long_text, _CARDS, "100,000"),
    Case("Characters of an entry, as a sheet", limits.ENTRY_CHARACTERS, _long_text, _SHEET, "100,000"),
    Case("Characters of one word", limits.ENTRY_CHARACTERS, lambda n: _long_text(n, "m"), _CARDS),
    Case(
        "Characters of short paragraphs",
        limits.ENTRY_CHARACTERS,
        lambda n: _long_text(n, "It *waits*.\n\n"),
        _CARDS,
    ),
    Case(
        "Characters of dice and DCs",
        limits.ENTRY_CHARACTERS,
        lambda n: _long_text(n, "DC 12 or 2d6 fire damage, "),
        _CARDS,
    ),
    Case("Heirs of 10,000 values", 199, _heirs, _CHECK, "2,000,000", False),
    Case(
        "Nesting of TOML",
        limits.NESTING - 2,
        lambda n: {_GAME: f"{_NOTE}x-a = {'[' * n}{']' * n}"},
        refusal="20",
    ),
    Case("Nesting of dice", limits.NESTING, lambda n: _roll("(" * n + "1d6" + ")" * n), refusal="20"),
    Case(
        "Problems",
        limits.PROBLEMS,
        lambda n: {
            _GAME: "".join(
                f"[[note]]\nname='{i}'\ntext='a'\n" + "".join(f"k{k}=1\n" for k in range(min(10, n - i)))
                for i in range(0, n, 10)
            )
        },
        _CHECK,
        "limit of 100,000",
        False,
    ),
    Case("Dice", limits.DICE, _none, ("odds", "roll", "{}d6"), "500"),
    Case(
        "Dice of a pool",
        limits.DICE,
        _none,
        ("odds", "pool", "--wounds", "4", "--dice", "{}", "--target", "6"),
        "500",
    ),
    Case("Sides", limits.SIDES, _none, ("odds", "roll", "10d{}"), "1,000"),
    Case("Characters of dice", 10_000, lambda n: _roll("1d6+" + "1".rjust(n - 4)), refusal="10,000"),
    Case("A number in dice", 10**9, _none, ("odds", "roll", "1d6+{}"), "1,000,000,000"),
    Case("Steps of one computation, as d100s", 319, _none, ("odds", "roll", "{}d100"), "budget"),
    Case(
        "Attacks in a routine",
        limits.ATTACKS,
        lambda n: _game(creature=[_imp(routine=[{"name": "All", "attacks": {"Claw": n}}])]),
        _CARDS,
        "100",
    ),
    Case("Routines", limits.ATTACKS, _routines, _CARDS, "limit of 100"),
    Case("Attack tables", limits.ATTACKS, _attacks, _CARDS, "limit of 100"),
    Case(
        "Attack tables of 100d100",
        limits.ATTACKS,
        lambda n: _attacks(n, "100d100"),
        (*_CARDS, "--charts", "exact"),
    ),
    Case("Printed attacks", 200, _printed_attacks, _CARDS, "200"),
    Case(
        "Creatures of 100 attacks",
        100,
        lambda n: _game(
            creature=[
                _imp(i, f"4d12+{i}", routine=[{"name": "All", "attacks": {"Claw": 100}}]) for i in range(n)
            ]
        ),
    ),
    Case(
        "Tables of 300d100",
        100,
        lambda n: _game(
            table=[{"name": f"Luck {i}", "roll": f"300d100+{i}", "rows": {"1+": "Luck"}} for i in range(n)]
        ),
    ),
    Case(
        "Templates",
        limits.VARIANTS,
        lambda n: _game("pathfinder", creature=[_imp(template=["advanced"] * n)]),
        _CARDS,
        "at most 10",
    ),
    Case("Variants in a line", limits.VARIANTS, _variants, _CARDS, "limit of 10"),
    Case("States, of 8 characters", limits.STATES, _states, _SHEET, "at most 20"),
    Case("Spells of 50d20, of one caster", 300, _spells, _SHEET),
    Case(
        "Creatures of one kind", limits.GROUP, lambda n: _fight("5e", [_imp()], n, _party(4)), _SHEET, "100"
    ),
    Case("Kinds of 100, against 8", 10, _kinds, _SHEET),
    Case("XP", limits.XP, lambda n: _game(creature=[_imp(xp=n)]), refusal="999,999,999"),
    Case("Turns of a forecast", 60, _long_fight, ("balance",), "too large to forecast"),
    Case(
        "Hero: villains in a forecast",
        26,
        lambda n: _hero(8, n),
        ("balance",),
        "too large to forecast",
        False,
    ),
    Case("Hero: dice", limits.DICE, _hero, _SHEET, "500"),
    Case("Hero: dice that can be charted", 60, _hero, _SHEET),
    Case("2e: Strikes", limits.ATTACKS, _strikes, ("build", "--jobs", "1")),
    Case(
        "2e: Strikes of 100d100", limits.ATTACKS, lambda n: _strikes(n, "100d100"), ("build", "--jobs", "1")
    ),
    Case("2e: damage types against 15 resistances", 12, _warded_types, _SHEET),
    Case("2e: dice", limits.DICE, lambda n: _strikes(1, f"{n}d12"), _SHEET),
    Case(
        "Rows of a PNG 10,000 wide",
        10_000,
        lambda n: _with_image(_png(10_000, n)),
        _CARDS,
        "100,000,000",
        False,
    ),
    Case(
        "Bytes of an image",
        limits.IMAGE_BYTES,
        lambda n: _with_image(_png(9, 9).ljust(n)),
        _CARDS,
        "50 MB",
        False,
    ),
    Case("Bytes of JSON to import", limits.IMPORT_BYTES, _json, _importing("in.json"), "50 MB", False),
    Case(
        "Bytes of prose to import",
        limits.IMPORT_BYTES,
        lambda n: {"in.txt": _padded(_STAT_BLOCK, n, "It counts the boats by the weir.\n")},
        _importing("in.txt"),
        "50 MB",
        False,
    ),
    Case("Nesting of imported fields", 39, lambda n: _json(depth=n), _importing("in.json"), "40"),
    Case(
        "Lines of a block",
        5_000,
        lambda n: {"in.txt": _STAT_BLOCK + "It waits.\n" * (n - 4)},
        _importing("in.txt"),
        "5,000",
    ),
    Case("Rows to import", limits.ENTRIES, _rows, _importing("in.csv"), "20,000", False),
    Case("Rows of 1,000 cells", 5_000, _workbook, _importing("in.xlsx"), "5,000,000"),
    Case(
        "MB of a workbook, unpacked",
        99,
        lambda n: _workbook(3, n * limits.MEGABYTE),
        _importing("in.xlsx"),
        "100 MB",
        False,
    ),
    Case(
        "XML elements",
        limits.XML_ELEMENTS,
        lambda n: _xml("<a/>" * (n - 7)),
        _importing("in.xml"),
        "2,000,000",
        False,
    ),
    Case(
        "XML depth",
        limits.XML_DEPTH,
        lambda n: _xml("<a>" * (n - 1) + "</a>" * (n - 1)),
        _importing("in.xml"),
        "40",
    ),
    Case("PDF pages", limits.PDF_PAGES, _pdf, _importing("in.pdf"), "1,000"),
    Case(
        "Thousands of characters on a PDF page",
        49,
        lambda n: _pdf(1, n * 1000 + 500),
        _importing("in.pdf"),
        "50,000",
    ),
    Case(
        "PDF pages of 20,000 characters",
        198,
        lambda n: _pdf(n, 20_000),
        _importing("in.pdf"),
        "4,000,000",
        False,
    ),
    Case(
        "Entries of a book",
        limits.ENTRIES,
        lambda n: {"book/in.csv": _rows(n)["in.csv"]},
        _BOOK,
        "20,000",
        False,
    ),
    Case(
        "Files of a book",
        limits.ENTRIES,
        lambda n: {f"book/{i}.toml": _NOTE.replace("A", f"A{i}") for i in range(n)},
        _BOOK,
        "20,000",
        False,
    ),
    Case(
        "Files of 50 MB in a book",
        4,
        lambda n: {f"book/{i}.json": _json(limits.IMPORT_BYTES - i)["in.json"] for i in range(n)},
        _BOOK,
        "200 MB",
        False,
    ),
)
