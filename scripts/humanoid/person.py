"""The humanoid for close views: finer, with bare arms and a face."""

from dataclasses import replace

from . import body, face, paints
from .body import Part
from .loft import Loft, Section, rounded
from .paints import Paint
from .vectors import Vec

_SHORT_SLEEVE = Paint(lambda p: paints.ARM.color(p) if p.x < 0.24 else paints.SKIN.color(Vec()), 32)


def _without_cuff(sections: list[Section]) -> list[Section]:
    return rounded(*(one for one in sections if not 0.58 < one.centre.x < 0.69))


def _finer(part: Part) -> Part:
    if not isinstance(part.loft, Loft) or part.paint is paints.SKIN:
        return part
    if part.paint is paints.ARM:
        return replace(
            part,
            loft=replace(part.loft, sections=_without_cuff(part.loft.sections), sides=20),
            paint=_SHORT_SLEEVE,
        )
    return replace(part, loft=replace(part.loft, sides=part.loft.sides * 3 // 2))


def parts() -> list[Part]:
    left = [_finer(part) for part in (*body.arm(), *body.leg())]
    return [
        _finer(body.torso()),
        *left,
        *(replace(part, mirrored=True) for part in left),
        *face.parts(),
    ]
