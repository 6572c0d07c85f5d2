"""A very large picture is scaled down a band at a time, and only once."""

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
        return Image.open(io.BytesIO(images._prepare_raster(written.getvalue())[0]))

    whole = prepared()
    monkeypatch.setattr(images, "_MOST_PIXELS_AT_ONCE", 0)
    monkeypatch.setattr(images, "_PIXELS_A_BAND", 3000)
    banded = prepared()
    assert (banded.mode, banded.width) == (whole.mode, 50)
    assert abs(banded.height - whole.height) <= 1
    for x in range(50):
        assert banded.getpixel((x, 9)) == pytest.approx(whole.getpixel((x, 9)), abs=6)


def test_pictures_used_in_turn_are_decoded_once_while_there_is_room(monkeypatch):
    pictures = []
    for shade in range(9):
        written = io.BytesIO()
        Image.new("L", (8, 8), shade * 20).save(written, "PNG")
        pictures.append(written.getvalue())
    decoded = []
    decode = images._decode
    monkeypatch.setattr(images, "_decode", lambda data: decoded.append(data) or decode(data))
    monkeypatch.setattr(images, "_KEPT", {})
    prepared = [images.prepare_image(data) for data in pictures * 3]
    assert decoded == pictures
    assert len(set(prepared)) == 9
    monkeypatch.setattr(images, "_MOST_BYTES_KEPT", len(prepared[0][0]))
    images.prepare_image(pictures[0])
    assert list(images._KEPT.values()) == [prepared[0]]
