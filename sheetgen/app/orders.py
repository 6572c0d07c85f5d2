"""What the Print screen asks for, as the runs that make it."""

from typing import Literal

from pydantic import BaseModel

from sheetgen import api
from sheetgen.api.printing import PrintRun
from sheetgen.app.choices import PrintChoice
from sheetgen.app.folder import ProjectFolder
from sheetgen.picks import Pick
from sheetgen.problems import InputError
from sheetgen.systems.registry import read_system

_NOTHING_CHOSEN = "nothing is chosen yet. Tick something to print."


class Order(BaseModel):
    """What to print, and in which format. The rest is in the project's print settings."""

    what: Literal["packet", "cards", "deck", "screen", "rules", "everything"]
    picks: tuple[Pick, ...] = ()
    """The encounters of a packet; or the cards, decks or screens. No screen means the standard one."""
    pieces: tuple[Literal["sheets", "monsters", "characters", "tents", "screen"], ...] = (
        "sheets",
        "monsters",
    )
    """What a packet has."""
    screens: tuple[Pick, ...] = ()
    """The screens of a packet that has that piece. None means the standard one."""
    system: str | None = None
    format: Literal["pdf", "png", "tts", "html", "json"] = "pdf"

    def parts(self, folder: ProjectFolder) -> list[PrintRun]:
        """The runs, in order. Raises InputError if there are none."""
        if self.what == "everything":
            if not _kinds_in(folder):
                raise InputError("this project has nothing to print yet. Add a monster or a card.")
            return [PrintRun("Everything", self._request(folder, "build"))]
        if self.what == "rules":
            return [PrintRun("The rules pages", self._request(folder, "rules"))]
        if self.what == "screen":
            if not self.picks and "screen" in _kinds_in(folder):
                raise InputError(_NOTHING_CHOSEN)
            return [PrintRun("The screen", self._request(folder, "screen", self.picks))]
        parts = self._packet(folder) if self.what == "packet" else self._cards(folder)
        if not self.picks or not parts:
            raise InputError(_NOTHING_CHOSEN)
        return parts

    def _packet(self, folder: ProjectFolder) -> list[PrintRun]:
        parts = []
        if "sheets" in self.pieces:
            parts.append(PrintRun("The sheets", self._request(folder, "sheet", self.picks)))
        with_party, with_monsters = "characters" in self.pieces, "monsters" in self.pieces
        if with_party or with_monsters:
            request = self._request(folder, "cards", self.picks)
            parts.append(PrintRun("The cards", request, with_party, with_monsters))
        # Tabletop Simulator has nothing to stand a tent or a screen on.
        if "tents" in self.pieces and self.format != "tts":
            parts.append(PrintRun("The tents", self._request(folder, "tents", self.picks)))
        if "screen" in self.pieces and self.format != "tts":
            parts.append(PrintRun("The screen", self._request(folder, "screen", self.screens)))
        return parts

    def _cards(self, folder: ProjectFolder) -> list[PrintRun]:
        parts = []
        if cards := tuple(pick for pick in self.picks if pick.kind != "deck"):
            parts.append(PrintRun("The cards", self._request(folder, "cards", cards)))
        if decks := tuple(pick for pick in self.picks if pick.kind == "deck"):
            parts.append(PrintRun("The decks", self._request(folder, "deck", decks)))
        return parts

    def _request(
        self, folder: ProjectFolder, command: api.Command, picks: tuple[Pick, ...] = ()
    ) -> api.Request:
        options: dict[str, object] = {"format": self.format}
        if self.format != "pdf":
            # An export is not cut out, whatever printer the project has.
            options |= {"bleed": "0", "backs_first": False}
        try:
            system = self.system and read_system(self.system)
        except ValueError as error:
            raise InputError(f"the game {error}") from None
        return PrintChoice(command=command, picks=picks, system=system, options=options).request(folder)


def _kinds_in(folder: ProjectFolder) -> set[str]:
    files, _ = folder.listing()
    return {entry.kind for file in files if file.content for entry in file.content.entries}
