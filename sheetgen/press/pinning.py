"""Which face of a card takes its pinned block. Heights are in points."""

from collections.abc import Sequence
from typing import NamedTuple


class ChartFace(NamedTuple):
    """The number of a face, from 0: one of the text's, or with `is_alone` a new one before that."""

    face: int
    is_alone: bool


def place_pinned(height: float, rooms: Sequence[float], face_height: float) -> ChartFace:
    """`rooms` is what each face of the text has left at its foot.

    A large block is given the first back, where a card has a face to spare or the text has no room. Then
    the text of two cards is on their fronts, and both can lie face up.
    """
    is_large = height > face_height / 2
    has_spare_face = len(rooms) > 1 and len(rooms) % 2 == 1
    if not (is_large and has_spare_face):
        for face, room in enumerate(rooms):
            if height <= room:
                return ChartFace(face, is_alone=False)
    return ChartFace(1 if is_large else len(rooms), is_alone=True)
