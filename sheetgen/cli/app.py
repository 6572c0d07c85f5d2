"""`sheetgen app`."""

import gc
import webbrowser
from pathlib import Path

import click

from sheetgen.app.server import serve

_USUAL_GC_THRESHOLD = 700


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False), required=False, metavar="[DIR]")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="By default, one that is free.")
@click.option("--no-open", is_flag=True, help="Only print the address, and open no browser.")
def command(folder: Path | None, port: int | None, no_open: bool) -> None:
    """Open the project in DIR in your browser, or start a new one there.

    With no DIR, it opens the project that you are in, or else the last one that was open.
    The app runs on this computer alone, until you press Ctrl-C.
    """

    def on_ready(address: str) -> None:
        click.echo(f"sheetgen is at {address}")
        click.echo("Leave this window open while you use it. Press Ctrl-C to stop.")
        if not no_open:
            webbrowser.open(address)

    # The other commands put off collecting garbage, as they soon end.
    gc.set_threshold(_USUAL_GC_THRESHOLD)
    serve(folder, port, on_ready)
