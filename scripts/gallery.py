"""Makes the pictures in docs/gallery/ from the examples: python scripts/gallery.py"""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).parent.parent
SECOND_EDITION = ROOT / "sheetgen" / "systems" / "pathfinder_2e" / "starter.toml"
TABLE_COLOR = "#d8d5ce"
GAP = 18
LEFT_OUT_CARDS = ("barnacled", "fen-cantor-2", "reed-cutter-2")


def faces(command: str, dpi: int, *options: str, source: Path = ROOT / "input") -> dict[str, Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        arguments = [
            command,
            source,
            "--format",
            "png",
            "--paper",
            "letter",
            "--dpi",
            str(dpi),
            "-o",
            folder,
        ]
        subprocess.run([sys.executable, "-m", "sheetgen", *arguments, *options, "--strict"], check=True)
        return {path.stem: Image.open(path).copy() for path in sorted(Path(folder).iterdir())}


def arranged(rows: list[list[Image.Image]], corner: int = 14) -> Image.Image:
    heights = [max(image.height for image in row) + GAP for row in rows]
    width = max(sum(image.width + GAP for image in row) for row in rows)
    picture = Image.new("RGB", (width + GAP, sum(heights) + GAP), TABLE_COLOR)
    for number, row in enumerate(rows):
        left = GAP
        for image in row:
            shape = Image.new("L", image.size)
            ImageDraw.Draw(shape).rounded_rectangle((0, 0, *image.size), corner, fill=255)
            picture.paste(image, (left, GAP + sum(heights[:number])), shape)
            left += image.width + GAP
    return picture


def save(name: str, rows: list[list[Image.Image]], corner: int = 14) -> None:
    picture = arranged(rows, corner)
    path = ROOT / "docs" / "gallery" / f"{name}.png"
    path.parent.mkdir(exist_ok=True)
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)


def save_second_edition() -> None:
    """The example campaign has no Pathfinder 2e, so this is that game's starter."""
    sheets = faces("sheet", 110, "--only", "The Old Weir", source=SECOND_EDITION)
    cards = faces("cards", 160, source=SECOND_EDITION)
    card_rows = [[cards[f"{name}-{side}"] for side in (1, 2)] for name in ("sluice-hound", "weir-witch")]
    save("pathfinder-2e", [[sheets["the-old-weir-1"], arranged(card_rows)]])


def main() -> None:
    save_second_edition()
    cards, decks, sheets = faces("cards", 160), faces("deck", 160), faces("sheet", 110)
    fight = [sheets["the-sunken-belfry-1"], sheets["the-sunken-belfry-2"]]
    card_rows = [
        [cards["bell-warden-1"], cards["bell-warden-2"]],
        [cards["fen-cantor-1"], decks["bleeding-1"]],
    ]
    save("front-page", [[fight[0], arranged(card_rows)]])
    everything = [image for name, image in cards.items() if not name.startswith(LEFT_OUT_CARDS)]
    save("cards", [everything[start : start + 4] for start in range(0, len(everything), 4)])
    save(
        "decks",
        [[decks[name] for name in ("stunned-1", "critical-effects-back", "sunk-1", "swamp-fumbles-back")]],
    )
    save("encounter", [fight], corner=0)
    save("tents", [list(faces("tents", 130).values())[2:6]], corner=0)
    panels = list(faces("screen", 80, "--system", "5e").values())
    save("screen", [panels[:2], panels[2:]], corner=0)

    def warden_with(*options: str) -> Image.Image:
        return faces("cards", 140, "--only", "Bell Warden", *options)["bell-warden-1"]

    save("themes", [[warden_with("--theme", theme) for theme in ("classic", "low-ink", "large-print")]])
    save("sizes", [[warden_with("--size", size) for size in ("mini", "poker", "tarot", "4x6")]])


if __name__ == "__main__":
    main()
