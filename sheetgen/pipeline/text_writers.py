"""The formats that need no layout, and so no Pango: JSON of the exact tables, and HTML for a browser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sheetgen.blocks import Card, Sheet
from sheetgen.compose.credits import books_of
from sheetgen.compose.products import CardFile, PrintJob, Product, SheetFile
from sheetgen.exact_json import Json, JsonObject, to_json
from sheetgen.files import Staging
from sheetgen.numbers import counted
from sheetgen.pipeline.outputs import stage_output
from sheetgen.pipeline.page_setup import PageSetup
from sheetgen.pipeline.request import Written

JSON_FORMAT = 1


@dataclass(frozen=True)
class JsonWriter:
    """Writes each product as one JSON document, with a record for each entry."""

    exports: Mapping[PrintJob, JsonObject]

    def write(self, product: Product, path: Path, staging: Staging) -> list[Written]:
        """Stages the product's file."""
        entries = (
            self._sheet_records(product) if isinstance(product, SheetFile) else self._card_records(product)
        )
        document: JsonObject = {"format": JSON_FORMAT, "entries": entries}
        if books := books_of(product.jobs):
            document["attribution"] = [
                {"book": book.name, "title": book.title, "license": book.licence, "notice": book.attribution}
                for book in books
            ]
        stage_output(staging, path, (to_json(document) + "\n").encode())
        return [Written(path, f"the exact tables of {counted(len(entries), 'entry', 'entries')}.")]

    def _sheet_records(self, sheets: SheetFile) -> list[Json]:
        records: list[Json] = []
        for job in sheets.jobs:
            if job.kind == "entries":
                # A packed page is no entry itself.
                packed = self.exports[job]["entries"]
                assert isinstance(packed, Sequence)
                records += packed
            elif job.kind != "rules":
                records.append(self._record(job))
        return records

    def _card_records(self, cards: CardFile) -> list[Json]:
        from sheetgen.systems.general.export import export_deck  # A cached PDF does without it.

        records: list[Json] = []
        for card_set in cards.card_sets:
            if card_set.deck:
                records.append({"kind": "deck", "name": card_set.title, **export_deck(card_set.deck)})
            else:
                records += [self._record(job) for job, _ in card_set.cards]
        return records

    def _record(self, job: PrintJob) -> JsonObject:
        """The keys that every record opens with, then the system's own."""
        system = job.entry.entry.system if job.entry else None
        record: JsonObject = {"kind": job.kind, "name": job.title, "system": system}
        for key, value in self.exports[job].items():
            record.setdefault(key, value)
        return record


@dataclass(frozen=True)
class HtmlWriter:
    """Writes each product as one web page, which a browser can print."""

    setup: PageSetup
    contents: Mapping[PrintJob, Card | Sheet]

    def write(self, product: Product, path: Path, staging: Staging) -> list[Written]:
        """Stages the product's file."""
        from sheetgen.render.browser import BrowserItem, browser_page  # Jinja is slow to import.

        if isinstance(product, SheetFile):
            noun: str = "sheet"
            jobs = product.jobs
        else:
            noun = product.noun
            jobs = []
            for job, copies in product.cards:
                jobs += [job] * copies
        setup = self.setup
        items = []
        for job in jobs:
            content = self.contents[job]
            shape, sizes = setup.page_for(content)
            size = sizes.largest if content.style == "deck" else sizes.usual
            height = shape.column_height(first_page=True)
            items.append(BrowserItem(content, size, shape.column_width, shape.columns, height))
        notice = " ".join(book.attribution for book in books_of(jobs))
        html = browser_page(
            product.title, items, setup.appearance, setup.folders, setup.card, setup.paper, notice
        )
        stage_output(staging, path, html.encode())
        return [Written(path, f"{counted(len(items), noun)}. Open it in a browser, and print at 100% scale.")]
