"""copy_pages.py SOURCE OUT: copies the manual for installing.

A link to a file that is not installed becomes that file's path in the source.
"""

import posixpath
import re
import shutil
import sys
from pathlib import Path

INSTALLED = ("README.md", "docker/haproxy.cfg", "docs", "examples", "proto/kinema")
LOCAL_LINK = re.compile(r"\[([^\[\]]*)\]\(([^():#]+)(?:#[^()]*)?\)")


def without_dead_links(text: str, folder: str) -> str:
    """`folder` is the page's, from the top of the source."""

    def replacement(link: re.Match[str]) -> str:
        label, path = link[1], posixpath.normpath(posixpath.join(folder, link[2]))
        if any(Path(path).is_relative_to(kept) for kept in INSTALLED):
            return link[0]
        if path.endswith(label.strip("`")):
            return f"`{path}`"
        return f"{label} (`{path}` in the source)"

    return LOCAL_LINK.sub(replacement, text)


def main(source: Path, out: Path) -> None:
    if (out / "docs").exists():
        shutil.rmtree(out / "docs")
    shutil.copytree(source / "docs", out / "docs")
    for page in [*source.glob("docs/**/*.md"), source / "README.md"]:
        name = page.relative_to(source)
        text = without_dead_links(page.read_text(encoding="utf-8"), name.parent.as_posix())
        (out / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
