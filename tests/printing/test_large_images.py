"""A very large picture is scaled down a band at a time."""

import io

import pytest
from PIL import Image

from sheetgen import images


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "L", "I;16"])
def test_bands_give_the_same_picture(monkeypatch, mode):
    picture = Image.linear_gradient("L").resize((203, 301)).convert(mode)
    exif = Image.Exif()
    exif[0x0112] = 6  # Turned on its side
    written = io.BytesIO()
    picture.save(written, "PNG", exif=exif)
    monkeypatch.setattr(images, "_LONGEST_SIDE", 50)

    def prepared():
        return Image.open(io.BytesIO(images.prepare_image.__wrapped__(written.getvalue())[0]))

    whole = prepared()
    monkeypatch.setattr(images, "_MOST_PIXELS_AT_ONCE", 0)
    monkeypatch.setattr(images, "_PIXELS_A_BAND", 3000)
    banded = prepared()
    assert (banded.mode, banded.width) == (whole.mode, 50)
    assert abs(banded.height - whole.height) <= 1
    for x in range(50):
        assert banded.getpixel((x, 9)) == pytest.approx(whole.getpixel((x, 9)), abs=6)
