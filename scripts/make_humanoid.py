#!/usr/bin/env python3
"""Makes the examples' assets: figures, a take for them, a bowl and two portraits."""

import argparse
from pathlib import Path

from humanoid import body, bowl, bvh, clips, glb, mannequins, person, portraits
from humanoid.mannequins import Build

ASSETS = Path(__file__).resolve().parent.parent / "examples" / "assets"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=ASSETS, help="default examples/assets"
    )
    folder: Path = parser.parse_args().folder
    (folder / "bodies").mkdir(parents=True, exist_ok=True)
    files = {
        "humanoid.glb": glb.encode(body.parts(), [clips.idle(), clips.walk(), clips.run()]),
        "person.glb": glb.encode(person.parts(), [clips.idle(), clips.walk(), clips.run()]),
        "bodies/mannequin.glb": glb.encode(mannequins.parts(), []),
        "bodies/tall.obj": mannequins.obj(mannequins.parts(Build(tall=1))),
        "bodies/stout.obj": mannequins.obj(mannequins.parts(Build(stout=1))),
        "bodies/broad.obj": mannequins.obj(mannequins.parts(Build(broad=1))),
        "bodies/flexed.obj": mannequins.obj(mannequins.parts(), flexed=True),
        "bodies/stranger.obj": mannequins.obj(
            mannequins.parts(Build(-0.6, 0.7, 0.5), more_sides=4)
        ),
        "stroll.bvh": bvh.encode(clips.stroll()).encode(),
        "wave.bvh": bvh.encode(clips.wave()).encode(),
        "bowl.obj": bowl.obj("bowl.mtl").encode(),
        "bowl.mtl": bowl.MTL.encode(),
        "boy.png": portraits.boy(),
        "cat.png": portraits.cat(),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
        print(f"{folder / name}: {len(content)} bytes")


if __name__ == "__main__":
    main()
