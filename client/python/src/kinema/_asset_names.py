"""What a file's name says of it. These are the rules of proto/wire/asset_names.cc."""

import os
import posixpath
import re
from pathlib import Path
from urllib.parse import unquote

SCENES = (".yaml", ".yml", ".json", ".txtpb", ".textproto", ".pbtxt")
GLTF = (".gltf", ".glb", ".vrm")
MODELS = (*GLTF, ".bvh", ".obj", ".stl", ".urdf", ".c3d", ".trc")
ASSETS = (*MODELS, ".mtl", ".bin", ".glbin", ".glbuf", ".png", ".jpg", ".jpeg")

_ABSOLUTE = re.compile(r"[/\\]|[^:/\\]*:")
_MOST_PARTS_OF_FOREIGN_PATH = 4


def has_suffix(name: str, *suffixes: str) -> bool:
    return "\0" not in name and name.lower().endswith(suffixes)


def is_absolute(name: str) -> bool:
    return _ABSOLUTE.match(name) is not None


def possible_names(referrer: str, written_as: str) -> list[str]:
    """The paths from the scene's folder that `written_as` may mean in the file `referrer`."""
    paths = _paths_around_robot(written_as) if has_suffix(referrer, ".urdf") else [written_as]
    names = [_resolve(referrer, path) for path in paths if not is_absolute(path)]
    return [name for name in names if not is_absolute(name)]


def path_of(folder: Path, name: str) -> Path:
    """A part that is not there gives way to the one entry that differs only in letter case."""
    for part in Path(name).parts:
        folder /= part if os.path.exists(folder / part) else _entry_in_any_case(folder, part)
    return folder


def _entry_in_any_case(folder: Path, name: str) -> str:
    try:
        entries = os.listdir(folder)
    except OSError:
        return name
    alike = [entry for entry in entries if os.fsencode(entry).lower() == os.fsencode(name).lower()]
    return alike[0] if len(alike) == 1 else name


def _resolve(referrer: str, written_as: str) -> str:
    path = unquote(written_as) if has_suffix(referrer, *GLTF) else written_as
    folder = posixpath.dirname(referrer.replace("\\", "/"))
    return posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))


def _paths_around_robot(name: str) -> list[str]:
    name = name.replace("\\", "/")
    if name.startswith("file://"):
        name = unquote(name.removeprefix("file://"))
    if not is_absolute(name):
        return [name, f"../{name}"]
    if name.startswith(("package://", "model://")):
        # The package may be a folder nearby, or hold the robot under any name.
        package = name.partition("//")[2]
        within = package.split("/", 1)[-1]
        return [up + path for path in (package, within) for up in ("", "../", "../../")]
    # A path on the machine that wrote the file, whose last parts may still hold.
    parts = name.split("/")[1:]
    paths = []
    for count in range(1, min(len(parts), _MOST_PARTS_OF_FOREIGN_PATH) + 1):
        tail = "/".join(parts[-count:])
        if is_absolute(tail):
            break
        paths += [tail, f"../{tail}"]
    return paths
