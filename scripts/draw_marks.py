"""Draws templates/_marks.ttf: the circle and the square to tick, which the text fonts lack.

    python scripts/draw_marks.py

As letters of a font they cost nothing to lay out, and they can be searched for and read aloud.
"""

from math import cos, pi, sin

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from sheetgen.blocks import CHECK_BOX, TICK
from sheetgen.render import fonts

# In thousandths of an em.
ADVANCE = round(1000 * fonts.MARK_WIDTH)
SPACE = round(1000 * fonts.text_width(" ", fonts.REGULAR))
MIDDLE = (ADVANCE / 2, 320)
RADIUS = 450
HALF_SIDE = 415
STROKE = 58
ARCS = 8


def around_middle(distance: float, turns: float) -> tuple[int, int]:
    angle = 2 * pi * turns
    return round(MIDDLE[0] + distance * cos(angle)), round(MIDDLE[1] + distance * sin(angle))


def ring() -> object:
    pen = TTGlyphPen(None)
    # An outline runs clockwise, and its hole the other way.
    for radius, direction in ((RADIUS, -1), (RADIUS - STROKE, 1)):
        reach = radius / cos(pi / ARCS)
        pen.qCurveTo(*[around_middle(reach, direction * arc / ARCS) for arc in range(ARCS)], None)
        pen.closePath()
    return pen.glyph()


def square() -> object:
    pen = TTGlyphPen(None)
    for half_side, direction in ((HALF_SIDE, -1), (HALF_SIDE - STROKE, 1)):
        corners = [around_middle(half_side * 2**0.5, direction * (side + 0.5) / 4) for side in range(4)]
        pen.moveTo(corners[0])
        for corner in corners[1:]:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def main() -> None:
    blank = TTGlyphPen(None).glyph()
    glyphs = {".notdef": blank, "space": blank, "circle": ring(), "square": square()}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    # Pango sets a space in the font of the letter before it.
    names = {TICK: "circle", CHECK_BOX: "square", " ": "space", "\N{NO-BREAK SPACE}": "space"}
    builder.setupCharacterMap({ord(char): name for char, name in names.items()})
    builder.setupGlyf(glyphs)
    metrics = {name: (ADVANCE, glyph.xMin) for name, glyph in glyphs.items()}
    builder.setupHorizontalMetrics(metrics | {"space": (SPACE, 0)})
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
