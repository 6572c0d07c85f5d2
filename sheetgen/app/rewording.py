"""Messages that were worded for the command line, in the words of the app.

What is said of a file's TOML itself is left alone, since that is read beside the text.
"""

import re

_ADD_BOOK = "Add it again under Projects and books."
# Each with the words that it matches, where they are not the pattern itself.
_PATTERNS = (
    # 'pc "Ayla": "level" must be'
    (r'^pc "', 'character "'),
    # 'To edit it, run: sheetgen copy "Ogre" --book srd-2014'
    (r"To edit it, run: .*", "To mend it, make your own copy."),
    # 'Run "sheetgen books add srd-2014" to make it again.'
    (r'Run "sheetgen books add [^"]*" to make it again\.', _ADD_BOOK),
    # '"sheetgen books add srd-2014" reads it again, with no download.'
    (r'"sheetgen books add [^"]*" reads it again, with no download\.', _ADD_BOOK),
    # '"sheetgen books add srd-2014" adds a book of 5e monsters.'
    (r'"sheetgen books add [^"]*" adds (a book of \S+ monsters)', r"You can add \1 under Projects and books"),
    # 'To add it, run "sheetgen books add" with its file or URL.' or 'Run "sheetgen books add srd-2014".'
    (r'(To add it, r|R)un "sheetgen books add[^"]*"[^."]*\.', "Add it under Projects and books."),
    # 'and run "sheetgen books add FILE"'
    (r'run "sheetgen books add (FILE|FOLDER)"', "add what you saved under Projects and books"),
    # 'Name this one with --name, or replace that one with "--name tome".'
    (r'Name this one with --name, [^"]*"[^"]*"\.', "Rename the file, or remove that book."),
    # ' "sheetgen find" searches the books.'
    (r' "sheetgen (find|books|check)" (searches|lists) [^.]*\.', ""),
    # 'or else run "sheetgen import orcs.json"'
    (r'run "sheetgen import [^"]*"', "drop it on Monsters"),
    # 'Add a [[note]] with tags = ["house rules"].'
    (r'Add a \[\[note\]\] with tags = \["[^"]*"\]', "Write one in Screen, under House rules"),
    # "I can read JSON from ... and XML. A stat block needs"
    (r"I can read JSON .*?\. ", ""),
    # ", or name its encoding: give --encoding cp1251"
    (r", or name its encoding: .*", "."),
)
_PHRASES = {
    "Add a [[pc]] for each character": "Add your characters in Party",
    'Add a "pc" entry for each character': "Add your characters in Party",
    "Type its numbers into a [[pc]] entry": "Type its numbers in Party",
    "give it damage_per_round": "fill in its “Damage a round” in Party",
    'Add an [[encounter]] with a "name" and its "creatures"': "Make one in Tonight",
    "Add an [[encounter]], or name the creature with --only": "Add it to one in Tonight",
    'Add a [[deck.card]], or preset = "criticals"': "Add a card, or use the standard critical deck",
    'Use "sheetgen cards --only" with the name, or "sheetgen tents"': "Print its card or its tent",
    'Check the path and any filters, or run "sheetgen init" for examples': "Add a monster or a card",
    'Name a TOML file or a folder, or run "sheetgen init"': "Add a monster or a card",
    ' "sheetgen init" starts your own.': "",
    ' Make one with "sheetgen templates".': "",
    " --system chooses the game.": "",
    ", or give --system": "",
    ", or use --force to replace it": "",
    ", or use --jobs 1": "",
    "print it alone with --only": "print it alone",
    "name fewer files, or choose with --only, --tag or --cr": "choose fewer things",
    "To weigh fewer encounters, name fewer files, or choose with --only": "Put fewer creatures in it",
    "a lower --dpi for": "a lower resolution for",
    "Choose another name with --name.": "Rename the file, and add it again.",
    ", and give --system, --encoding or --pages again": ", and add the book again",
    "Use --format pdf, png or html": "Make pages, pictures or a web page",
    '"--format html" gives': "“A web page” in Print gives",
    "Choose another name with -o, or move": "Move",
    ", or choose another place with -o": "",
    "Choose another place with -o": "Move one of them",
    "Choose another name with -o": "Move it away",
    '"sheetgen calibrate", or use --layout fold': "the test page, or fold your cards",
    "--backs-first": "“Each back before its front”",
    " --layout single": " a print shop",
    " --pages": " “Pages of the PDF”",
    " --paper": " paper",
    " --size": " card size",
    " --dpi": " the resolution",
}


def for_the_app(message: str) -> str:
    """The message with a remedy that can be followed in the app, in place of a command or a flag."""
    for pattern, words in _PATTERNS:
        message = re.sub(pattern, words, message)
    for phrase, words in _PHRASES.items():
        message = message.replace(phrase, words)
    return message
