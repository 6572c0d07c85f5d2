"""The formats that come from laid-out pages: PDF, PNG and Tabletop Simulator."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from pathlib import Path

from sheetgen.compose.credits import books_of, notices
from sheetgen.compose.products import CardFile, CardSet, PrintJob, Product, SheetFile
from sheetgen.file_names import FileNames
from sheetgen.files import Staging
from sheetgen.numbers import counted
from sheetgen.pipeline.cache import Cache, key_of
from sheetgen.pipeline.laid_out import LaidOut
from sheetgen.pipeline.outputs import stage_output
from sheetgen.pipeline.page_setup import PageSetup
from sheetgen.pipeline.request import Written
from sheetgen.press.arrangement import BLANK, Arrangement, Face, OutputPage, PaperCard
from sheetgen.project.settings import PrintSettings

_ACTUAL_SIZE = 'at actual size (100%, not "fit to page")'


@dataclass(frozen=True)
class PaperWriter:
    """Puts laid-out pages together into files. It imports the PDF libraries only if the cache fails it."""

    settings: PrintSettings
    setup: PageSetup
    arrangement: Arrangement
    laid_out: Mapping[PrintJob, LaidOut]
    cache: Cache

    def write(self, product: Product, path: Path, staging: Staging) -> list[Written]:
        """Stages the product's file or files."""
        if self.settings.format == "png":
            return [self._write_images(product, path, staging)]
        if isinstance(product, SheetFile):
            return [self._write_sheets(product, path, staging)]
        if self.settings.format == "tts":
            return [self._write_tabletop(product, path, staging)]
        return self._write_cards(product, path, staging)

    def _paper_cards(self, card_set: CardSet) -> list[PaperCard]:
        """Each piece of card that is cut out, with its front and back."""
        shared_back = None
        if card_set.back:
            shared_back = self.laid_out[card_set.back].faces[0]
        elif card_set.deck and self.setup.every_back:
            shared_back = BLANK
        paper_cards = []
        for job, copies in card_set.cards:
            faces = self.laid_out[job].faces
            if card_set.deck:
                one_copy = [PaperCard(face, shared_back, job.title, shared_back=True) for face in faces]
            else:
                pairs = zip_longest(faces[::2], faces[1::2])
                one_copy = [PaperCard(front, back, job.title) for front, back in pairs]
            every_copy = one_copy * copies
            every_copy[0] = replace(every_copy[0], bookmark=True)
            paper_cards += every_copy
        return paper_cards

    def _cached_file(self, product: Product, details: object, assemble: Callable[[], bytes]) -> bytes:
        """A whole file is cached too, so that a build with no change need not even place its cards."""
        contents = [(job.title, self.laid_out[job].identity) for job in product.jobs]
        key = key_of(product.title, details, contents)
        data = self.cache.get(key)
        if data is None:
            data = assemble()
            self.cache.put(key, data)
        return data

    def _write_cards(self, cards: CardFile, path: Path, staging: Staging) -> list[Written]:
        """One PDF, or in the manual layout one of fronts and one of backs."""
        paper_cards = []
        for card_set in cards.card_sets:
            paper_cards += self._paper_cards(card_set)
        arrangement = self.arrangement
        is_two_sided = arrangement.layout in ("duplex", "single") and any(card.back for card in paper_cards)
        flip = arrangement.flip if is_two_sided and arrangement.layout == "duplex" else ""
        copies = [count for _, count in cards.cards]
        card_count = counted(len(arrangement.as_printed(paper_cards)), cards.noun)
        books = books_of(cards.jobs)
        in_margin = notices(books) if books else []
        written = []
        for suffix, pages in arrangement.pages(paper_cards).items():
            target = path.with_stem(path.stem + suffix)
            assemble = partial(self._place_faces, pages, cards.title, flip, in_margin)
            stage_output(staging, target, self._cached_file(cards, (arrangement, suffix, copies), assemble))
            advice = self._printing_advice(suffix, is_two_sided)
            if is_two_sided and arrangement.backs_first:
                advice += " Each back comes before its front."
            if cards.noun == "tent":
                advice += " Cut at the corner marks, and fold on the dashes."
            written.append(Written(target, f"{card_count} on {counted(len(pages), 'page')}. {advice}"))
        return written

    def _place_faces(self, pages: list[OutputPage], title: str, flip: str, in_margin: list[str]) -> bytes:
        from sheetgen.press.placing import place_faces

        return place_faces(pages, title, self.arrangement.card, self.arrangement.bleed, flip, in_margin)

    def _printing_advice(self, suffix: str, is_two_sided: bool) -> str:
        layout = self.arrangement.layout
        flip = self.arrangement.flip
        paper = f"on {self.settings.paper.capitalize()}"
        if layout == "single":
            bleed = ", plus bleed" if self.arrangement.bleed else ""
            return f"One face a page, at {self.arrangement.card}{bleed}."
        if suffix == "-backs":
            return f"Turn the fronts over on the {flip} edge, feed them again, and print {_ACTUAL_SIZE}."
        if is_two_sided:
            return f"Print {paper}, two-sided, flipped on the {flip} edge, {_ACTUAL_SIZE}."
        if layout == "fold":
            return f"Print {paper}, one-sided, {_ACTUAL_SIZE}; fold on the dashes."
        return f"Print {paper}, one-sided, {_ACTUAL_SIZE}."

    def _write_sheets(self, sheets: SheetFile, path: Path, staging: Staging) -> Written:
        """Each encounter starts on an odd page, and so on a fresh sheet of paper."""
        after_blank = set()
        page_count = 0
        for index, job in enumerate(sheets.jobs):
            if job.kind == "encounter" and page_count % 2 == 1:
                after_blank.add(index)
                page_count += 1
            page_count += len(self.laid_out[job].faces)
        pdfs = [self.laid_out[job].faces[0].pdf for job in sheets.jobs]

        def assemble() -> bytes:
            from sheetgen.press.joining import join_pdfs

            return join_pdfs(pdfs, sheets.title, after_blank)

        is_one_encounter = [job.kind for job in sheets.jobs] == ["encounter"]
        stage_output(
            staging, path, pdfs[0] if is_one_encounter else self._cached_file(sheets, None, assemble)
        )
        pages = counted(page_count, "page")
        if after_blank:
            pages += f", with {len(after_blank)} left blank so that each encounter starts a sheet"
        of_rules = sum(len(self.laid_out[job].faces) for job in sheets.jobs if job.kind == "rules")
        if 0 < of_rules < page_count:
            pages += (
                ". The last is a rules page" if of_rules == 1 else f". The last {of_rules} are rules pages"
            )
        if any(job.kind == "screen" for job in sheets.jobs):
            return Written(path, f"{pages}. Print screen panels one-sided.")
        return Written(path, f"{pages}. Print {'two-sided' if after_blank else 'one- or two-sided'}.")

    def _write_images(self, product: Product, folder: Path, staging: Staging) -> Written:
        from sheetgen.press import raster

        faces = self._faces_by_file_stem(product)
        dpi = self.settings.dpi
        stems_of = defaultdict(list)
        for stem, face in faces:
            stems_of[face].append(stem)
        for face, stems in stems_of.items():
            png = raster.png_of(face, dpi)
            for stem in stems:
                stage_output(staging, folder / f"{stem}.png", png)
        return Written(folder, f"{counted(len(faces), 'PNG image')} at {dpi} dpi.")

    def _faces_by_file_stem(self, product: Product) -> list[tuple[str, Face]]:
        faces = []
        names = FileNames()
        if isinstance(product, SheetFile):
            counted_jobs = [(job, 1) for job in product.jobs]
        else:
            counted_jobs = product.cards
            for back in product.backs:
                faces.append((f"{names.stem(back.title)}-back", self.laid_out[back].faces[0]))
        for job, copies in counted_jobs:
            for _ in range(copies):
                stem = names.stem(job.title)
                for number, face in enumerate(self.laid_out[job].faces, 1):
                    faces.append((f"{stem}-{number}", face))
        return faces

    def _write_tabletop(self, cards: CardFile, folder: Path, staging: Staging) -> Written:
        from sheetgen.press.tabletop import tabletop_files

        decks = [(card_set.title, self._paper_cards(card_set)) for card_set in cards.card_sets]
        for path, data in tabletop_files(decks, self.setup.card, folder / cards.stem):
            stage_output(staging, path, data)
        count = counted(sum(len(paper_cards) for _, paper_cards in decks), "card")
        advice = f"Copy {cards.stem}.json into Tabletop Simulator's Saves/Saved Objects folder."
        return Written(folder, f"{count}. {advice}")
