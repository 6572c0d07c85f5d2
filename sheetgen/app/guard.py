"""No one else gets in: only the browser that was given the address, and only from the app's own page."""

import secrets

from flask import Flask, Response, redirect, request
from werkzeug.wrappers import Response as PlainResponse

_REFUSAL = "This page is private. Open the address that sheetgen printed when it started.\n"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; "
    "form-action 'self'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, token: str) -> None:
    """Refuses every request that lacks the token or its cookie, or that another site has made."""

    @app.before_request
    def check_request() -> PlainResponse | None:
        port = request.environ["SERVER_PORT"]
        # A browser sends a cookie to every port of a host, so each running app names its own.
        cookie = f"sheetgen-{port}"
        if not _is_from_own_page(port):
            return _refusal()
        if request.method == "GET" and request.path == "/" and _is_same(request.args.get("token"), token):
            response = redirect("/")
            response.set_cookie(cookie, token, httponly=True, samesite="Strict")
            return response
        if not _is_same(request.cookies.get(cookie), token):
            return _refusal()
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _is_from_own_page(port: str) -> bool:
    host = request.headers.get("Host", "")
    name, _, named_port = host.partition(":")
    if name not in ("127.0.0.1", "localhost") or (named_port or "80") != port:
        return False
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        return False
    # Another port of this machine is the "same site", and its pages' requests would carry the cookie.
    is_opening = request.path == "/" and request.headers.get("Sec-Fetch-Dest") == "document"
    return is_opening or request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")


def _is_same(given: str | None, token: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), token.encode())


def _refusal() -> Response:
    return Response(_REFUSAL, 403, mimetype="text/plain")
