"""A batch of recipes into one PDF of faces or pages. This is the work that runs in parallel and is cached."""

import contextlib
import gc
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sheetgen import bundled
from sheetgen.assets import Assets, digest
from sheetgen.blocks import Card, Fight, Sheet, texts_in
from sheetgen.compose.recipes import Owner, Recipe
from sheetgen.pipeline.batches import Batch, BatchPart, TypesetBatch
from sheetgen.pipeline.fingerprint import fingerprint_of_look
from sheetgen.pipeline.page_setup import PageSetup
from sheetgen.pipeline.printable_fight import (
    printable_fight,
    with_short_charts,
    without_spare_charts,
    without_spare_prose,
)
from sheetgen.pipeline.printables import printable_of, printable_panel
from sheetgen.press.fights import FightFitter, KeptPieces
from sheetgen.press.fitting import FittedEntry, Fitter
from sheetgen.press.lock import ENGINE_LOCK
from sheetgen.press.one_page import fit_on_one_page
from sheetgen.press.panels import PanelFitter
from sheetgen.press.pango import require_weasyprint
from sheetgen.problems import Finding, Problem
from sheetgen.render import fonts
from sheetgen.render.renderer import Renderer

_MOST_GLYPHS_NAMED = 8
_FURTHER_STYLESHEETS = {"card.css": ("tent.css",), "sheet.css": ("_fight.css",)}

_SIDES_OF_TWO_SHEETS = (3, 4)


_Typesetters = dict[str, "Typesetter"]
"""By stylesheet. Each has loaded its fonts and styles once, for all of a run's batches."""


class _WarmTypesetters:
    """The typesetters of the last run. It is used only inside `kept_warm`."""

    def __init__(self) -> None:
        self.is_open = False
        self._typesetters: _Typesetters = {}
        self._made_for: object = None

    def typesetters_for(self, setup: PageSetup) -> _Typesetters:
        """Those that would print just as new ones. The run adds any that it makes."""
        # A user's template can load fonts, which an engine cannot forget.
        if not self.is_open or setup.appearance.overrides:
            return {}
        # What a user's theme may read depends on the project.
        wanted = (fingerprint_of_look(setup.appearance), setup.appearance.is_bundled or setup.folders)
        if wanted != self._made_for or not all(each.is_fresh() for each in self._typesetters.values()):
            self._typesetters = {}
            self._made_for = wanted
        for typesetter in self._typesetters.values():
            typesetter.turn_to(setup)
        return self._typesetters


_warm = _WarmTypesetters()


@contextlib.contextmanager
def kept_warm() -> Iterator[None]:
    """Runs in such blocks use the fonts, styles and pieces of the last one. For a process with one thread."""
    _warm.is_open = True
    try:
        yield
    finally:
        _warm.is_open = False


# Filled only in a worker process, which has one thread and serves one run.
_worker_typesetters: _Typesetters = {}


def typeset_in_worker(batch: Batch) -> TypesetBatch:
    """One of the batches that fall to a worker process."""
    return _typeset(batch, _worker_typesetters)


def typeset_in_turn(batches: Sequence[Batch]) -> Iterator[TypesetBatch]:
    """All of a run's batches, in this process."""
    typesetters = _warm.typesetters_for(batches[0].setup)
    for batch in batches:
        yield _typeset(batch, typesetters)


def _typeset(batch: Batch, typesetters: _Typesetters) -> TypesetBatch:
    stylesheet = "sheet.css" if batch.is_sheet else "card.css"
    with ENGINE_LOCK, _garbage_collection_paused():
        if typesetters:
            # The batch before this one left its boxes. Those of the last may wait for the process to end.
            gc.collect(0)
        if stylesheet not in typesetters:
            typesetters[stylesheet] = Typesetter(batch.setup, stylesheet)
        return typesetters[stylesheet].typeset(batch.recipes, tagged=batch.is_sheet)


