import ast
import re
from functools import cache

import pytest

from sheetgen import api, bundled
from sheetgen.app.rewording import _PATTERNS, _PHRASES, for_the_app
from sheetgen.compose.lineup import _NO_PARTY
from sheetgen.importers.detection import _why_nothing_was_found
from sheetgen.importers.foreign import _BY_HAND
from sheetgen.pipeline.balancing import _NO_ENCOUNTER
from sheetgen.pipeline.planning import _EXAMPLES, _NO_INPUT
from sheetgen.problems import InputError

FOR_THE_COMMAND_LINE = [
    *(_NO_PARTY, _BY_HAND, _NO_ENCOUNTER, _EXAMPLES, _NO_INPUT),
    'there are no house rules to print. Add a [[note]] with tags = ["house rules"].',
    "Choose a larger --paper, a smaller --size, or --layout single.",
    'it is damaged. Run "sheetgen books add srd-2014" to make it again.',
    'it is not on the shelf. Run "sheetgen books add srd-2014".',
    "For a truer forecast, give it damage_per_round.",
]
# These still name a command or a flag in some message. Nearly all of those arise only on the command line.
NOT_REWORDED = {
    "app/server.py",
    "compose/selection.py",
    "compose/unprinted.py",
    "importers/destination.py",
    "importers/run.py",
    "pipeline/copying.py",
    "pipeline/explaining.py",
    "project/workspace.py",
    "source/decoding.py",
    "systems/entries.py",
}
# '"sheetgen init"', " --only" or " -o", but not the " --accent:" of CSS, nor "brew --prefix"
COMMAND_OR_FLAG = re.compile(r'"sheetgen \w|(?<!brew) --[a-z-]++(?!:)| -o\b')


def texts_in(node):
    """Every string but the docstrings, with an X for each value of an f-string."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "X" for part in node.values)
    elif isinstance(node, ast.Constant):
        yield str(node.value)
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from texts_in(child)


@cache
def texts_by_module():
    texts = {}
    for path in bundled.PACKAGE.rglob("*.py"):
        module = path.relative_to(bundled.PACKAGE).as_posix()
        if not module.startswith(("cli/", "app/rewording")):
            texts[module] = list(texts_in(ast.parse(path.read_bytes())))
    return texts


def test_each_rewording_still_has_a_message_to_match():
    with pytest.raises(InputError) as raised:
        api.loads('[[pc]]\nname = "Ayla"\nlevel = "high"\nac = 15')
    # These two are put together as they are raised.
    texts = [raised.value.problems[0].message, _why_nothing_was_found("")]
    texts += [text for texts in texts_by_module().values() for text in texts]
    patterns = [pattern for pattern, _ in _PATTERNS] + [re.escape(phrase) for phrase in _PHRASES]
    everything = "\n".join(texts)
    assert [pattern for pattern in patterns if not re.search(pattern, everything)] == []


def test_a_message_that_names_a_command_or_a_flag_is_reworded():
    left = {}
    for module, texts in texts_by_module().items():
        for text in filter(COMMAND_OR_FLAG.search, texts):
            if module not in NOT_REWORDED and COMMAND_OR_FLAG.search(for_the_app(text)):
                left[module] = text
    assert left == {}


@pytest.mark.parametrize("message", FOR_THE_COMMAND_LINE)
def test_no_command_flag_or_heading_is_left(message):
    assert not re.search(r'"sheetgen |--|\[\[|_', for_the_app(message))


def test_what_is_said_of_toml_itself_stays():
    message = "this table is given twice. For several entries, use double brackets on each: [[creature]]."
    assert for_the_app(message) == message
