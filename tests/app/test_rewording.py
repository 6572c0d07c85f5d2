import re

import pytest

from sheetgen.app.rewording import for_the_app
from sheetgen.compose.lineup import _NO_PARTY
from sheetgen.importers.foreign import _BY_HAND
from sheetgen.pipeline.balancing import _NO_ENCOUNTER
from sheetgen.pipeline.planning import _EXAMPLES, _NO_INPUT

FOR_THE_COMMAND_LINE = [
    *(_NO_PARTY, _BY_HAND, _NO_ENCOUNTER, _EXAMPLES, _NO_INPUT),
    'there are no house rules to print. Add a [[note]] with tags = ["house rules"].',
    "Choose a larger --paper, a smaller --size, or --layout single.",
    'it is damaged. Run "sheetgen books add srd-2014" to make it again.',
    'it is not on the shelf. Run "sheetgen books add srd-2014".',
    "For a truer forecast, give it damage_per_round.",
]


@pytest.mark.parametrize("message", FOR_THE_COMMAND_LINE)
def test_no_command_flag_or_heading_is_left(message):
    assert not re.search(r'"sheetgen |--|\[\[|_', for_the_app(message))


def test_what_is_said_of_toml_itself_stays():
    message = "this table is given twice. For several entries, use double brackets on each: [[creature]]."
    assert for_the_app(message) == message
