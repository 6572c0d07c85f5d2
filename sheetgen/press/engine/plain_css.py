"""Whether a user's stylesheet leaves the engine's shortcuts exact.

Only what is known to be safe passes: colors, type, borders and spacing. Anything else, such as flex, a
pseudo-element or an @page rule, is laid out by WeasyPrint without them.
"""

from typing import Any

import tinycss2  # type: ignore[import-untyped]

from sheetgen.regexes import regex

# "--accent", "border" or "border-top-color"
_PLAIN_PROPERTY = regex(
    r"--.*|(background|border|bottom|box-sizing|break|color|font|height|left|letter-spacing|line-height"
    r"|margin|max-height|max-width|min|opacity|orphans|padding|right|text-align|text-decoration"
    r"|text-indent|text-transform|top|vertical-align|white-space|widows|width|word-spacing)(-.*)?"
)
_PLAIN_DISPLAYS = ("none", "block", "inline", "inline-block")
_PSEUDO_ELEMENTS = ("::", ":before", ":after", ":first-line", ":first-letter")


def is_plain(css: str) -> bool:
    """Whether all of its rules are of the kinds that the shortcuts allow."""
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            if not _is_plain_rule(rule):
                return False
        # A broken rule, @import and @page are among those that end here.
        elif rule.type != "at-rule" or rule.lower_at_keyword not in ("charset", "font-face"):
            return False
    return True


def _is_plain_rule(rule: Any) -> bool:
    selector = tinycss2.serialize(rule.prelude).lower()
    if any(name in selector for name in _PSEUDO_ELEMENTS):
        return False
    contents = tinycss2.parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True)
    return all(item.type == "declaration" and _is_plain_declaration(item, selector) for item in contents)


def _is_plain_declaration(declaration: Any, selector: str) -> bool:
    name = declaration.lower_name
    if name == "display":
        # To lay out a hidden root, WeasyPrint rewrites every style.
        may_be_root = any(sign in selector for sign in ("html", "*", ":", "["))
        return not may_be_root and tinycss2.serialize(declaration.value).strip().lower() in _PLAIN_DISPLAYS
    return name != "border-collapse" and bool(_PLAIN_PROPERTY.fullmatch(name))
