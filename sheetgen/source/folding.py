"""Names as they are compared. It is quick to import."""

import unicodedata

from sheetgen.dice.notation import tidy


def fold_name(name: object) -> str:
    """A name as it is compared: in lower case, with single spaces, and plain dashes and apostrophes."""
    text = str(name)
    if not text.isascii():
        text = unicodedata.normalize("NFC", tidy(text)).replace("’", "'")
    return " ".join(text.casefold().split())
