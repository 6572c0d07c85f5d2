"""Getting a book on offer in the background, one at a time, while the page asks how far it is."""

import logging
import threading
from dataclasses import dataclass, replace

from sheetgen import api
from sheetgen.problems import InputError


@dataclass(frozen=True)
class FetchState:
    """How far the latest book is."""

    book: str = ""
    is_running: bool = False
    is_reading: bool = False
    """The download is over, and the monsters are being read."""
    done: int = 0
    total: int = 0
    failure: str = ""
    """The cause, if it ended badly."""


class _CancelledError(Exception):
    pass


class BookFetcher:
    """A failure or a cancel leaves the shelf as it was."""

    def __init__(self) -> None:
        self.state = FetchState()
        self._lock = threading.Lock()
        self._is_cancelled = False

    def start(self, book: str) -> None:
        """Begins, unless that book is under way. Raises InputError if another is."""
        with self._lock:
            if self.state.is_running and (self.state.book != book or self._is_cancelled):
                raise InputError("another download has not ended yet. Try again in a moment.")
            if not self.state.is_running:
                self._is_cancelled = False
                self.state = FetchState(book, is_running=True)
                threading.Thread(target=self._fetch, args=(book,), daemon=True).start()

    def cancel(self) -> None:
        """Stops at the next piece."""
        self._is_cancelled = True

    def _fetch(self, book: str) -> None:
        failure = ""
        try:
            api.add_book([book], progress=self._note)
        except _CancelledError:
            failure = "it was cancelled."
        except InputError as error:
            # The sentences after the first tell what to type in a terminal.
            failure = error.problems[0].message.split(". ")[0].rstrip(".") + "."
        except Exception as error:
            logging.getLogger(__name__).exception(error)
            failure = "sheetgen has hit a fault of its own."
        self.state = FetchState(book, failure=failure)

    def _note(self, step: str, done: int, total: int) -> None:
        if self._is_cancelled:
            raise _CancelledError
        self.state = replace(self.state, is_reading=not step.startswith("Download"), done=done, total=total)
