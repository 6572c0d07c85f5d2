"""For the app: the type and the icons of the printed pages, so that it can look like them."""

from sheetgen.render.fonts import FONTS as FONTS
from sheetgen.render.icons import icon_svg as icon_svg
