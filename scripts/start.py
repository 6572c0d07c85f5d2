"""Starts the app in the environment that pixi has made. The start-* files at the root run this.

That environment has Python and Pango from conda-forge. The first run adds sheetgen's libraries to it.
Any arguments are those of `sheetgen app`.
"""

import contextlib
import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PREFIX = Path(sys.prefix)
# In the environment itself, so that it goes when pixi clears its cache.
RECORD = PREFIX / "sheetgen-installed"
# The start files read this, and then need neither pixi nor the internet.
PYTHON_NOTE = ROOT / ".start-python"


def install_if_changed() -> None:
    """Installs this copy of sheetgen, unless it was the last to be installed and needs nothing new."""
    needs = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "requirements.lock").read_bytes()
    digest = hashlib.sha256(os.fsencode(ROOT) + needs).hexdigest()
    if RECORD.is_file() and RECORD.read_text() == digest:
        return
    print("Setting sheetgen up. This needs the internet and a minute or two, but only once.", flush=True)
    RECORD.unlink(missing_ok=True)
    pip = [sys.executable, "-s", "-m", "pip", "install", "--quiet", "--root-user-action=ignore"]
    if subprocess.call([*pip, "--no-warn-script-location", "-c", "requirements.lock", "-e", "."], cwd=ROOT):
        sys.exit("sheetgen could not be set up. Check that this computer is online, and start it again.")
    RECORD.write_text(digest)


def main() -> None:
    """Installs what is missing, and becomes the app."""
    if not (PREFIX / "conda-meta").is_dir():
        sys.exit("Start sheetgen with start-windows.bat, start-macos.command or start-linux.sh.")
    install_if_changed()
    with contextlib.suppress(OSError):
        PYTHON_NOTE.write_bytes(os.fsencode(sys.executable + os.linesep))
    # -s keeps out the libraries of any other Python of this user's.
    app = [sys.executable, "-s", "-m", "sheetgen", "app", *sys.argv[1:]]
    if sys.platform == "win32":
        os.environ["WEASYPRINT_DLL_DIRECTORIES"] = str(PREFIX / "Library" / "bin")
        # Windows cannot replace a process, so this one waits, and leaves Ctrl-C to the app.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call(app))
    if sys.platform == "darwin":
        os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = f"{PREFIX / 'lib'}:/usr/lib"
    os.execv(sys.executable, app)


if __name__ == "__main__":
    main()
