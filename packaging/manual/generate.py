"""Writes the programs' completion scripts and manual pages, laid out as under share/."""

import argparse
import gzip
from pathlib import Path

import completion
import help_text
from man_page import man_page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    parser.add_argument("share", type=Path)
    parser.add_argument("programs", type=Path, nargs="+")
    arguments = parser.parse_args()
    for path in arguments.programs:
        program = help_text.read(path)
        others = [other.name for other in arguments.programs if other != path]
        page = man_page(program, arguments.version, others)
        for name, content in {
            f"bash-completion/completions/{path.name}": completion.bash(program).encode(),
            f"zsh/vendor-completions/_{path.name}": completion.zsh(program).encode(),
            f"fish/vendor_completions.d/{path.name}.fish": completion.fish(program).encode(),
            f"man/man1/{path.name}.1.gz": gzip.compress(page.encode(), mtime=0),
        }.items():
            file = arguments.share / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


if __name__ == "__main__":
    main()
