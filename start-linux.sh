#!/bin/sh
# Opens sheetgen in your browser. It needs only pixi, which fetches Python and Pango from conda-forge.
here=$(dirname "$0")

# pixi needs the internet each time, so scripts/start.py notes where its Python is, for the next start.
python=
[ -f "$here/.start-python" ] && read -r python < "$here/.start-python"

if [ ! -x "$python" ]; then
    # Where pixi's installer and Homebrew put it. A window opened by a double click may not know of them.
    PATH="$PATH:${PIXI_HOME:-$HOME/.pixi}/bin:/opt/homebrew/bin"
    if ! command -v pixi > /dev/null; then
        echo "sheetgen needs pixi. Install it with this line, and then start sheetgen again:" >&2
        echo "    curl -fsSL https://pixi.sh/install.sh | sh" >&2
        exit 1
    fi
    # pixi does not run the app itself, as it would not pass on a signal to stop.
    tell_place='import sys; print(sys.executable)'
    if ! python=$(pixi exec -c conda-forge -s python=3.13 -s pip -s pango -- python -c "$tell_place"); then
        echo "sheetgen could not be set up. Check that this computer is online, and start it again." >&2
        exit 1
    fi
fi
exec "$python" "$here/scripts/start.py" "$@"
