"""Plots of runs beside published figures, for the docs."""

import csv
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT, MARGIN = 400, 300, 44
BLUE, ORANGE, GREY = "#1f6fc4", "#d9731a", "#555"

Point = tuple[float, float]


@dataclass(frozen=True)
class Axis:
    label: str
    ticks: Sequence[float]

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


@dataclass(frozen=True)
class Series:
    label: str
    color: str
    points: Sequence[Point]
    published: bool = False


def text(x: float, y: float, words: str, anchor: str = "middle", color: str = GREY) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{color}">{words}</text>'


def panel(across: Axis, up: Axis, series: Sequence[Series]) -> str:
    def place(x: float, y: float) -> Point:
        return (
            MARGIN + across.share(x) * (WIDTH - MARGIN - 14),
            HEIGHT - MARGIN - up.share(y) * (HEIGHT - MARGIN - 26),
        )

    def line(points: Sequence[Point], color: str) -> str:
        corners = " ".join("{:.1f},{:.1f}".format(*place(*point)) for point in points)
        return f'<polyline points="{corners}" fill="none" stroke="{color}" stroke-width="1.5"/>'

    parts = [text(WIDTH / 2, HEIGHT - 8, across.label), text(8, 16, up.label, "start")]
    for x in across.ticks:
        parts.append(line([(x, up.ticks[0]), (x, up.ticks[-1])], "#e4e4e4"))
        parts.append(text(place(x, 0)[0], HEIGHT - MARGIN + 16, f"{x:g}"))
    for y in up.ticks:
        parts.append(line([(across.ticks[0], y), (across.ticks[-1], y)], "#e4e4e4"))
        parts.append(text(MARGIN - 6, place(0, y)[1] + 4, f"{y:g}", "end"))
    for row, one in enumerate(series):
        mark = "○" if one.published else "—"
        parts.append(text(MARGIN + 6, 42 + 15 * row, f"{mark} {one.label}", "start", one.color))
        if not one.published:
            parts.append(line(one.points, one.color))
            continue
        for x, y in (place(*point) for point in one.points):
            parts.append(
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="none" stroke="{one.color}"/>'
            )
    return "\n".join(parts)


def write(name: str, panels: Sequence[str]) -> None:
    groups = "\n".join(
        f'<g transform="translate({WIDTH * i})">\n{one}\n</g>' for i, one in enumerate(panels)
    )
    size = f'width="{WIDTH * len(panels)}" height="{HEIGHT}"'
    (ROOT / "docs" / name).write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">\n'
        f'<rect {size} fill="white"/>\n{groups}\n</svg>\n'
    )


def frames(scene: Path, *options: str) -> list[Any]:
    command = [str(ROOT / "build/release/bin/kinema"), "run", str(scene), "--json"]
    output = subprocess.run([*command, *options], check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in output.splitlines()]


def table(folder: Path, name: str, x: str, y: str, series: str = "") -> list[Point]:
    with (folder / f"{name}.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if not series or row["series"] == series]
    return [(float(row[x]), float(row[y])) for row in rows]


def reference_tables(usage: str | None) -> Path:
    folder = os.environ.get("KINEMA_REFERENCE_DIR")
    if len(sys.argv) > 1 or not folder:
        sys.exit(usage)
    return Path(folder, "data/tables")
