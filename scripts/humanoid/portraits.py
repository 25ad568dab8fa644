"""Two flat faces, a boy's and a cat's, for morphing images."""

import math
from collections.abc import Callable

from .atlas import png_of_rows

_SIDE = 256
Rgb = tuple[int, int, int]
# A signed distance in shares of the picture, from its top left.
Outline = Callable[[float, float], float]


def _oval(x: float, y: float, width: float, height: float) -> Outline:
    return lambda u, v: (math.hypot((u - x) / width, (v - y) / height) - 1) * min(width, height)


def _stroke(x0: float, y0: float, x1: float, y1: float, wide: float, narrow: float) -> Outline:
    def distance(u: float, v: float) -> float:
        along = ((u - x0) * (x1 - x0) + (v - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2)
        t = min(max(along, 0), 1)
        return (
            math.hypot(u - x0 - t * (x1 - x0), v - y0 - t * (y1 - y0)) - wide + t * (wide - narrow)
        )

    return distance


def _paint(backdrop: Rgb, layers: list[tuple[Outline, Rgb]]) -> bytes:
    """Each layer is given for the left half, and mirrored."""

    def pixel(column: int, row: int) -> bytes:
        u, v = 0.5 - abs((column + 0.5) / _SIDE - 0.5), (row + 0.5) / _SIDE
        color: list[float] = list(backdrop)
        for outline, paint in layers:
            cover = min(max(0.5 - outline(u, v) * _SIDE, 0), 1)
            color = [old + (new - old) * cover for old, new in zip(color, paint, strict=True)]
        return bytes(round(level) for level in color)

    return png_of_rows(_SIDE, [b"".join(pixel(x, y) for x in range(_SIDE)) for y in range(_SIDE)])


def boy() -> bytes:
    skin, hair = (238, 190, 150), (70, 45, 30)
    return _paint(
        (150, 200, 230),
        [
            (_oval(0.5, 0.42, 0.29, 0.32), hair),
            (_oval(0.23, 0.53, 0.05, 0.07), skin),
            (_oval(0.5, 0.56, 0.26, 0.33), skin),
            (_stroke(0.33, 0.41, 0.44, 0.39, 0.008, 0.012), hair),
            (_oval(0.39, 0.47, 0.055, 0.033), (255, 255, 255)),
            (_oval(0.39, 0.47, 0.026, 0.026), (50, 80, 130)),
            (_oval(0.5, 0.61, 0.04, 0.025), (215, 155, 120)),
            (_stroke(0.4, 0.72, 0.5, 0.755, 0.008, 0.018), (180, 70, 70)),
        ],
    )


def cat() -> bytes:
    fur, pink, dark = (235, 140, 50), (240, 150, 160), (50, 35, 30)
    return _paint(
        (120, 170, 110),
        [
            (_stroke(0.29, 0.4, 0.17, 0.1, 0.14, 0.01), fur),
            (_stroke(0.27, 0.35, 0.2, 0.18, 0.06, 0.005), pink),
            (_oval(0.5, 0.56, 0.38, 0.29), fur),
            (_oval(0.43, 0.71, 0.11, 0.09), (255, 245, 230)),
            (_oval(0.33, 0.52, 0.08, 0.06), (200, 230, 90)),
            (_oval(0.33, 0.52, 0.018, 0.052), dark),
            (_oval(0.5, 0.65, 0.045, 0.028), pink),
            (_stroke(0.42, 0.76, 0.5, 0.72, 0.006, 0.006), dark),
            (_stroke(0.38, 0.69, 0.1, 0.66, 0.004, 0.002), dark),
            (_stroke(0.38, 0.72, 0.12, 0.78, 0.004, 0.002), dark),
        ],
    )
