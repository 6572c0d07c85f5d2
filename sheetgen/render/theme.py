"""Which stylesheets and templates a run uses: the bundled ones, any that override them, and the theme."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sheetgen import bundled, files, limits
from sheetgen.problems import InputError, Problem, quoted, suggestion
from sheetgen.regexes import regex
from sheetgen.source.decoding import decode, read_bytes

THEMES = ("classic", "low-ink", "large-print")

# "--text-scale: 1.3"
_TEXT_SCALE = regex(r"--text-scale\s*:\s*([0-9]?\.?[0-9]+)")
# "/* a comment */", or one that is never closed
_CSS_COMMENT = regex(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
# "h1, h2 { color: navy }" or ".badge { font-size: 1em; color: gray }"
_TITLE_COLOR = regex(r"(?:\bh2|\.badge)\b[^{}]{0,200}\{(?:[^{}]{0,500}[;\s])?color\s*:")
_LEAST_TEXT_SCALE = 1.0
_MOST_TEXT_SCALE = 2.0


class Stylesheet(NamedTuple):
    """CSS, and the file that its addresses start from and that its problems name."""

    path: Path
    text: str


@dataclass(frozen=True)
class Appearance:
    """All that decides how pages look, besides their size."""

    theme: str = "classic"
    """A bundled theme's name, or the path of a CSS file."""
    overrides: Path | None = None
    """A folder of the user's templates."""
    family_colors: tuple[tuple[str, str, str], ...] = ()
    """The name, the accent and the tint of each family of cards, which is to say each game system."""

    @property
    def is_bundled(self) -> bool:
        """Whether every stylesheet and template is sheetgen's own."""
        return self._has_bundled_theme and not self.overrides

    @property
    def folders(self) -> list[Path]:
        """Where its stylesheets and templates may read files."""
        folders = [bundled.TEMPLATES]
        if not self._has_bundled_theme:
            folders.append(Path(self.theme).resolve().parent)
        if self.overrides:
            folders.append(self.overrides)
        return folders

    def find(self, name: str) -> Path | None:
        """The user's template or stylesheet of that name, or else the bundled one."""
        folders = [bundled.TEMPLATES]
        if self.overrides:
            if not self.overrides.is_dir():
                message = 'there is no such folder of templates. Make one with "sheetgen templates".'
                raise InputError(Problem(message, files.shown(self.overrides)))
            folders.insert(0, self.overrides)
        for folder in folders:
            path = (folder / name).resolve()
            if path.is_relative_to(folder.resolve()) and path.is_file():
                return path
        return None

    def stylesheets(self, *names: str) -> list[Stylesheet]:
        """The families' colors, base.css, the named sheets, and the theme. A later one overrides."""
        theme = self._find_theme()
        paths = [self.find(name) for name in ("base.css", *names)]
        if "card.css" in names and theme and not self._has_bundled_theme and _colors_titles(theme):
            paths.append(self.find("_plain-title.css"))
        stylesheets = []
        if self.family_colors:
            stylesheets.append(Stylesheet(bundled.TEMPLATES / "base.css", self._family_css()))
        for path in [*paths, theme]:
            if path:
                stylesheets.append(Stylesheet(path, read_text(path)))
        return stylesheets

    def text_scale(self) -> float:
        """The theme's --text-scale. Fitting must know it, so it is read here and not left to CSS."""
        scale = 1.0
        for stylesheet in self.stylesheets():
            for number in _TEXT_SCALE.findall(_CSS_COMMENT.sub("", stylesheet.text)):
                scale = float(number)
        return min(_MOST_TEXT_SCALE, max(_LEAST_TEXT_SCALE, scale))

    @property
    def _has_bundled_theme(self) -> bool:
        return self.theme.lower() in THEMES

    def _find_theme(self) -> Path | None:
        if self._has_bundled_theme:
            return self.find(f"themes/{self.theme.lower()}.css")
        path = Path(self.theme).resolve()
        if not files.is_file(path):
            raise InputError(
                f"the theme {quoted(self.theme)} is not {', '.join(THEMES)} or a CSS file."
                f"{suggestion(self.theme, THEMES) or ' Check the path.'}"
            )
        return path

    def _family_css(self) -> str:
        """:where() gives the rules no weight, so that any rule of a theme outranks them."""
        rules = []
        for name, accent, tint in self.family_colors:
            rules.append(f":where(.family-{name}) {{ --accent: {accent}; --tint: {tint} }}\n")
        return "".join(rules)


def _colors_titles(theme: Path) -> bool:
    return bool(_TITLE_COLOR.search(_CSS_COMMENT.sub("", read_text(theme))))


def read_text(path: Path) -> str:
    """The text of a template or a stylesheet."""
    shown = files.shown(path)
    return decode(read_bytes(path, limits.TOML_BYTES, shown), shown)
