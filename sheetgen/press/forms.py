"""Copying a page of a batch's PDF into another PDF as a form, which is a drawing that any page can place."""

import pydyf

from sheetgen.press.pdf_objects import CopiedObject, Copier, SourcePdf, number_after


class FormCopier:
    """Copies pages of `source` into `target`. What they share, such as a font, is copied once."""

    def __init__(self, source: bytes, target: pydyf.PDF) -> None:
        self._source = SourcePdf(source)
        self._target = target
        self._copier = Copier(self._source, target)

    def form_of(self, page_index: int, box: pydyf.Array) -> bytes:
        """Adds a form that draws the part of that page inside `box`, and gives a reference to it."""
        page = self._source[self._source.pages[page_index]]
        resources = self._copier.copy_of(number_after(b"/Resources", page)).reference
        keys = b"<</Type /XObject/Subtype /Form/BBox %b/Resources %b" % (box.data, resources)
        contents = self._source[number_after(b"/Contents", page)]
        form = CopiedObject()
        form.data = keys + self._copier.renumbered(contents).removeprefix(b"<<")
        self._target.add_object(form)
        self._copier.fill()
        return bytes(form.reference)
