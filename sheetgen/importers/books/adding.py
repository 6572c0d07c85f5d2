"""`books add`: tells what was asked for, reads it, and puts it on the shelf."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sheetgen.file_names import slug
from sheetgen.importers.books.reading import BookContents, read_sources
from sheetgen.importers.books.sources import (
    BookFile,
    Progress,
    Sources,
    by_hand,
    file_name,
    gather,
    is_address,
    kept_sources,
    offered_sources,
)
from sheetgen.importers.books.status import importer_version
from sheetgen.importers.books.works import counts_by_work, names_in_two_works, own_info
from sheetgen.importers.contract import ReadOptions
from sheetgen.importers.detection import describe_formats
from sheetgen.problems import InputError, Problem, listed, quoted, suggestion
from sheetgen.project.shelf import catalog
from sheetgen.project.shelf.book import Book
from sheetgen.project.shelf.offers import OFFERS, offer_named
from sheetgen.project.shelf.storing import check_name, write_book
from sheetgen.source.decoding import encoding_named
from sheetgen.source.page_range import PageRanges
from sheetgen.systems.registry import read_system

# Kept among the source files, which cannot be read again without it.
_OPTIONS_FILE = ".options.json"


@dataclass(frozen=True)
class AddedBook:
    """What an `add` did."""

    book: Book
    has_replaced: bool
    problems: list[Problem]
    """What was left out. These are errors only if the user can mend them."""
    doubts: list[Problem]
    """The warnings about entries that are in the book."""
    dropped: set[str]
    """The names of the sources' fields that were not carried over."""
    works: Mapping[str, Mapping[str, int]]
    """The counts of entries by kind, for each published work, if the entries name a few."""
    repeated: Mapping[str, Sequence[str]]
    """The names that several works have, by the work whose entries are used."""


def add_book(
    arguments: Sequence[str],
    name: str | None,
    system: str | None,
    encoding: str | None,
    progress: Progress,
    pages: PageRanges | None = None,
) -> AddedBook:
    """Makes one book of a name on offer, a name on the shelf, or any paths and addresses.

    Raises InputError, with the shelf as it was, if a file cannot be had or no entry can be read.
    """
    shelf = catalog.shelf_folder()
    catalog.check_format(shelf)
    if name is not None:
        check_name(name)
    on_shelf = [folder.name for folder in catalog.book_folders(shelf)]
    sources, known_name = _sources_of(arguments, on_shelf, progress)
    options = _options(sources.files.pop(_OPTIONS_FILE, None), system, encoding, pages)
    reading = read_sources(sources, options, progress)
    kept = {path: source for path, source in sources.files.items() if path not in reading.unknown}
    errors = [problem for problem in reading.problems if problem.severity == "error"]
    if not reading.entries:
        message = "no entries were found, so no book was added or changed."
        if not errors:
            message += f" I can read sheetgen's own TOML, {describe_formats()}."
        raise InputError(*reading.problems, message)

    checksums = {source.sha256 for source in kept.values()}
    problems = list(dict.fromkeys(reading.omissions))
    if offer := next((offer for offer in OFFERS if offer.checksums == checksums), None):
        info = replace(offer.info, name=name or known_name or offer.info.name)
        problems += [replace(error, severity="warning") for error in errors]
    else:
        info = own_info(name or known_name or _new_name(arguments[0], reading), reading, kept, OFFERS)
        problems += [*errors, *_not_the_whole(checksums)]
    if (namesake := offer_named(info.name)) and namesake != offer:
        raise InputError(
            f'"{info.name}" is a book on offer, and these are not exactly its files. '
            f"Choose another name with --name. {by_hand(namesake)}"
        )
    if passed_over := sources.passed_over + reading.unknown:
        message = f"passed over files and links with no entries in them: {listed(passed_over)}."
        problems.append(Problem(message, severity="warning"))

    data = {path: source.data for path, source in kept.items()}
    if options.system or options.encoding or options.pages:
        bounds = [(part.start, part.stop) for part in options.pages or ()]
        given = {"system": options.system, "encoding": options.encoding, "pages": bounds}
        data[_OPTIONS_FILE] = json.dumps(given).encode()
    book = write_book(info, reading.entries, data, importer_version())
    doubts = [problem for problem in reading.problems if problem.severity == "warning"]
    works, repeated = ({}, {}) if offer else (counts_by_work(reading), names_in_two_works(reading))
    return AddedBook(book, info.name in on_shelf, problems, doubts, reading.dropped, works, repeated)


def _sources_of(arguments: Sequence[str], on_shelf: list[str], progress: Progress) -> tuple[Sources, str]:
    """The files, and the book's name if it was asked for by its name."""
    names = [offer.info.name for offer in OFFERS] + on_shelf
    if len(arguments) == 1:
        name = arguments[0]
        if offer := offer_named(name):
            try:
                return offered_sources(offer, progress), name
            except KeyboardInterrupt as interruption:
                interruption.add_note(by_hand(offer))
                raise
        if name in on_shelf and not os.path.lexists(name):
            sources = kept_sources(name)
            if not sources.files:
                raise InputError(f'the source files of "{name}" are gone. Add it again from your own files.')
            return sources, name
    for argument in arguments:
        if is_address(argument) or os.path.lexists(argument):
            continue
        if argument in names:
            raise InputError(f'one command adds one book. Run "sheetgen books add {argument}" by itself.')
        remedy = suggestion(argument, names) or ' "sheetgen books" lists the books on offer.'
        raise InputError(f"no book, file or folder is named {quoted(argument)}.{remedy}")
    return gather(arguments, progress), ""


def _options(
    kept: BookFile | None, system: str | None, encoding: str | None, pages: PageRanges | None
) -> ReadOptions:
    """The options that were given, or else those that the book was first read with."""
    if kept:
        try:
            earlier = json.loads(kept.data)
            system = system or (earlier["system"] and read_system(earlier["system"]))
            encoding = encoding or (earlier["encoding"] and encoding_named(str(earlier["encoding"])))
            pages = pages or tuple(range(start, stop) for start, stop in earlier.get("pages", ())) or None
        except (ValueError, LookupError, TypeError, AttributeError):
            message = "this file is damaged. Delete it, and give --system, --encoding or --pages again."
            raise InputError(Problem(message, kept.shown)) from None
    return ReadOptions(system, encoding, pages=pages)


def _new_name(argument: str, reading: BookContents) -> str:
    """A name after the file or folder. It may be that of an earlier copy, but not of an unrelated book."""
    name = slug(Path(file_name(argument)).stem)
    earlier = catalog.read_book(catalog.shelf_folder() / name)
    try:
        had = {entry.name for entry in earlier.listing()} if earlier else set()
    except InputError:
        return name
    if had and had.isdisjoint(entry.name for entry in reading.entries):
        raise InputError(
            f'the shelf has another book named "{name}". Name this one with --name, '
            f'or replace that one with "--name {name}".'
        )
    return name


def _not_the_whole(checksums: set[str]) -> Iterator[Problem]:
    """For one who saved a book on offer by hand, and has a file too few or too many."""
    for offer in OFFERS:
        name = offer.info.name
        if checksums < offer.checksums:
            missing = [file.name for file in offer.files if file.sha256 not in checksums]
            remedy = f"For all of it, also give {listed(missing)}."
            yield Problem(f"this is only part of {name}, and works as it is. {remedy}", severity="warning")
        elif checksums > offer.checksums:
            message = f"this is {name} and more, and works as it is. For {name} alone, give only its files."
            yield Problem(message, severity="warning")
