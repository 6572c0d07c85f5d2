"""Putting the files that CSS and HTML refer to inside them, so that a page needs no other file."""

import base64
import html
import re
from collections.abc import Iterator
from itertools import takewhile
from urllib.parse import urljoin

from tinycss2 import ast, parse_component_value_list, serialize  # type: ignore[import-untyped]

from sheetgen import files
from sheetgen.assets import Assets
from sheetgen.problems import InputError, Problem
from sheetgen.regexes import regex
from sheetgen.render.theme import Stylesheet
from sheetgen.source.decoding import decode

# '<img class="art" src="file:///art/troll.png'
_IMAGE_SOURCE = regex(r'(?P<opening><img\b[^<>]*?\bsrc=")(?P<address>[^"]*)')
_DEEPEST_IMPORT = 5


def embed_in_html(markup: str, base_url: str, assets: Assets) -> str:
    """The HTML, with each <img> holding its image."""

    def embed(match: re.Match[str]) -> str:
        url = urljoin(base_url, html.unescape(match["address"]))
        return match["opening"] + _data_url(assets, url, blamed_file="")

    return _IMAGE_SOURCE.sub(embed, markup)


def embed_in_css(stylesheet: Stylesheet, assets: Assets) -> str:
    """The CSS without comments, with each @import replaced by its rules and each url() holding its file."""
    blamed_file = files.shown(stylesheet.path)
    try:
        tokens = _CssEmbedder(assets, blamed_file).tokens_of(stylesheet.text, stylesheet.path.as_uri(), 0)
        css: str = serialize(tokens)
    except RecursionError:
        raise InputError(Problem("its brackets are nested too deeply. Close them.", blamed_file)) from None
    return css


class _CssEmbedder:
    """Embeds the files of one stylesheet, and of those that it imports. Problems name `blamed_file`."""

    def __init__(self, assets: Assets, blamed_file: str) -> None:
        self._assets = assets
        self._blamed_file = blamed_file

    def tokens_of(self, css: str, base_url: str, depth: int) -> list[ast.Node]:
        embedded = []
        tokens = iter(parse_component_value_list(css, skip_comments=True))
        for token in tokens:
            if isinstance(token, ast.AtKeywordToken) and token.lower_value == "import":
                embedded += self._import(_take_import_address(tokens), base_url, depth)
            else:
                embedded.append(self._embed_urls(token, base_url))
        return embedded

    def _import(self, address: str, base_url: str, depth: int) -> list[ast.Node]:
        if not _names_a_file(address):
            return []
        if depth >= _DEEPEST_IMPORT:
            message = f"@import is nested deeper than {_DEEPEST_IMPORT}. Remove the loop."
            raise InputError(Problem(message, self._blamed_file))
        url = urljoin(base_url, address)
        data, _ = _load(self._assets, url, self._blamed_file)
        return self.tokens_of(decode(data, self._blamed_file), url, depth + 1)

    def _embed_urls(self, token: ast.Node, base_url: str) -> ast.Node:
        """The token, with a data URL for any url() that it is or holds."""
        address = _url_address(token)
        if _names_a_file(address):
            data_url = _data_url(self._assets, urljoin(base_url, address), self._blamed_file)
            return ast.URLToken(token.source_line, token.source_column, data_url, f'url("{data_url}")')
        if isinstance(token, ast.FunctionBlock):
            token.arguments = [self._embed_urls(inner, base_url) for inner in token.arguments]
        elif isinstance(token, ast.CurlyBracketsBlock | ast.ParenthesesBlock | ast.SquareBracketsBlock):
            token.content = [self._embed_urls(inner, base_url) for inner in token.content]
        return token


def _take_import_address(tokens: Iterator[ast.Node]) -> str:
    """Takes the rest of an @import rule from the tokens, up to its semicolon, and returns its address."""
    rule = list(takewhile(lambda token: token != ";", tokens))
    for token in rule:
        if isinstance(token, ast.StringToken):
            return str(token.value)
        if not isinstance(token, ast.WhitespaceToken):
            return _url_address(token)
    return ""


def _url_address(token: ast.Node) -> str:
    """The address in url(art.png) or url("art.png"), or nothing for any other token."""
    if isinstance(token, ast.URLToken):
        return str(token.value)
    if isinstance(token, ast.FunctionBlock) and token.lower_name == "url":
        for argument in token.arguments:
            if isinstance(argument, ast.StringToken):
                return str(argument.value)
    return ""


def _names_a_file(address: str) -> bool:
    """An address such as "#shadow" names a part of the page itself."""
    return bool(address) and not address.startswith("#")


def _load(assets: Assets, url: str, blamed_file: str) -> tuple[bytes, str]:
    try:
        return assets.load(url)
    except ValueError as error:
        raise InputError(Problem(str(error), blamed_file)) from None


def _data_url(assets: Assets, url: str, blamed_file: str) -> str:
    data, media_type = _load(assets, url, blamed_file)
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
