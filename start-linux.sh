#!/bin/sh
# Opens sheetgen in your browser. It needs only pixi, which fetches Python and Pango from conda-forge.

# Where pixi's installer and Homebrew put it. A window opened by a double click may not know of them.
PATH="$PATH:${PIXI_HOME:-$HOME/.pixi}/bin:/opt/homebrew/bin"
if ! command -v pixi > /dev/null; then
    echo "sheetgen needs pixi. Install it with this line, and then start sheetgen again:" >&2
    echo "    curl -fsSL https://pixi.sh/install.sh | sh" >&2
    exit 1
fi
# pixi only says where its Python is. If it ran the app, a signal to stop would not be passed on.
python=$(pixi exec -c conda-forge -s python=3.13 -s pip -s pango -- python -c 'import sys; print(sys.executable)') || exit
exec "$python" "$(dirname "$0")/scripts/start.py" "$@"
