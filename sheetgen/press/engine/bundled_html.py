"""A quicker way in for documents made only by the bundled templates."""

from xml.etree import ElementTree

from cssselect2 import ElementWrapper
from weasyprint import CSS, HTML
from weasyprint.urls import URLFetcher

# The browser defaults for just the elements that the bundled templates use; matching them all is slow.
_DEFAULT_STYLES = CSS(
    string="""
head { display: none }
html, body, main, article, section, header, div, p, h1, h2, h3 { display: block }
h1, h2, h3 { bookmark-label: content(text); break-after: avoid; break-inside: avoid; font-weight: bold }
br::before { content: "\\A"; white-space: pre-line }
img, svg { overflow: hidden }
table { display: table }
colgroup { display: table-column-group }
col { display: table-column }
thead { display: table-header-group }
tbody { display: table-row-group }
tr { display: table-row }
td, th { display: table-cell }
"""
)


class _Wrapper(ElementWrapper):  # type: ignore[misc]
    def query_all(self, *tags: str) -> list[ElementWrapper]:
        """WeasyPrint asks only for tags of the <head>, and would compile a selector for each."""
        heads = [child for child in self.iter_children() if child.local_name == "head"]
        return [item for head in heads for item in head.iter_children() if item.local_name in tags]


class BundledHtml(HTML):  # type: ignore[misc]
    """A document that is well-formed XML, as those templates write, and so parses fifty times as fast."""

    def __init__(self, string: str, base_url: str, url_fetcher: URLFetcher) -> None:
        self.base_url = base_url
        self.url_fetcher = url_fetcher
        self.media_type = "print"
        self.etree_element = ElementTree.fromstring(string)
        self.wrapper_element = _Wrapper.from_html_root(self.etree_element)

    def _ua_stylesheets(self, forms: bool = False) -> list[CSS]:
        return [_DEFAULT_STYLES]
