"""Every format, in the order that they are tried. To add one, import its module and give it a line.

A module declares its format with one of the classes in contract.py. Formats of one class stay together.
"""

from sheetgen.importers.contract import Format
from sheetgen.importers.formats import (
    fifth_database,
    fifth_database_entries,
    improved_initiative,
    roll_tables,
)
from sheetgen.importers.formats.characters.beyond import character as beyond
from sheetgen.importers.formats.characters.foundry import character as foundry_character
from sheetgen.importers.formats.characters.second import foundry as second_character
from sheetgen.importers.formats.characters.second import pathbuilder
from sheetgen.importers.formats.fight_club import compendium as fight_club
from sheetgen.importers.formats.fivetools import bestiary as fivetools
from sheetgen.importers.formats.foundry import fifth_items, fifth_npc, pathfinder_npc
from sheetgen.importers.formats.foundry.second import items as second_items
from sheetgen.importers.formats.foundry.second import npc as second_npc
from sheetgen.importers.formats.obsidian import exported, note
from sheetgen.importers.formats.open5e import fixture as open5e_fixture
from sheetgen.importers.formats.open5e import v1 as open5e_v1
from sheetgen.importers.formats.open5e import v2 as open5e_v2
from sheetgen.importers.formats.pdf import book as pdf
from sheetgen.importers.formats.psrd import database as psrd_database
from sheetgen.importers.formats.psrd import documents as psrd_documents
from sheetgen.importers.formats.spreadsheet import old_workbook, sheet, workbook
from sheetgen.importers.formats.tetra_cube import monster as tetra_cube
from sheetgen.importers.formats.text import document

FORMATS: tuple[Format, ...] = (
    # BinaryFormat
    workbook.FORMAT,
    psrd_database.FORMAT,
    pdf.FORMAT,
    old_workbook.FORMAT,
    fight_club.FORMAT,
    # JsonFileFormat
    improved_initiative.EXPORT_FORMAT,
    open5e_fixture.FORMAT,
    psrd_documents.FORMAT,
    fivetools.LAIRS_FORMAT,
    # JsonDialect. The loosest tests come last, as they also pass for some of the dialects above them.
    beyond.FORMAT,
    foundry_character.FORMAT,
    fifth_npc.FORMAT,
    fifth_items.FORMAT,
    pathfinder_npc.FORMAT,
    second_npc.FORMAT,
    second_items.FORMAT,
    second_character.FORMAT,
    pathbuilder.FORMAT,
    fifth_database.FORMAT,
    fifth_database_entries.FORMAT,
    open5e_v2.FORMAT,
    improved_initiative.FORMAT,
    tetra_cube.FORMAT,
    exported.FORMAT,
    fivetools.FORMAT,
    open5e_v1.FORMAT,
    # TextFormat. A Markdown table comes after stat blocks, as in a document of those it is only the index.
    note.FORMAT,
    sheet.CSV_FORMAT,
    document.FORMAT,
    roll_tables.FORMAT,
    sheet.MARKDOWN_TABLE_FORMAT,
)
