"""The plugin's creatures as it exports them, in JSON."""

from sheetgen.importers.contract import ItemReader, JsonDialect, JsonFile
from sheetgen.importers.formats.obsidian import inheritance
from sheetgen.importers.record import Record


def recognizes(fields: Record) -> bool:
    """Whether a JSON object has the plugin's list of ability scores, or builds on another creature."""
    if fields.has("extends") and fields.has("name") and not fields.has("armor_class", "hit_points"):
        return True
    return fields.has("stats", "pf1e_stats") and fields.has("ac", "hp")


def make_reader(file: JsonFile) -> ItemReader:
    """The function that reads the creatures of this file, which others may build on."""
    for item in file.items:
        fields = Record(item)
        name = fields.get("name")
        if isinstance(name, str) and recognizes(fields):
            file.originals.put(inheritance.BLOCK, name, item)
    return lambda item: inheritance.read(item, file.originals, item)


FORMAT = JsonDialect(name="Fantasy Statblocks", recognizes=recognizes, make_reader=make_reader)
