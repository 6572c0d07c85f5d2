"""Draws templates/_marks.ttf: the marks to tick and the action symbols, which the text fonts lack.

    python scripts/draw_marks.py

As letters of a font they cost nothing to lay out, and they can be searched for and read aloud.
"""

from math import cos, pi, sin

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from sheetgen.blocks import ACTION, CHECK_BOX, FREE_ACTION, REACTION, TICK
from sheetgen.render import fonts

# In thousandths of an em.
ADVANCES = {mark: round(1000 * width) for mark, width in fonts.MARK_WIDTHS.items()}
SPACE = round(1000 * fonts.text_width(" ", fonts.REGULAR))
MIDDLE = (ADVANCES[TICK] / 2, 320)
RADIUS = 450
HALF_SIDE = 415
STROKE = 58
ARCS = 8
DIAMOND_HALF_HEIGHT = 420
# The strokes of the action symbols are as heavy as bold text, to be read at 7 pt.
HEAVY_STROKE = 130
ARROW_RADIUS = 300
ARROW_STEPS = 24


def around_middle(distance: float, turns: float, across: float = MIDDLE[0]) -> tuple[int, int]:
    angle = 2 * pi * turns
    return round(across + distance * cos(angle)), round(MIDDLE[1] + distance * sin(angle))


def ring() -> object:
    pen = TTGlyphPen(None)
    # An outline runs clockwise, and its hole the other way.
    for radius, direction in ((RADIUS, -1), (RADIUS - STROKE, 1)):
        reach = radius / cos(pi / ARCS)
        pen.qCurveTo(*[around_middle(reach, direction * arc / ARCS) for arc in range(ARCS)], None)
        pen.closePath()
    return pen.glyph()


def polygons(*outlines: list[tuple[int, int]]) -> object:
    pen = TTGlyphPen(None)
    for first, *rest in outlines:
        pen.moveTo(first)
        for corner in rest:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def square() -> object:
    outlines = []
    for half_side, direction in ((HALF_SIDE, -1), (HALF_SIDE - STROKE, 1)):
        reach = half_side * 2**0.5
        outlines.append([around_middle(reach, direction * (side + 0.5) / 4) for side in range(4)])
    return polygons(*outlines)


def diamond(mark: str, half_width: int, half_height: int) -> list[tuple[int, int]]:
    x, y = ADVANCES[mark] // 2, MIDDLE[1]
    return [(x, y + half_height), (x + half_width, y), (x, y - half_height), (x - half_width, y)]


def action() -> object:
    """As wide as its letter, so that two or three touch at their tips and can still be counted."""
    return polygons(diamond(ACTION, ADVANCES[ACTION] // 2, DIAMOND_HALF_HEIGHT))


def free_action() -> object:
    outer, inner = DIAMOND_HALF_HEIGHT, DIAMOND_HALF_HEIGHT - HEAVY_STROKE - 20
    return polygons(diamond(FREE_ACTION, outer - 20, outer), diamond(FREE_ACTION, inner - 20, inner)[::-1])


def reaction() -> object:
    """An arrow that turns back on itself. Its head is large, so that it is not taken for a circle to tick."""
    across = ADVANCES[REACTION] / 2
    tail, neck = -0.42, 0.22
    turns = [tail + (neck - tail) * step / ARROW_STEPS for step in range(ARROW_STEPS + 1)]
    inside = [around_middle(ARROW_RADIUS - HEAVY_STROKE / 2, turn, across) for turn in turns]
    outside = [around_middle(ARROW_RADIUS + HEAVY_STROKE / 2, turn, across) for turn in turns]
    head = [around_middle(*point, across) for point in ((60, neck), (470, neck + 0.18), (540, neck))]
    return polygons([*inside, *head, *outside[::-1]])


def main() -> None:
    blank = TTGlyphPen(None).glyph()
    marks = {
        TICK: ("circle", ring()),
        CHECK_BOX: ("square", square()),
        ACTION: ("action", action()),
        FREE_ACTION: ("freeaction", free_action()),
        REACTION: ("reaction", reaction()),
    }
    glyphs = {".notdef": blank, "space": blank, **dict(marks.values())}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    # Pango sets a space in the font of the letter before it.
    names = {mark: name for mark, (name, _) in marks.items()} | {" ": "space", "\N{NO-BREAK SPACE}": "space"}
    builder.setupCharacterMap({ord(char): name for char, name in names.items()})
    builder.setupGlyf(glyphs)
    metrics = {name: (ADVANCES[mark], glyph.xMin) for mark, (name, glyph) in marks.items()}
    builder.setupHorizontalMetrics(metrics | {".notdef": (ADVANCES[TICK], 0), "space": (SPACE, 0)})
    # With the text font's height, a mark does not move its line.
    text_font = TTFont(fonts.REGULAR.path)["hhea"]
    builder.setupHorizontalHeader(ascent=text_font.ascent, descent=text_font.descent)
    builder.setupNameTable(
        {"familyName": "Sheetgen Marks", "styleName": "Regular", "psName": "SheetgenMarks"}
    )
    builder.setupOS2(usWinAscent=text_font.ascent, usWinDescent=-text_font.descent, fsType=0)
    builder.setupPost()
    builder.save(fonts.MARKS)


if __name__ == "__main__":
    main()
