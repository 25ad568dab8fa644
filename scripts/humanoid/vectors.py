"""Vectors and rotations. Angles are in degrees."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Vec:
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> "Vec":
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: "Vec") -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: "Vec") -> "Vec":
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> "Vec":
        return self * (1 / self.length())

    def mirrored(self) -> "Vec":
        return Vec(-self.x, self.y, self.z)

    def numbers(self) -> tuple[float, ...]:
        return (self.x, self.y, self.z)


X = Vec(1, 0, 0)
Y = Vec(0, 1, 0)
Z = Vec(0, 0, 1)


@dataclass(frozen=True, slots=True)
class Quat:
    v: Vec
    w: float

    def __mul__(self, other: "Quat") -> "Quat":
        return Quat(
            other.v * self.w + self.v * other.w + self.v.cross(other.v),
            self.w * other.w - self.v.dot(other.v),
        )

    def inverse(self) -> "Quat":
        return Quat(self.v * -1, self.w)

    def turn(self, point: Vec) -> Vec:
        return (self * Quat(point, 0) * self.inverse()).v

    def towards(self, other: "Quat", t: float) -> "Quat":
        v, w = self.v + (other.v - self.v) * t, self.w + (other.w - self.w) * t
        size = math.hypot(v.length(), w)
        return Quat(v * (1 / size), w / size)

    def mirrored(self) -> "Quat":
        return Quat(self.v.mirrored() * -1, self.w)

    def numbers(self) -> tuple[float, ...]:
        return (*self.v.numbers(), self.w)


UNTURNED = Quat(Vec(), 1)


def about(axis: Vec, degrees: float) -> Quat:
    half = math.radians(degrees) / 2
    return Quat(axis * math.sin(half), math.cos(half))


def pitch_yaw_roll(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Quat:
    """Positive angles bow, turn to the left and lean to the right."""
    return about(Y, yaw) * about(X, pitch) * about(Z, roll)


def arc(start: Vec, end: Vec) -> Quat:
    """The least rotation from one unit vector to another."""
    halfway = (start + end).unit()
    return Quat(start.cross(halfway), start.dot(halfway))


def smoothstep(start: float, end: float, value: float) -> float:
    t = min(max((value - start) / (end - start), 0.0), 1.0)
    return t * t * (3 - 2 * t)
