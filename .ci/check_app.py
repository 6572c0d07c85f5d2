"""check_app.py SHEETGEN PROJECT: starts an installed app, and fetches its page, scripts and a preview."""

import json
import subprocess
import sys
import urllib.request
from pathlib import Path

STATIC = Path(__file__).parents[1] / "sheetgen" / "app" / "static"
PATIENCE_SECONDS = 120


def check(address: str) -> None:
    """Fails unless the app at this address serves all that a browser needs."""
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )
    base, _, token = address.partition("/?")

    def fetch(path: str, body: bytes | None = None) -> bytes:
        with browser.open(base + path, body, PATIENCE_SECONDS) as response:
            return response.read()

    assert b"/static/main.js" in fetch(f"/?{token}")
    for path in [*STATIC.rglob("*.js"), *STATIC.rglob("*.css")]:
        assert fetch(f"/static/{path.relative_to(STATIC).as_posix()}") == path.read_bytes(), path
    assert fetch("/fonts/SourceSansPro-Regular.ttf")
    preview = json.loads(fetch("/api/preview", b'{"command": "sheet"}'))
    assert fetch(f"{preview['url']}/0.png").startswith(b"\x89PNG")


program, project = sys.argv[1:]
command = [program, "app", project, "--no-open", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
    try:
        check(app.stdout.readline().split()[-1])
    finally:
        app.terminate()
sys.stdout.write("The app served its page, its scripts and a preview.\n")
