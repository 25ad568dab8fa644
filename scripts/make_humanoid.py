#!/usr/bin/env python3
"""Makes the examples' assets: a humanoid, a take for it, a bowl and two portraits."""

import argparse
from pathlib import Path

from humanoid import body, bowl, bvh, clips, glb, portraits

ASSETS = Path(__file__).resolve().parent.parent / "examples" / "assets"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=ASSETS, help="default examples/assets"
    )
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    files = {
        "humanoid.glb": glb.encode(body.parts(), [clips.idle(), clips.walk(), clips.run()]),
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
