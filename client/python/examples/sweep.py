#!/usr/bin/env python3
"""Sweeps the friction under a sliding crate, with a session for each value, all stepped at once."""

import argparse
import contextlib

import numpy as np

import kinema

SPEED = 4.0
GRAVITY = 9.81
SCENE = {
    "nodes": [
        {"name": "ground", "shape": {"plane": {}}, "collider": {}},
        {
            "name": "crate",
            "position": [0, 0.1, 0],
            "shape": {"box": {"size": [1, 0.2, 1]}},
            "collider": {},
            "rigid": {"velocity": [SPEED, 0, 0]},
        },
    ]
}


def sliding_distances(client: kinema.Client, frictions: list[float]) -> list[float]:
    with contextlib.ExitStack() as stack:
        sessions = []
        for friction in frictions:
            overrides = {f"{node}.collider.friction": friction for node in ("ground", "crate")}
            session = client.create(SCENE, overrides=overrides, in_memory=True)
            sessions.append(stack.enter_context(session))
        until_all_rest = 1 + SPEED / (min(frictions) * GRAVITY)
        frames = client.step_all(sessions, seconds=until_all_rest, nodes=["crate"])
    return [float(frame["crate"].position[0]) for frame in frames]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", help="HOST:PORT; default KINEMA_SERVER, or a private server")
    parser.add_argument("--sessions", type=int, default=9, help="how many values to try")
    arguments = parser.parse_args()

    frictions = np.linspace(0.2, 1, arguments.sessions).tolist()
    with kinema.Client(arguments.server) as client:
        distances = sliding_distances(client, frictions)
    print("friction  distance  coulomb")
    for friction, distance in zip(frictions, distances, strict=True):
        print(f"{friction:8.3f}  {distance:8.3f}  {SPEED**2 / (2 * friction * GRAVITY):7.3f}")


if __name__ == "__main__":
    main()
