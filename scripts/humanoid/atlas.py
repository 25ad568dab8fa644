"""The texture: a strip for each paint, side by side."""

import struct
import zlib

from .body import Part
from .loft import Sheet
from .paints import Paint

_HEIGHT = 256
# Pixels of a strip's own colour round it, since filtering reaches sideways.
_MARGIN = 6


def png_of_rows(width: int, rows: list[bytes]) -> bytes:
    def chunk(content: bytes) -> bytes:
        size = struct.pack(">I", len(content) - 4)
        return size + content + struct.pack(">I", zlib.crc32(content))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, len(rows), 8, 2, 0, 0, 0))
        + chunk(b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows), 9))
        + chunk(b"IEND")
    )


def _share(pixel: int, size: int) -> float:
    return min(max((pixel + 0.5 - _MARGIN) / (size - 2 * _MARGIN), 0.0), 1.0)


class Atlas:
    """Parts that share a paint show it as it looks on the first of them."""

    def __init__(self, parts: list[Part]) -> None:
        self._strips: dict[Paint, tuple[int, Sheet]] = {}
        self._width = 0
        for part in parts:
            if part.paint not in self._strips:
                self._strips[part.paint] = (self._width, part.loft)
                self._width += part.paint.width

    def uv(self, paint: Paint, around: float, along: float) -> tuple[float, float]:
        left, _ = self._strips[paint]
        return (
            (left + _MARGIN + around * (paint.width - 2 * _MARGIN)) / self._width,
            (_MARGIN + along * (_HEIGHT - 2 * _MARGIN)) / _HEIGHT,
        )

    def png(self) -> bytes:
        return png_of_rows(self._width, [self._row(y) for y in range(_HEIGHT)])

    def _row(self, y: int) -> bytes:
        along = _share(y, _HEIGHT)
        colors = (
            paint.color(loft.point(_share(x, paint.width), along))
            for paint, (_, loft) in self._strips.items()
            for x in range(paint.width)
        )
        return bytes(round(level) for color in colors for level in color.numbers())
