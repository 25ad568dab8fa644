#!/usr/bin/env python3
"""Balances a pole on a cart in many sessions at once, with one call for each step of them all."""

import argparse
import contextlib

import numpy as np

import kinema

RATE = 60
SCENE = {
    "rate": RATE,
    "nodes": [
        {
            "name": "rig",
            "skeleton": {
                "joints": [
                    {"name": "cart", "slider": {}},
                    {"name": "pole", "parent": "cart", "hinge": {"axis": [0, 0, -1]}},
                    {"name": "top", "parent": "pole", "offset": [0, 1, 0]},
                ]
            },
            "articulation": {
                "motor": {"control": "torque"},
                "links": [
                    {"name": "cart", "mass": 1, "shape": {"box": {"size": 0.2}}},
                    {"name": "pole", "mass": 0.1},
                ],
            },
        }
    ],
}
# Newtons on the cart for each metre or radian. It drives under the pole, and to come home it
# first moves away, which tips the pole homeward.
GAINS = {
    "rig.signals.pole.position": 40,
    "rig.signals.pole.velocity": 10,
    "rig.signals.cart.position": 3,
    "rig.signals.cart.velocity": 5,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", help="HOST:PORT; default KINEMA_SERVER, or a private server")
    parser.add_argument("--sessions", type=int, default=64, help="how many carts")
    parser.add_argument("--seconds", type=int, default=6, help="how long to balance")
    parser.add_argument("--strength", type=float, default=1, help="scales the gains; 0 lets go")
    arguments = parser.parse_args()

    gains = arguments.strength * np.array(list(GAINS.values()))
    with kinema.Client(arguments.server) as client, contextlib.ExitStack() as stack:
        sessions = [
            stack.enter_context(client.create(SCENE, in_memory=True))
            for _ in range(arguments.sessions)
        ]
        batch = kinema.Batch(sessions, actions=["rig/cart.motor.force"], observations=GAINS)
        states = batch.reset(values={"rig/pole.state.degrees": np.linspace(-20, 20, len(batch))})
        print("seconds  worst_degrees  worst_metres")
        for step in range(arguments.seconds * RATE + 1):
            if step > 0:
                states = batch.step(states @ gains)
            if step % RATE == 0:
                angle, _, place, _ = np.abs(states).max(axis=0)
                print(f"{step // RATE:7}  {np.degrees(angle):13.3f}  {place:12.3f}")


if __name__ == "__main__":
    main()
