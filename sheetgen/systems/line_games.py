"""Which game answers for an attack line."""

from sheetgen.problems import InputError
from sheetgen.systems.lines import LineAnswer, LineQuestion, OptionError
from sheetgen.systems.registry import SYSTEMS

_READERS = {name: system.line_reader for name, system in SYSTEMS.items() if system.line_reader}
LINE_GAMES = tuple(_READERS)


def answer_line(question: LineQuestion, system: str | None) -> LineAnswer:
    """The odds in the named game, or else in the one that the wording or the options tell of."""
    if not question.lines:
        raise InputError("there is no attack line. Give at least one.")
    name = system or _likely_game(question)
    for option in question.options:
        if option not in _READERS[name].options:
            raise OptionError(option, f"is not used in {SYSTEMS[name].title}.")
    return _READERS[name].answer(question)


def _likely_game(question: LineQuestion) -> str:
    by_wording = [name for name, game in _READERS.items() if any(map(game.is_own_wording, question.lines))]
    by_options = [name for name, game in _READERS.items() if game.options.issuperset(question.options)]
    return [*by_wording, *by_options, *_READERS][0]