@contextlib.contextmanager
def _garbage_collection_paused() -> Iterator[None]:
    """Layout makes many objects that live until the batch is written, so collecting sooner costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Typesetter:
    """Turns recipes into PDF pages, with one stylesheet. Hold `ENGINE_LOCK` while making or using one."""

    def __init__(self, setup: PageSetup, stylesheet: str) -> None:
        require_weasyprint()
        from sheetgen.press.engine.layout import Engine
        from sheetgen.press.engine.plain_css import is_plain

        self._setup = setup
        self.renderer = Renderer(setup.appearance)
        self._assets = Assets(_readable_folders(setup))
        styles = [(fonts.REGULAR.path, fonts.font_faces())]
        styles += setup.appearance.stylesheets(
            "_credit.css", stylesheet, *_FURTHER_STYLESHEETS.get(stylesheet, ())
        )
        # A user's theme comes last.
        own, users = (styles, []) if setup.appearance.is_bundled else (styles[:-1], styles[-1:])
        # A user's templates may hold any HTML and any styles.
        takes_shortcuts = not setup.appearance.overrides and all(is_plain(text) for _, text in users)
        if takes_shortcuts:
            # Every element is matched against each stylesheet in turn, so one is quicker than many.
            styles = [(bundled.TEMPLATES / "base.css", "\n".join(text for _, text in own)), *users]
        # A relative address in a template starts from the user's templates, or else from the project.
        base = setup.appearance.overrides or next(iter(setup.folders), bundled.TEMPLATES)
        self.engine = Engine(styles, self._assets, base, takes_shortcuts)
        self._used_by_styles = dict(self._assets.used)
        self._pieces = KeptPieces()
        self._was_interrupted = False

    def is_fresh(self) -> bool:
        """Whether its last batch came to an end, and the files that its styles read are unchanged."""
        if self._was_interrupted:
            return False
        return all(digest(Path(path)) == content for path, content in self._used_by_styles.items())

    def turn_to(self, setup: PageSetup) -> None:
        """Makes it ready for another run of the same appearance."""
        self._setup = setup
        self._assets.confine_to(_readable_folders(setup))

    def typeset(self, recipes: Sequence[Recipe], tagged: bool) -> TypesetBatch:
        """Lays out and audits each recipe, and writes them all as one PDF."""
        self._was_interrupted = True
        batch = self._typeset(recipes, tagged)
        self._was_interrupted = False
        return batch

    def _typeset(self, recipes: Sequence[Recipe], tagged: bool) -> TypesetBatch:
        self._assets.used = dict(self._used_by_styles)
        images: dict[str, Any] = {}
        layouts = []
        pages: list[Any] = []
        parts = []
        texts = []
        for recipe in recipes:
            composition = recipe.compose()
            content = composition.content()
            part = BatchPart(findings=list(composition.findings))
            parts.append(part)
            texts.append((content, composition.card_owners))
            if part.has_errors or composition.will_be_remade:
                continue
            first_page = len(pages)
            for fitted in self._fit(content, images):
                layouts.append(fitted.layout)
                pages += fitted.pages
                part.findings += [Finding(fault, severity="error") for fault in fitted.faults]
                if composition.overflow and len(fitted.pages) > 1:
                    part.findings.append(composition.overflow(fitted.overleaf))
            part.pages = range(first_page, len(pages))
            for problem in self.engine.take_problems():
                part.findings.append(Finding(problem.message, severity=problem.severity))
        if not layouts:
            return TypesetBatch(b"", parts, self.engine.style_problems, {})
        pdf, families = self.engine.write(layouts[0], pages, tagged)
        missing = self.engine.take_missing_glyphs()
        if missing:
            for part, (content, owners) in zip(parts, texts, strict=True):
                part.findings += _glyph_findings(missing, content, owners)
        problems = [*self.engine.style_problems, *self.engine.take_problems(), *self._font_problems(families)]
        return TypesetBatch(pdf, parts, problems, self._assets.used)

    def _fit_fight(self, sheet: Sheet, fight: Fight, images: dict[str, Any]) -> FittedEntry:
        """It gives up spare tables, rows and notes only if that brings it down to one sheet of paper."""

        def fit(version: Fight) -> FittedEntry:
            printable = printable_fight(replace(sheet, fight=version), version, self._setup, self.renderer)
            # A user's styles may show pictures or raise warnings, which only a new layout would tell of.
            kept = self._pieces if self._setup.appearance.is_bundled else KeptPieces()
            return FightFitter(self.engine, printable, images, kept).fit()

        fitted = fit(fight)
        if not (fight.may_shorten_charts and len(fitted.pages) in _SIDES_OF_TWO_SHEETS):
            return fitted
        lean = without_spare_charts(fight)
        for version in (lean, with_short_charts(lean)):
            if version != fight:
                shortened = fit(version)
                if _is_one_sheet(shortened):
                    return shortened
        lean_sheet, lean_fight = without_spare_prose(sheet, fight)
        if lean_sheet != sheet:
            shortened = self._fit_fight(lean_sheet, lean_fight, images)
            if _is_one_sheet(shortened):
                return shortened
        return fitted

    def _fit(self, content: Card | Sheet, images: dict[str, Any]) -> list[FittedEntry]:
        """The content's pages, and then a plain back if it ends on a front and every card needs a back."""
        if isinstance(content, Sheet) and content.fight:
            return [self._fit_fight(content, content.fight, images)]
        if isinstance(content, Sheet) and content.style == "panel":
            _, sizes = self._setup.page_for(content)
            printable_at = printable_panel(content, self._setup, self.renderer)
            characters = sum(map(len, texts_in(content)))
            return [PanelFitter(self.engine, printable_at, sizes, images).fit(characters)]
        if isinstance(content, Card) and content.is_tent:
            return [fit_on_one_page(self.engine, printable_of(content, self._setup, self.renderer), images)]
        fitted = Fitter(self.engine, printable_of(content, self._setup, self.renderer), images).fit()
        ends_on_front = len(fitted.pages) % 2 == 1
        if (
            self._setup.every_back
            and isinstance(content, Card)
            and content.style == "entry"
            and ends_on_front
        ):
            back = replace(
                content, style="back", blocks=(), pinned=(), badge="", icon=content.icon or "dices"
            )
            return [fitted, *self._fit(back, images)]
        return [fitted]

    def _font_problems(self, families: set[str]) -> list[Problem]:
        """A warning if the bundled fonts were not used: some installations ignore @font-face in silence."""
        if not families or not self._setup.appearance.is_bundled:
            return []
        if any("Sheetgen" in name or "Source" in name for name in families):
            return []
        used = ", ".join(sorted(families))
        return [
            Problem(
                f"the bundled fonts did not load, so {used} was used. Reinstall Pango.", severity="warning"
            )
        ]


