"""Reading a PNG, JPEG or SVG file, with a large photo scaled down."""

import hashlib
import io
import threading
from math import ceil
from xml.etree import ElementTree

from PIL import Image, ImageFile, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from sheetgen import limits

_PNG_SIGNATURE = b"\x89PNG"
_JPEG_SIGNATURE = b"\xff\xd8"
# 300 dpi on the long side of a 4 x 6 in card, bleed included.
_LONGEST_SIDE = 1875
_MOST_PIXELS = 100_000_000
_MOST_PIXELS_AT_ONCE = 25_000_000
_PIXELS_A_BAND = 1_000_000
_JPEG_QUALITY = 88
_PILLOW_SETTING_LOCK = threading.Lock()
_MOST_BYTES_KEPT = 100 * limits.MEGABYTE
# Prepared pictures, the oldest first, by the digest of the file, which may be many times as large.
_KEPT: dict[bytes, tuple[bytes, str]] = {}
_KEPT_LOCK = threading.Lock()


def is_raster(data: bytes) -> bool:
    """Whether the data starts as a PNG or a JPEG file does."""
    return data.startswith((_PNG_SIGNATURE, _JPEG_SIGNATURE))


def prepare_image(data: bytes) -> tuple[bytes, str]:
    """The image as it is embedded, and its media type. ValueError gives the cause and the remedy."""
    if len(data) > limits.IMAGE_BYTES:
        raise ValueError(
            f"it is over the limit of {limits.IMAGE_BYTES // limits.MEGABYTE} MB. Save a smaller copy."
        )
    if is_raster(data):
        return _prepare_raster_once(data)
    if not _is_svg(data):
        raise ValueError("it is not a PNG, JPEG or SVG image. Save it as one of those.")
    return data, "image/svg+xml"


def _is_svg(data: bytes) -> bool:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError):
        return False
    return root.tag.endswith("svg")


def _prepare_raster_once(data: bytes) -> tuple[bytes, str]:
    """Many entries may share a picture, and a large one takes far longer than a card."""
    digest = hashlib.sha256(data).digest()
    prepared = _KEPT.get(digest) or _prepare_raster(data)
    with _KEPT_LOCK:
        _KEPT.pop(digest, None)
        _KEPT[digest] = prepared
        while sum(len(picture) for picture, _ in _KEPT.values()) > _MOST_BYTES_KEPT:
            del _KEPT[next(iter(_KEPT))]
    return prepared


def _prepare_raster(data: bytes) -> tuple[bytes, str]:
    try:
        image = _decode_strictly(data)
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        image = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise ValueError(
            f"it has more pixels than the limit of {_MOST_PIXELS:,}. Save a smaller copy."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise ValueError("the file is damaged. Save it again as PNG or JPEG.") from None
    written = io.BytesIO()
    if data.startswith(_PNG_SIGNATURE):
        image.save(written, "PNG")
        return written.getvalue(), "image/png"
    image.save(written, "JPEG", quality=_JPEG_QUALITY)
    return written.getvalue(), "image/jpeg"


class _OffInThisThread:
    """Stands in for a process-wide switch: false in the thread that made it, and as before in all others."""

    def __init__(self, before: bool) -> None:
        self.before = before
        self.thread: int | None = threading.get_ident()

    def __bool__(self) -> bool:
        return threading.get_ident() != self.thread and bool(self.before)


def _decode_strictly(data: bytes) -> Image.Image:
    """Decodes an image, and fails on a damaged one even if Pillow has been told to forgive that.

    Importing WeasyPrint turns on LOAD_TRUNCATED_IMAGES, and half a picture would then print without a word.
    The host program may rely on that setting, so it is turned off only for this thread.
    """
    with _PILLOW_SETTING_LOCK:
        while True:
            switch = _OffInThisThread(ImageFile.LOAD_TRUNCATED_IMAGES)
            ImageFile.LOAD_TRUNCATED_IMAGES = switch  # type: ignore[assignment]
            try:
                image = _decode(data)
            finally:
                switch.thread = None
                # Another thread may have set it meanwhile. Then its value stays, and we decode again.
                was_undisturbed = vars(ImageFile)["LOAD_TRUNCATED_IMAGES"] is switch
                if was_undisturbed:
                    ImageFile.LOAD_TRUNCATED_IMAGES = switch.before
            if was_undisturbed:
                return image


def _decode(data: bytes) -> Image.Image:
    """The pixels, as RGB or RGBA."""
    # Not Image.open, which warns of sizes that are within our own limit.
    image: ImageFile.ImageFile
    if data.startswith(_PNG_SIGNATURE):
        image = PngImageFile(io.BytesIO(data))
    else:
        image = JpegImageFile(io.BytesIO(data))
    if image.width * image.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    # A JPEG can be decoded straight to a smaller size.
    image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
    if image.width * image.height > _MOST_PIXELS_AT_ONCE:
        return _reduced_in_bands(image)
    return _as_rgb(image)


def _reduced_in_bands(image: Image.Image) -> Image.Image:
    """A smaller copy that is still larger than is printed. To convert it whole would take three copies."""
    factor = max(1, max(image.size) // _LONGEST_SIDE)
    rows = factor * max(1, _PIXELS_A_BAND // (image.width * factor))
    size = (ceil(image.width / factor), ceil(image.height / factor))
    reduced = Image.new("RGBA" if image.has_transparency_data else "RGB", size)
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        reduced.paste(_as_rgb(band).reduce(factor), (0, top // factor))
    reduced.info = _as_rgb(image.crop((0, 0, 1, 1))).info
    return reduced


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        # Converting 16-bit gray would clip it, where it needs scaling.
        return image.point(lambda value: value / 256).convert("RGB")
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image.convert("RGB")
