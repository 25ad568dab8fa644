"""Runs clang-tidy on the files that have changed since it last passed them.

Linting the whole tree takes longer than CI may, so the digests of the files that passed are kept
in a record that is committed with them. A change to any .clang-tidy voids the record.
"""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RECORD = Path(".ci/tidy-passed")
BUILD = Path("build/release")
# Holds a compile command for each source, where the build has one for each batch of them.
DATABASE = BUILD / "tidy"


def project_files(*patterns: str) -> list[Path]:
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "--", *patterns]
    names = subprocess.check_output(command, text=True).splitlines()
    return sorted(path for path in map(Path, set(names)) if path.exists())


def record_lines(files: list[Path]) -> dict[Path, str]:
    settings = b"".join(path.read_bytes() for path in project_files("*.clang-tidy"))
    return {
        path: f"{path} {hashlib.sha256(settings + path.read_bytes()).hexdigest()[:16]}"
        for path in files
    }


def unit_for(path: Path, texts: dict[Path, str], units: set[Path]) -> Path | None:
    """The compiled file through which `path` is linted: its own, or the nearest to include it."""
    reached = [path.with_suffix(".cc"), path]
    for file in reached:
        if file in units:
            return file
        include = f'#include "{file}"'
        reached += [other for other in texts if include in texts[other] and other not in reached]
    return None


def write_database() -> set[Path]:
    """Returns the compiled files. Each is linted alone, which also checks its includes."""
    commands = []
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        file = entry["file"]
        sources = [file]
        if Path(file).parent.name == "Unity":
            sources = re.findall(r'#include "(.+)"', Path(file).read_text())
        # Clang refuses this flag of GCC's.
        command = entry["command"].replace("-fvect-cost-model=dynamic", "")
        commands += [
            entry | {"file": source, "command": command.replace(file, source)} for source in sources
        ]
    DATABASE.mkdir(exist_ok=True)
    (DATABASE / "compile_commands.json").write_text(json.dumps(commands))
    return {Path(os.path.relpath(command["file"])) for command in commands}


def passes(unit: Path) -> bool:
    result = subprocess.run(
        ["clang-tidy-19", "-p", str(DATABASE), "--quiet", str(unit)],
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/lint tidy", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders; default all")
    parser.add_argument("--all", action="store_true", help="also lint what has passed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    files = project_files("*.cc", "*.h")
    lines = record_lines(files)
    passed = set(RECORD.read_text().splitlines() if RECORD.exists() else []) & set(lines.values())
    units = write_database() & set(files)
    texts = {path: path.read_text() for path in files}

    work: dict[Path, list[Path]] = {}
    for path in files:
        chosen = not options.paths or any(map(path.is_relative_to, options.paths))
        if not chosen or (lines[path] in passed and not options.all):
            continue
        unit = unit_for(path, texts, units)
        if unit is None:
            sys.exit(f"{path} is in no target, so it cannot be linted")
        work.setdefault(unit, []).append(path)
        passed.discard(lines[path])

    failures = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for unit, clean in zip(work, pool.map(passes, work), strict=True):
            failures += not clean
            passed.update(lines[path] for path in work[unit] if clean)
            RECORD.write_text("".join(f"{line}\n" for line in sorted(passed)))
    print(f"clang-tidy: {len(work)} files linted, {failures} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
