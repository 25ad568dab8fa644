"""Checks that every #include follows the arrows in docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

FOUNDATIONS = {
    "core/base",
    "core/collision",
    "core/geometry",
    "core/motion",
    "core/rig",
    "core/world",
}
FAMILIES = {
    "core/agents",
    "core/animation",
    "core/deform",
    "core/fluid",
    "core/particles",
    "core/rigid",
    "core/soft",
}
CORE = FOUNDATIONS | FAMILIES | {"core/figure", "core/nature", "core/engine"}

# The other folders that each may include.
MAY_INCLUDE: dict[str, set[str]] = {
    "core/base": set(),
    "core/geometry": {"core/base"},
    "core/collision": {"core/base", "core/geometry"},
    "core/motion": {"core/base", "core/geometry"},
    "core/rig": {"core/base", "core/geometry", "core/motion"},
    "core/world": FOUNDATIONS,
    **dict.fromkeys(FAMILIES, FOUNDATIONS),
    "core/figure": FOUNDATIONS | {"core/animation", "core/deform"},
    "core/nature": FOUNDATIONS | {"core/deform"},
    "core/engine": CORE,
    "proto/wire": set(),
    "server/formats": FOUNDATIONS - {"core/world"},
    "server/text": {"core/base", "proto/wire"},
    "server/scene": CORE | {"proto/wire", "server/formats", "server/text"},
    "server/store": {"core/base", "proto/wire", "server/scene"},
    "server/stream": FOUNDATIONS | {"core/engine", "proto/wire"},
    "server/query": CORE | {"server/scene", "server/stream", "server/text"},
    "server/embedded": {"core/base", "proto/wire"}
    | {"server/query", "server/scene", "server/stream", "server/text"},
    "server/history": FOUNDATIONS
    | {"core/engine", "proto/wire", "server/scene", "server/store", "server/stream"},
    "server/session": FOUNDATIONS
    | {"core/engine", "proto/wire"}
    | {"server/history", "server/query", "server/scene", "server/store", "server/stream"},
    "server/cluster": {"core/base", "proto/wire"}
    | {"server/session", "server/store", "server/stream"},
    "server/rpc": {"core/base", "proto/wire"}
    | {"server/cluster", "server/session", "server/store", "server/stream"},
    "server": {"core/base", "server/cluster", "server/rpc", "server/session", "server/store"},
    "client/sdk": {"proto/wire"},
    "client/footage": {"client/sdk"},
    "client/render": {"client/footage"},
    "client/export": {"client/footage"},
    "client/import": set(),
    "client/cli": {"proto/wire", "client/sdk", "client/footage", "client/render", "client/export"},
}

# Outside headers, and the only folders that may include them.
CONFINED: list[tuple[str, tuple[str, ...]]] = [
    (r"grpc|.*\.grpc\.pb\.h", ("server/cluster", "server/rpc", "client")),
    (r"boost/(beast|asio)", ("server/rpc",)),
    (r"assimp", ("client/import",)),
    (r"sqlite3|(postgresql/)?libpq", ("server/store",)),
    (r"google/protobuf|.*\.pb\.h|yaml|spdlog", ("proto", "server", "client")),
    # The core has no files, clock, threads or random numbers of its own.
    (
        r"(fstream|filesystem|iostream|cstdio|chrono|ctime|thread|random)$|absl/(time|random)",
        ("proto", "server", "client"),
    ),
]

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)')


def folder_of(path: str) -> str:
    return "/".join(path.split("/")[:-1][:2])


def objection(folder: str, header: str) -> str | None:
    if ".." in header.split("/"):
        return "includes are written from the project's root"
    if header.split("/")[0] in {"core", "proto", "server", "client", "tests"}:
        other = folder_of(header)
        if other != folder and other not in MAY_INCLUDE[folder]:
            return f"{folder} may not include {other}"
        return None
    for pattern, folders in CONFINED:
        if re.match(pattern, header) and not folder.startswith(folders):
            return f"{folder} may not include {header}"
    return None


def find_faults(root: Path) -> Iterator[str]:
    for top in ("core", "proto", "server", "client"):
        for path in sorted((root / top).rglob("*")):
            if path.suffix not in {".h", ".cc"} or "node_modules" in path.parts:
                continue
            name = path.relative_to(root).as_posix()
            folder = folder_of(name)
            if folder not in MAY_INCLUDE:
                yield f"{name}: {folder} has no place in scripts/checks/layers.py"
                continue
            for number, line in enumerate(path.read_text().splitlines(), 1):
                include = INCLUDE.match(line)
                if include and (reason := objection(folder, include[1])):
                    yield f"{name}:{number}: {reason}"


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(Path())) or 0)
