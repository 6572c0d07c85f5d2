"""The real output, page by page."""

import hashlib

from flask import Blueprint, Response, abort, request

from sheetgen.api import previews
from sheetgen.app.choices import PrintChoice
from sheetgen.app.messages import Json, asked, problems_json
from sheetgen.app.session import folder, session

routes = Blueprint("preview", __name__)

# Enough for a few tabs. A page whose preview has gone shows the images that it has.
_PREVIEWS_KEPT = 8
_LEAST_DPI, _MOST_DPI = 36, 400
# The HTML output has its styles, fonts and pictures inside it, and may come from a user's template.
HTML_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; frame-ancestors 'self'"
)


@routes.post("/api/preview")
def make_preview() -> Json:
    """Lays out what is chosen, and tells where its pages are. The same pages have the same address."""
    made = session().layout.run(folder().root, previews.preview, asked(PrintChoice).request(folder()))
    key = hashlib.sha256(made.data).hexdigest()[:24]
    kept = session().previews
    kept.pop(key, None)
    kept[key] = made
    for old in list(kept)[:-_PREVIEWS_KEPT]:
        kept.pop(old, None)
    return {
        "url": f"/preview/{key}",
        "format": made.format,
        "pages": previews.page_sizes(made.data) if made.format == "pdf" else [],
        "summary": made.summary,
        "problems": problems_json(made.warnings),
    }


@routes.get("/preview/<key>")
def whole(key: str) -> Response:
    """The PDF or the HTML itself."""
    made = session().previews.get(key) or abort(404)
    if made.format == "pdf":
        return Response(made.data, mimetype="application/pdf")
    return Response(made.data, mimetype="text/html", headers={"Content-Security-Policy": HTML_POLICY})


@routes.get("/preview/<key>/<int:page>.png")
def page_image(key: str, page: int) -> Response:
    """One page, counted from 0."""
    made = session().previews.get(key) or abort(404)
    if made.format != "pdf" or page >= len(previews.page_sizes(made.data)):
        abort(404)
    dpi = min(max(request.args.get("dpi", 100, int), _LEAST_DPI), _MOST_DPI)
    image = previews.page_image(made.data, page, dpi)
    return Response(image, mimetype="image/png", headers={"Cache-Control": "private, max-age=600"})
