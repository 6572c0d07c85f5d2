"""The kinds of card that a game has, where a card comes from, and the odds of a deck."""

from dataclasses import asdict

from flask import Blueprint

from sheetgen import limits
from sheetgen.api.picking import deck_rows
from sheetgen.app.messages import Game, Json, asked
from sheetgen.app.routes.search import entries_by_name
from sheetgen.app.session import folder, session
from sheetgen.picks import Pick
from sheetgen.source.folding import fold_name
from sheetgen.systems.kinds import CARD_KINDS, KIND_WORDS, kinds_of_game

routes = Blueprint("cards", __name__, url_prefix="/api/cards")


class _Named(Game):
    kind: str = ""
    name: str = ""


@routes.get("/kinds")
def kinds() -> Json:
    """The kinds that a game has, in a GM's words."""
    listed = []
    for kind in kinds_of_game(asked(Game).game.name):
        has_card = kind in (*CARD_KINDS, "pc", "deck")
        listed.append({"name": kind, **KIND_WORDS[kind]._asdict(), "has_card": has_card})
    return {"kinds": listed, "most_copies": limits.ENTRIES}


@routes.get("/source")
def source() -> Json:
    """The entry of the project or of a book that a kind and a name mean, if there is one."""
    named = asked(_Named)
    found = entries_by_name(folder(), [named.kind], named.game.name).get((named.kind, fold_name(named.name)))
    return {"found": asdict(found) if found else None}


@routes.get("/deck")
def deck() -> Json:
    """A deck's cards, each with its count and its chance of being drawn."""
    named = asked(_Named)
    rows = session().reading.run(folder().root, deck_rows, Pick("deck", named.name, named.game.name))
    return {"cards": list(map(asdict, rows)), "size": sum(row.count for row in rows)}
