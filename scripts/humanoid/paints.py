"""The colours of skin and clothes, as functions of the place on the body."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from .vectors import Vec, smoothstep


@dataclass(frozen=True)
class Paint:
    # From a point in the rest pose to sRGB, from 0 to 255.
    color: Callable[[Vec], Vec]
    # Of its strip of the texture, in pixels.
    width: int = 16


_SKIN = Vec(214, 160, 122)
_BLUSH = Vec(212, 134, 108)
_JERSEY = Vec(232, 104, 54)
_TRIM = Vec(246, 240, 226)
_TROUSERS = Vec(52, 74, 112)
_SHOE = Vec(38, 150, 148)


def _over(under: Vec, color: Vec, opacity: float) -> Vec:
    return under + (color - under) * opacity


def _past(edge: float, value: float) -> float:
    return smoothstep(edge - 0.002, edge + 0.002, value)


def _band(low: float, high: float, value: float) -> float:
    return _past(low, value) - _past(high, value)


def _torso(p: Vec) -> Vec:
    color = _over(_TROUSERS, _JERSEY, _past(0.985, p.y))
    stripes = _band(1.2, 1.245, p.y) + _band(1.262, 1.274, p.y)
    color = _over(color, _TRIM, stripes + _past(1.462, p.y))
    return _over(color, _SKIN, _past(1.479, p.y))


def _arm(p: Vec) -> Vec:
    color = _over(_JERSEY, _TRIM, _past(0.635, p.x))
    return _over(color, _SKIN, _past(0.673, p.x))


def _leg(p: Vec) -> Vec:
    piping = _band(-0.008, 0.008, p.z) * _past(0.1, p.x) * _band(0.13, 0.86, p.y)
    return _over(_TROUSERS, _TRIM, piping)


def _shoe(p: Vec) -> Vec:
    laces = sum(_band(z, z + 0.008, p.z) for z in (0.058, 0.078, 0.098))
    color = _over(_SHOE, _TRIM, laces * _band(0.065, 0.105, p.x))
    return _over(_TRIM, color, _past(0.022, p.y))


def _head(p: Vec) -> Vec:
    from_cheek = math.hypot(abs(p.x) - 0.052, p.y - 1.595, p.z - 0.085)
    return _over(_SKIN, _BLUSH, smoothstep(0.03, 0.0, from_cheek))


TORSO = Paint(_torso, 64)
ARM = Paint(_arm, 32)
LEG = Paint(_leg, 128)
SHOE = Paint(_shoe, 128)
HEAD = Paint(_head, 64)
SKIN = Paint(lambda _: _SKIN, 32)
HAIR = Paint(lambda _: Vec(74, 48, 34), 32)
EYE = Paint(lambda _: Vec(36, 28, 28))
LIPS = Paint(lambda _: Vec(140, 66, 58))
