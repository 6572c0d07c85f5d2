"""The database rows in Open5e's repository, where a book is a row of its own, often in another file."""

from dataclasses import replace

from sheetgen.importers.contract import BookCredit, Candidate, Contents, JsonFile, JsonFileFormat
from sheetgen.importers.formats.open5e import v1, v2, v2_rows
from sheetgen.importers.formats.open5e.common import join_sentences
from sheetgen.importers.json_file import NoCreaturesError, make_candidate
from sheetgen.importers.record import Record, as_list

_BOOK_MODELS = ("api.document", "api_v2.document")


def recognizes(file: JsonFile) -> bool:
    """Whether any item is a database row."""
    return any(map(_is_row, file.items))


def read(file: JsonFile) -> Contents:
    """Finds the entries and books of both versions. Rows of other models are reported as dropped."""
    read_monster = v1.FORMAT.make_reader(file)
    name = v1.FORMAT.name
    candidates: list[Candidate] = []
    books = {}
    features: dict[str, list[Record]] = {}
    other_models = set()
    for row in map(Record, filter(_is_row, file.items)):
        model = row.get("model")
        fields = row.get("fields")
        key = row.get("pk")
        if not isinstance(model, str):
            other_models.add("model")
        elif model == "api.monster":
            candidates.append(make_candidate(fields, read_monster, len(candidates) + 1))
        elif kind := v2_rows.KIND_OF_MODEL.get(model):
            name = v2.FORMAT.name
            read_row = v2_rows.make_reader(kind, key if isinstance(key, str) else "", file.originals)
            candidates.append(replace(make_candidate(fields, read_row, len(candidates) + 1), kind=kind))
        elif model in (v2_rows.ACTIONS, v2_rows.TRAITS):
            features.setdefault(model, []).append(row)
        elif model in _BOOK_MODELS and isinstance(fields, dict) and isinstance(key, int | str):
            books[str(key)] = _read_book(fields)
        else:
            other_models.add(model)

    for feature_model, rows in features.items():
        v2_rows.offer_features(feature_model, rows, file.originals)
    if not candidates and not books and not features:
        raise NoCreaturesError
    return Contents(name, candidates, dropped=tuple(other_models), books=books)


def _is_row(item: object) -> bool:
    record = Record(item)
    return record.has("model") and record.has("fields")


def _read_book(fields: dict[str, object]) -> BookCredit:
    # Only text is taken, since nothing has checked how deep the other values go.
    document = Record({key: value for key, value in fields.items() if isinstance(value, str)})
    licences = [name for name in as_list(fields.get("licenses")) if isinstance(name, str)]
    notice = join_sentences(
        document.text("copyright", "author"),
        document.text("license") or ", ".join(licences),
        document.text("license_url", "permalink"),
    )
    return BookCredit(document.text("title", "name"), notice)


FORMAT = JsonFileFormat(name="Open5e fixture", description="Open5e", recognizes=recognizes, read=read)
