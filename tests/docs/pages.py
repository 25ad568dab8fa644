"""The pages of the manual, read as a Markdown renderer reads them."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

SOURCE = Path(__file__).resolve().parents[2]
MARKDOWN = MarkdownIt("commonmark").enable("table")


@dataclass
class Block:
    """A block of code. `mark` is the HTML comment just before it."""

    language: str
    text: str
    line: int
    mark: str


class Page:
    def __init__(self, path):
        self.path = path
        self._tokens = MARKDOWN.parse(path.read_text())

    def blocks(self):
        mark = ""
        for token in self._tokens:
            if token.type in {"fence", "code_block"}:
                yield Block(token.info.strip(), token.content, token.map[0] + 1, mark)
            comment = re.fullmatch(r"<!-- (.*) -->\s*", token.content)
            mark = comment[1] if comment and token.type == "html_block" else ""

    def links(self):
        spans = self._spans("link_open", "image")
        return [span.attrGet("href") or span.attrGet("src") for span in spans]

    def code_spans(self):
        return [span.content for span in self._spans("code_inline")]

    def headings(self):
        return [self._text(i) for i, each in enumerate(self._tokens) if each.type == "heading_open"]

    def anchors(self):
        """As GitHub makes them."""
        anchors = []
        for heading in self.headings():
            first = anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            repeats = 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{first}-{repeats}"
            anchors.append(anchor)
        return anchors

    def rows(self):
        """Yields each row of a table: the heading above it, and its cells by their columns."""
        heading, columns, cells = "", [], []
        for i, token in enumerate(self._tokens):
            if token.type == "heading_open":
                heading = self._text(i)
            elif token.type == "table_open":
                columns = []
            elif token.type == "th_open":
                columns.append(self._text(i))
            elif token.type == "td_open":
                cells.append(self._text(i))
            elif token.type == "tr_close" and cells:
                yield heading, dict(zip(columns, cells, strict=True))
                cells = []

    def _spans(self, *types):
        spans = (span for token in self._tokens for span in token.children or [])
        return [span for span in spans if span.type in types]

    def _text(self, opening):
        return "".join(span.content for span in self._tokens[opening + 1].children)


def pages_in(root):
    return [root / "README.md", *sorted((root / "docs").rglob("*.md"))]


def name_of(path):
    return str(path.relative_to(SOURCE))


PAGES = [*pages_in(SOURCE), SOURCE / "client/python/README.md"]
REFERENCE = SOURCE / "docs/reference"
WRITTEN_PAGES = [path for path in PAGES if path.parent != REFERENCE]