def _readable_folders(setup: PageSetup) -> list[Path]:
    return [*setup.folders, *setup.appearance.folders, *fonts.FOLDERS]


def _is_one_sheet(fitted: FittedEntry) -> bool:
    return len(fitted.pages) < min(_SIDES_OF_TWO_SHEETS) and not fitted.faults


def _glyph_findings(
    missing: set[str], content: Card | Sheet, owners: Sequence[Owner | None]
) -> list[Finding]:
    """A warning for each card that has a character which no font can draw."""
    cards = content.cards if isinstance(content, Sheet) else (content,)
    texts = ["".join(texts_in(card)) for card in cards]
    if isinstance(content, Sheet) and content.fight:
        # What is in no monster's panel is the encounter's own.
        texts.insert(0, "".join(set("".join(texts_in(content))) - set("".join(texts))))
    elif texts:
        texts[0] += content.title
    findings = []
    for text, owner in zip(texts, owners or [None] * len(texts), strict=True):
        absent = [char for char in sorted(missing) if char in text]
        if absent:
            named = ", ".join(map(_describe_character, absent[:_MOST_GLYPHS_NAMED]))
            remedy = "Install a font that has it, or use another character."
            findings.append(Finding(f"no font has {named}, so a box is printed. {remedy}", about=owner))
    return findings


def _describe_character(char: str) -> str:
    return f"{char} (U+{ord(char):04X} {unicodedata.name(char, 'unnamed')})"
