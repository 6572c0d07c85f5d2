"""The Flask app, and the server that runs it on this machine alone."""

import logging
import mimetypes
import secrets
import socket
from collections.abc import Callable
from pathlib import Path

from flask import Flask
from waitress.server import create_server
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from sheetgen import limits
from sheetgen.app.folder import ConflictError
from sheetgen.app.guard import guard
from sheetgen.app.messages import Json, problems_json
from sheetgen.app.routes import (
    books,
    cards,
    editing,
    forms,
    importing,
    monsters,
    page,
    party,
    preview,
    printing,
    project,
    screen,
    search,
    start,
    tonight,
)
from sheetgen.app.session import Session
from sheetgen.problems import InputError, Problem

_ROUTES = (
    books,
    cards,
    editing,
    forms,
    importing,
    monsters,
    page,
    party,
    preview,
    printing,
    project,
    screen,
    search,
    start,
    tonight,
)
_LOOPBACK = "127.0.0.1"
# A browser keeps half-typed input by port, so the same one is tried each time.
_USUAL_PORT = 8712
_THREADS = 8
# A file of the largest size that may be imported, and the wrapping that a browser sends it in.
_LARGEST_REQUEST = limits.IMPORT_BYTES + limits.MEGABYTE


def create_app(session: Session, token: str) -> Flask:
    """The app, for a browser that has the token."""
    # Windows takes these from its registry, where they are often wrong, and a browser then runs no script.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask("sheetgen.app", root_path=str(Path(__file__).parent))
    app.extensions["sheetgen"] = session
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app, token)
    for module in _ROUTES:
        app.register_blueprint(module.routes)
    app.register_error_handler(Exception, lambda error: _failure(app, error))
    return app


def serve(folder: Path | None, port: int | None, on_ready: Callable[[str], None]) -> None:
    """Runs the app until it is interrupted. `on_ready` is given the address to open."""
    session = Session(folder)
    token = secrets.token_urlsafe(24)
    # Its warning of a busy queue would only alarm a user.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with session.at_exit, _listen(port) as listener:
        server = create_server(
            create_app(session, token), sockets=[listener], threads=_THREADS, ident="sheetgen"
        )
        on_ready(f"http://{_LOOPBACK}:{listener.getsockname()[1]}/?token={token}")
        session.layout.start()
        session.reading.start()
        server.run()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((_LOOPBACK, 0))
        cause = (error.strerror or "").partition(" (")[0]
        raise InputError(f"cannot use port {port}: {cause}. Choose another, or leave --port out.") from None


def _failure(app: Flask, error: Exception) -> tuple[Json, int]:
    """Every failure reaches the page as problems in plain words."""
    if isinstance(error, InputError):
        return {"problems": problems_json(error.problems)}, 422
    if isinstance(error, ConflictError):
        message, status = str(error), 409
    elif isinstance(error, RequestEntityTooLarge):
        message = f"this is over the limit of {limits.IMPORT_BYTES // limits.MEGABYTE} MB. Send less at once."
        status = 413
    elif isinstance(error, HTTPException):
        message, status = f"{error.name}. Reload the page.", error.code or 400
    elif isinstance(error, OSError) and error.filename:
        message, status = f"cannot use {error.filename}: {error.strerror}. Check its permissions.", 422
    else:
        app.logger.exception(error)
        message, status = "sheetgen has hit a fault of its own. Your files are as they were.", 500
    return {"problems": problems_json([Problem(message)])}, status
