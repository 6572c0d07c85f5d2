"""The last step of a PDF that pypdf puts together: its title, its print preferences and its bytes."""

import io

from pypdf import PdfWriter
from pypdf.generic import BooleanObject, NameObject

from sheetgen.version import __version__


def save_pdf(writer: PdfWriter, title: str) -> bytes:
    """The file, which asks the viewer not to scale it. With no date, one input gives the same bytes."""
    writer.pdf_header = "%PDF-1.7"
    writer.add_metadata({"/Title": title, "/Producer": f"sheetgen {__version__}"})
    preferences = writer.create_viewer_preferences()
    preferences[NameObject("/PrintScaling")] = NameObject("/None")
    preferences[NameObject("/DisplayDocTitle")] = BooleanObject(True)
    written = io.BytesIO()
    writer.write(written)
    return written.getvalue()
