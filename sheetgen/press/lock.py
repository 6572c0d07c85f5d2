"""The locks that let one thread at a time lay out pages, and write or read PDFs."""

import threading

ENGINE_LOCK = threading.RLock()
"""Held for all use of WeasyPrint. It is re-entrant, so a caller may hold it around a whole batch."""

PDFIUM_LOCK = threading.Lock()
"""Held for all use of PDFium, which two threads may not call at once, even for different documents."""
