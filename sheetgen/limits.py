"""Sizes above which input is refused. docs/problems.md lists them for users."""

MEGABYTE = 1_000_000

TOML_BYTES = 5 * MEGABYTE
"""One TOML file, style sheet or list of names."""
IMPORT_BYTES = 50 * MEGABYTE
"""One file given to `sheetgen import`."""
BOOK_BYTES = 200 * MEGABYTE
"""All the source files of one book."""
DOWNLOAD_SECONDS = 600
"""The download of one file."""
SILENCE_SECONDS = 30
"""A wait for a server to answer, or to send more."""
XML_ELEMENTS = 2_000_000
"""Elements and attributes in one XML file."""
XML_DEPTH = 40
"""Depth of elements in an XML file."""
PDF_PAGES = 1_000
"""Pages that are imported from one PDF."""
PDF_CHARACTERS = 4_000_000
"""Characters on those pages."""
PDF_PAGE_CHARACTERS = 50_000
"""Characters on one of them."""
IMAGE_BYTES = 50 * MEGABYTE
"""One image."""
CACHE_BYTES = 300 * MEGABYTE
"""The cache of laid-out pages. It is trimmed to this size, and nothing is refused."""
ENTRIES = 20_000
"""Entries in one run, with their copies counted."""
RUN_WORK = 60_000
"""A run's work, in ordinary cards: `ENTRIES` as images of cards and of sheets. See compose/workload.py."""
DATABASE_ROWS = 200_000
"""Rows in one table of an imported database."""
DICE = 500
"""Dice in one roll."""
SIDES = 1_000
"""Sides of one die."""
NESTING = 20
"""Depth of lists and tables in a file, and of brackets in dice."""
ATTACKS = 100
"""Attacks in one routine, and attacks or weapons of one creature."""
VARIANTS = 10
"""Templates of one creature; and entries with `template` or `adjust` in one line of `extends`."""
STATES = 20
"""States of one character."""
XP = 999_999_999
"""The `xp` of one creature."""
GROUP = 100
"""Creatures of one kind in an encounter."""
ENTRY_CHARACTERS = 100_000
"""All the text of one entry."""
PROBLEMS = 100_000
"""Problems in one run, after which it stops."""
INHERITED_VALUES = 2_000_000
"""Values in all the entries that use `extends`."""
COMPUTATION_STEPS = 1_000_000_000
"""Work for one exact calculation. A step takes at most about 10 ns; see dice/budget.py."""
ENTRY_STEPS = 50_000_000
"""The allowance of each entry on a card or sheet; see pipeline/budgeting.py."""
ENCOUNTER_STEPS = 200_000_000
"""What an encounter's sheet has besides."""
RESERVE_STEPS = 1_000_000_000
"""Shared by all the cards and sheets of a run that need more than their allowance."""
FORECAST_TURNS = 1_200
"""Turns in one fight of a forecast, if it lasted to the cap on rounds: 60 fighters for 20 rounds."""
UNDO_BYTES = 50 * MEGABYTE
"""The app's history of edits, compressed. The oldest steps are forgotten, and nothing is refused."""
