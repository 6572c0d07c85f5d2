#!/bin/sh
# Opens sheetgen in your browser. The Finder runs a .command file on a double click; the steps are Linux's.
exec sh "$(dirname "$0")/start-linux.sh" "$@"
