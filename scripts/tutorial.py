"""Follows docs/tutorial.md in the app, and makes its pictures: python scripts/tutorial.py

It needs Chromium on the PATH. The home folder is a new one, so no book and no project of yours is shown.
"""

import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Page, sync_playwright

from sheetgen.render.fonts import REGULAR

DOCS = Path(__file__).parent.parent / "docs"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE_MILLISECONDS = 180_000
SHOWN_HOME = "/home/you"
PIXELS_A_POINT = 1.6
CALLOUT_RADIUS = 13
CALLOUT_COLOR = "#14508c"
CALLOUTS = [
    "Medium",
    "Init",
    "Round",
    "Its saves",
    "YOU ROLL",
    "THEY ROLL",
    "Corpse Light",
    "Paralyzed.",
    "The Ferry Landing: a round",
]
"""The words that each number stands before, in the order of the tutorial's key."""

# Puts a stand-in for the scratch home folder in the page's text and fields. It fires no event.
HIDE_HOME = """([home, shown]) => {
  for (const each of document.querySelectorAll("input[spellcheck], p.hint")) {
    const part = each.matches("input") ? "value" : "textContent";
    if (each[part].includes(home)) each[part] = each[part].replace(home, shown);
  }
}"""


@contextlib.contextmanager
def running_app(home: Path) -> Iterator[Page]:
    """The first run of the app, in a browser."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("SHEETGEN_", "XDG_"))}
    folders = {"HOME": home, "SHEETGEN_DATA_DIR": home / "data", "SHEETGEN_CACHE_DIR": home / "cache"}
    environment = kept | {key: str(folder) for key, folder in folders.items()}
    command = [sys.executable, "-m", "sheetgen", "app", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=home, env=environment) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.set_default_timeout(PATIENCE_MILLISECONDS)
                page.goto(address)
                yield page
        finally:
            server.terminate()


def save(name: str, picture: Image.Image) -> None:
    path = DOCS / "tutorial" / f"{name}.png"
    path.parent.mkdir(exist_ok=True)
    few_colors = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    few_colors.save(path, optimize=True)


def photograph(page: Page, name: str, home: Path) -> None:
    """Saves the screen, once it has stopped changing."""
    page.mouse.move(0, 0)
    before, now = b"", page.screenshot()
    while now != before or page.locator("[aria-busy=true]").count():
        page.wait_for_timeout(700)
        page.evaluate(HIDE_HOME, [str(home), SHOWN_HOME])
        before, now = now, page.screenshot()
    assert str(home) not in page.inner_text("body")
    save(name, Image.open(io.BytesIO(now)))


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def open_screen(page: Page, name: str) -> None:
    page.get_by_role("banner").get_by_role("link", name=name, exact=True).click()


def follow_tutorial(page: Page, home: Path) -> None:
    page.locator("label.game", has_text="Fifth edition").click()
    page.get_by_text("None for now").click()
    photograph(page, "start", home)
    press(page, "Start")
    page.locator(".preview img").first.wait_for()

    open_screen(page, "Party")
    page.get_by_label("Name of Isolde").wait_for()
    photograph(page, "party", home)

    open_screen(page, "Monsters")
    stat_block = (DOCS / "tutorial.md").read_text("utf-8").split("```text\n")[1].split("```")[0]
    page.get_by_label("Paste a stat block").fill(stat_block)
    press(page, "Read it")
    page.locator(".preview img").first.wait_for()
    photograph(page, "monsters", home)

    open_screen(page, "Tonight")
    press(page, "New encounter")
    page.get_by_text("Choose monsters from the list").wait_for()
    page.get_by_label("Name of the encounter").fill("The Toll House")
    press(page, "Add Toll Ogre")
    page.get_by_label("How many Toll Ogre").wait_for()
    press(page, "Add Mud Skulker")
    page.get_by_label("How many Mud Skulker").fill("4")
    page.get_by_label("Notes on the sheet").fill("The ogre lets anyone pass who pays in eels.")
    photograph(page, "tonight", home)

    open_screen(page, "Print")
    press(page, "Make the pages")
    page.get_by_text("Your files are ready.").wait_for()
    photograph(page, "print", home)


def labelled_sheet(path: Path) -> Image.Image:
    """The sheet's pages side by side, with each callout before the first place that has its words."""
    pages = list(pypdfium2.PdfDocument(path))
    pictures = [page.render(scale=PIXELS_A_POINT).to_pil() for page in pages]
    texts = [page.get_textpage() for page in pages]
    font = ImageFont.truetype(str(REGULAR.path), 1.5 * CALLOUT_RADIUS)
    for number, words in enumerate(CALLOUTS, 1):
        places = [text.search(words, match_case=True).get_next() for text in texts]
        side = next(side for side, place in enumerate(places) if place)
        left, bottom, _, top = texts[side].get_charbox(places[side][0])
        x = left * PIXELS_A_POINT - 1.4 * CALLOUT_RADIUS
        y = (pages[side].get_height() - (top + bottom) / 2) * PIXELS_A_POINT
        draw = ImageDraw.Draw(pictures[side])
        draw.circle((x, y), CALLOUT_RADIUS, CALLOUT_COLOR, outline="white")
        draw.text((x, y), str(number), "white", font, anchor="mm")
    width, height = pictures[0].size
    sheet = Image.new("RGB", ((width + 8) * len(pictures) + 8, height + 16), "#d8d5ce")
    for side, picture in enumerate(pictures):
        sheet.paste(picture, (8 + side * (width + 8), 8))
    return sheet


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        for arguments in (["init", "--system", "5e"], ["sheet", "--paper", "letter", "--only", "The Ferry*"]):
            (home / "example").mkdir(exist_ok=True)
            subprocess.run([sys.executable, "-m", "sheetgen", *arguments], cwd=home / "example", check=True)
        save("sheet", labelled_sheet(home / "example" / "output" / "sheet.pdf"))
        with running_app(home) as page:
            follow_tutorial(page, home)


if __name__ == "__main__":
    main()
