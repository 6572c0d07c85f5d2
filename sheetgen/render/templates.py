"""Jinja, with the user's templates overriding the bundled ones file by file, in a sandbox."""

import re
import traceback
from collections.abc import Callable
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from sheetgen import files
from sheetgen.problems import InputError, Problem
from sheetgen.regexes import regex
from sheetgen.render.theme import Appearance, read_text

# '<script src="a.js">'
_FORBIDDEN_TAG = regex(r"<(script|meta|base|iframe|frame|object|embed|form|link)\b", re.IGNORECASE)
# "</h2>\n  <p>"
_BREAK_BETWEEN_TAGS = regex(r">\n\s*<")
_LARGEST_PRODUCT = 1_000_000


class Templates:
    """The templates of one appearance. Whatever goes wrong in one is an InputError that names its file."""

    def __init__(self, appearance: Appearance) -> None:
        self._appearance = appearance
        self._loader = _Loader(appearance)
        # The sandbox checks every attribute and call, which only a user's templates need.
        environment = _Sandbox if appearance.overrides else Environment
        self._environment = environment(
            loader=self._loader,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )

    def render(self, name: str, required: tuple[str, ...] = (), /, **variables: object) -> Markup:
        """The filled template, in which each `required` variable must show."""
        try:
            html = self._environment.get_template(name).render(variables)
        except InputError:
            raise
        except Exception as error:  # A user's template can raise anything.
            raise InputError(self._problem_of(error, name)) from None
        forbidden = _FORBIDDEN_TAG.search(html)
        if forbidden:
            raise self._error_in(name, f"a template may not use <{forbidden[1]}>. Remove it.")
        for key in required:
            if str(variables[key]) not in html:
                raise self._error_in(name, f"this template would lose text. Put {{{{ {key} }}}} back in it.")
        if self._appearance.overrides:
            return Markup(html)
        # Line breaks between tags would each become a box to lay out. In our own templates none matters.
        return Markup(_BREAK_BETWEEN_TAGS.sub("><", html.strip()))

    def _error_in(self, name: str, message: str) -> InputError:
        path = self._appearance.find(name)
        file = files.shown(path) if path else name
        return InputError(Problem(message, file))

    def _problem_of(self, error: Exception, name: str) -> Problem:
        """The error, at the line of the innermost template that was running."""
        cause = str(error).rstrip(".") or type(error).__name__
        message = f"this template fails: {cause}. Mend it, or remove the file to use the bundled one."
        if isinstance(error, TemplateSyntaxError):
            return Problem(message, error.filename or name, error.lineno)
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename in self._loader.loaded_files:
                return Problem(message, frame.filename, frame.lineno)
        return Problem(message, name)


class _Loader(BaseLoader):
    def __init__(self, appearance: Appearance) -> None:
        self._appearance = appearance
        self.loaded_files: set[str] = set()

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        path = self._appearance.find(template)
        if path is None:
            raise TemplateNotFound(template, f"there is no template {template!r} in the folder of templates")
        file = files.shown(path)
        self.loaded_files.add(file)
        return read_text(path), file, lambda: True


class _Sandbox(ImmutableSandboxedEnvironment):
    """Jinja's sandbox, which here also refuses arithmetic that could fill the memory."""

    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        product = _magnitude(left) * _magnitude(right)
        if operator == "**" or product > _LARGEST_PRODUCT:
            raise SecurityError(f"this use of {operator} could exhaust memory")
        return super().call_binop(context, operator, left, right)


def _magnitude(operand: Any) -> float:
    """A number's size, or the length of anything else."""
    if isinstance(operand, int | float):
        return abs(operand)
    return len(operand)
