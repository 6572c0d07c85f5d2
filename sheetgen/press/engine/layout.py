"""HTML into laid-out pages, and pages into a PDF."""

import contextlib
import shutil
import weakref
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import pydyf
import weasyprint
from weasyprint import CSS, HTML
from weasyprint.formatting_structure import boxes
from weasyprint.images import SVGImage
from weasyprint.layout import inline
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from sheetgen import files
from sheetgen.assets import Assets
from sheetgen.images import is_raster
from sheetgen.press.engine.bundled_html import BundledHtml
from sheetgen.press.engine.line_breaks import split_first_line
from sheetgen.press.engine.log import EngineLog
from sheetgen.press.engine.memo import Memo
from sheetgen.press.engine.pages import Layout, Page
from sheetgen.press.lock import ENGINE_LOCK
from sheetgen.press.patching import replaced_in_this_thread
from sheetgen.problems import InputError, Problem
from sheetgen.version import __version__


class Engine:
    """Lays out documents with one set of fonts and stylesheets, which are parsed once.

    `stylesheets` are (path, text). `base` is the folder that addresses in HTML start from.
    `takes_shortcuts` says that the templates are sheetgen's own, and that any other styles are plain ones.
    """

    def __init__(
        self, stylesheets: Sequence[tuple[Path, str]], assets: Assets, base: Path, takes_shortcuts: bool
    ) -> None:
        self._takes_shortcuts = takes_shortcuts
        self._memo = Memo()
        self._log = EngineLog()
        self._fetcher = _Fetcher(assets)
        self._base_url = base.resolve().as_uri() + "/"
        self._stylesheets: list[CSS] = []
        self.style_problems: list[Problem] = []
        with self.in_use():
            self._fonts = FontConfiguration()
            weakref.finalize(self, _remove_font_copies, self._fonts)
            for path, text in stylesheets:
                self._add_stylesheet(path, text)
        if any(problem.severity == "error" for problem in self.style_problems):
            raise InputError(*self.style_problems)

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        """Inside the block no other thread lays out, and what WeasyPrint logs is kept for this engine."""
        with ENGINE_LOCK, self._log.collecting():
            yield

    def lay_out(self, html: str, page_css: str, images: dict[str, object]) -> Layout:
        """Flows a document on to pages of the shape that `page_css` gives.

        Documents that go in one PDF share `images`, which starts empty, so that each is embedded once.
        """
        with self.in_use():
            stylesheets = [*self._stylesheets, _parse_page_css(page_css)]
            if self._takes_shortcuts:
                source = BundledHtml(html, self._base_url, self._fetcher)
                with self._memo.applied(page_css):
                    document = source.render(self._fonts, stylesheets=stylesheets, cache=images)
            else:
                source = HTML(string=html, base_url=self._base_url, url_fetcher=self._fetcher)
                with replaced_in_this_thread(inline, "split_first_line", split_first_line):
                    document = source.render(self._fonts, stylesheets=stylesheets, cache=images)
            if "<svg" in html:
                for page in document.pages:
                    _color_icons(page)
        return Layout(source, stylesheets, document, [Page(page) for page in document.pages])

    def write(self, like: Layout, pages: Sequence[Page], tagged: bool) -> tuple[bytes, set[str]]:
        """A PDF of the pages, and the families of the fonts in it. Its title comes from `like`."""
        # Version 1.4 has no object streams, so faces can later be read one at a time.
        version = None if tagged else "1.4"
        shortcuts = self._memo.applied_to_writing() if self._takes_shortcuts else contextlib.nullcontext()
        with self.in_use(), shortcuts:
            document = like.document.copy([page.native for page in pages])
            pdf = document.write_pdf(pdf_tags=tagged, pdf_version=version, finisher=_sign)
        return pdf, {font.family for font in document.fonts.values()}

    def take_missing_glyphs(self) -> set[str]:
        """The characters that no font could draw in the last PDF written."""
        return self._log.take_missing_glyphs()

    def take_problems(self, file: str = "") -> list[Problem]:
        """The files that were refused, and all that was logged, since the last call."""
        refused = [Problem(refusal, file) for refusal in self._fetcher.refusals]
        self._fetcher.refusals.clear()
        logged = self._log.take_problems(file)
        if logged:
            # A bad value is logged as its style is worked out, and the next entry must hear of it too.
            self._memo = Memo()
        return refused + logged

    def _add_stylesheet(self, path: Path, text: str) -> None:
        css = CSS(string=text, base_url=path.as_uri(), font_config=self._fonts, url_fetcher=self._fetcher)
        self._stylesheets.append(css)
        self.style_problems += self.take_problems(files.shown(path))


class _Fetcher(URLFetcher):  # type: ignore[misc]
    """Gives WeasyPrint only what `Assets` allows, and notes why anything else was refused."""

    def __init__(self, assets: Assets) -> None:
        super().__init__(allowed_protocols=())
        self._assets = assets
        self.refusals: list[str] = []

    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        try:
            data, media_type = self._assets.load(url)
        except ValueError as error:
            self.refusals.append(str(error))
            raise
        if is_raster(data):
            # Given a file's address, WeasyPrint would read the image again from there, at full size.
            url = "about:blank"
        return URLFetcherResponse(url, data, {"Content-Type": media_type})


class _PlainDictionary(pydyf.Dictionary):  # type: ignore[misc]
    """One that is never compressed, so that its text can be found in the file."""

    compressible = False


def _sign(document: weasyprint.Document, pdf: pydyf.PDF) -> None:
    """Names sheetgen as the PDF's producer, and asks the viewer not to scale it."""
    pdf.info = _PlainDictionary(pdf.info | {"Producer": pydyf.String(f"sheetgen {__version__}")})
    pdf.catalog["ViewerPreferences"] = pydyf.Dictionary({"PrintScaling": "/None", "DisplayDocTitle": "true"})


def _remove_font_copies(fonts: FontConfiguration) -> None:
    """Removes WeasyPrint's temporary folder. Its own attempt, as Python exits, can end in a traceback."""
    if fonts._folder:
        shutil.rmtree(fonts._folder, ignore_errors=True)
        fonts._folder = None


@lru_cache(maxsize=32)
def _parse_page_css(css: str) -> CSS:
    return CSS(string=css)


def _color_icons(page: weasyprint.Page) -> None:
    """Gives each icon its text's color. WeasyPrint does not pass currentColor into SVG, as browsers do."""
    for box in page._page_box.descendants(placeholders=True):
        is_svg = isinstance(box, boxes.ReplacedBox) and box.element_tag.endswith("}svg")
        if is_svg and box.element.get("class") == "icon":
            red, green, blue = box.style["color"].to("srgb").coordinates
            box.element.set("color", f"rgb({red:.1%}, {green:.1%}, {blue:.1%})")
            box.replacement = SVGImage(box.element, "", None, None)
