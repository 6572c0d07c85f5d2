"""The page itself, and the fonts and icons that it shares with the paper."""

from flask import Blueprint, Response, abort, current_app, send_file

from sheetgen.api.look import FONTS, icon_svg

routes = Blueprint("page", __name__)
_A_DAY = 24 * 60 * 60


@routes.get("/")
def index() -> Response:
    """The one page. Its scripts draw each screen."""
    return current_app.send_static_file("index.html")


@routes.get("/fonts/<name>")
def font(name: str) -> Response:
    """One of the bundled fonts, by its file's name."""
    paths = {each.path.name: each.path for each in FONTS}
    return send_file(paths.get(name) or abort(404), max_age=_A_DAY)


@routes.get("/icons/<name>.svg")
def icon(name: str) -> Response:
    """A Lucide icon."""
    svg = icon_svg(name) or abort(404)
    return Response(svg, mimetype="image/svg+xml", headers={"Cache-Control": f"max-age={_A_DAY}"})
