"""Parses XML from strangers: in its declared encoding, with no entities, and within limits."""

import io
from dataclasses import dataclass
from xml.etree.ElementTree import Element, TreeBuilder
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from sheetgen import limits
from sheetgen.importers.contract import ReadOptions
from sheetgen.importers.errors import FileError
from sheetgen.regexes import regex
from sheetgen.source.decoding import decode_file

# '<?xml version="1.0" encoding="ISO-8859-1"?>'
_DECLARED_ENCODING = regex(rb"""\s*+<\?xml[^>]{0,80}?encoding\s*+=\s*+["']([\w.-]{1,40})["']""")
_DECLARATION = regex(r"\A\s*+<\?xml\s[^>]*+>")  # '<?xml version="1.0"?>'
_NO_ENTITIES = (
    "this XML has a DOCTYPE, which is refused because it can declare entities that read other files or fill "
    "the memory. Remove the <!DOCTYPE ...> part, and write out any entity that it declares."
)


@dataclass(frozen=True)
class XmlFile:
    """The elements directly inside the root."""

    entries: list[tuple[int, Element]]
    """Each with the line that it starts on."""
    warnings: tuple[str, ...]


def parse(data: bytes, options: ReadOptions) -> XmlFile:
    """Raises FileError, or InputError for bytes that are not text."""
    decoded = decode_file(data, options.file, options.encoding or _declared_encoding(data))
    # Editors leave blank lines above the declaration, where XML forbids them.
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), decoded.text)
    parser = DefusedExpatParser(forbid_dtd=True)
    builder = _Builder(parser)
    parser.setContentHandler(builder)
    try:
        parser.parse(io.StringIO(text))
    except DefusedXmlException:
        raise FileError(_NO_ENTITIES) from None
    except SAXParseException as error:
        raise FileError(_describe_mistake(error), error.getLineNumber()) from None
    entries = list(zip(builder.lines, builder.tree.close(), strict=True))
    return XmlFile(entries, tuple(warning.message for warning in decoded.warnings))


def _declared_encoding(data: bytes) -> str | None:
    """None for Unicode, which is told by its bytes, and which editors go on declaring after they leave it."""
    found = _DECLARED_ENCODING.match(data)
    if not found or found[1].lower().startswith(b"utf"):
        return None
    return found[1].decode()


def _describe_mistake(error: SAXParseException) -> str:
    cause = error.getMessage()
    if cause in ("no element found", "unclosed token"):
        return "this is not valid XML: it ends too soon. Export it again."
    remedy = "Mend it, or export it again."
    if "invalid token" in cause or "entity" in cause:
        remedy = 'In text, write "&" as "&amp;" and "<" as "&lt;".'
    return f"this is not valid XML: {cause} at column {(error.getColumnNumber() or 0) + 1}. {remedy}"


class _Builder(ContentHandler):
    """Builds the tree, and stops as soon as it is over a limit."""

    def __init__(self, position: Locator) -> None:
        super().__init__()
        self.tree = TreeBuilder()
        self.lines: list[int] = []
        self._position = position
        self._depth = 0
        self._count = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        line = self._position.getLineNumber() or 1
        self._depth += 1
        self._count += 1 + len(attrs)
        if self._depth > limits.XML_DEPTH:
            raise FileError(
                f"this XML is nested over the limit of {limits.XML_DEPTH} deep. Flatten it.", line
            )
        if self._count > limits.XML_ELEMENTS:
            limit = f"{limits.XML_ELEMENTS:,} elements and attributes"
            raise FileError(f"this XML is over the limit of {limit}. Split it up.", line)
        if self._depth == 2:
            self.lines.append(line)
        self.tree.start(name.lower(), dict(attrs.items()))

    def endElement(self, name: str) -> None:  # noqa: N802
        self._depth -= 1
        self.tree.end(name.lower())

    def characters(self, content: str) -> None:
        self.tree.data(content)
