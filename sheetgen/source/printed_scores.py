"""A book's line of scores, such as "Fort +4, Ref +1", typed in place of a table."""

from pydantic import BeforeValidator

from sheetgen.dice.notation import tidy
from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.source.fields import Model
from sheetgen.source.keys import canonical_key

# "Fort +4"
_LABELLED_SCORE = regex(r"([A-Za-z]+)[:.]? ?(.+)")


def as_printed(model: type[Model], example: str) -> BeforeValidator:
    """A validator that also takes the line. In a model with a `note`, that has what follows the scores."""

    def read(value: object) -> object:
        if not isinstance(value, str):
            return value
        table: dict[str, str] = {}
        notes: list[str] = []
        for item in split_outside_brackets("[,;]", tidy(value)):
            found = _LABELLED_SCORE.fullmatch(item)
            key = canonical_key(found[1], model) if found else None
            if found and key and key not in table:
                table[key] = found[2]
            elif table and not key and "note" in model.model_fields:
                notes.append(item)
            else:
                raise ValueError(f'must be like "{example}", with any note in brackets, not {quoted(item)}.')
        return table | {"note": ", ".join(notes)} if notes else table

    return BeforeValidator(read, json_schema_input_type=model | str)
