"""Links and anchors, in the checkout and as installed."""

import functools
import subprocess
from urllib.parse import unquote, urlsplit

import pytest
from pages import PAGES, SOURCE, WRITTEN_PAGES, Page, pages_in
from reader import BUILD

page_at = functools.cache(Page)


def local_links(path):
    for link in page_at(path).links():
        address = urlsplit(link)
        if not address.scheme:
            target = path.parent / unquote(address.path) if address.path else path
            yield link, target.resolve(), unquote(address.fragment)


def dead_links(paths):
    return [
        f"{path}: {link}"
        for path in paths
        for link, target, anchor in local_links(path)
        if not target.exists() or (anchor and anchor not in page_at(target).anchors())
    ]


def test_every_link_leads_somewhere():
    assert dead_links(PAGES) == []


def test_a_dead_link_is_found(tmp_path):
    path = tmp_path / "page.md"
    path.write_text("# A `b`, c\n\n[x](#a-b-c) [x](page.md#a) ![x](none.jpg)\n")
    assert dead_links([path]) == [f"{path}: page.md#a", f"{path}: none.jpg"]


def test_the_contents_list_every_page():
    contents = SOURCE / "docs/README.md"
    listed = {target for _, target, _ in local_links(contents)}
    assert set(contents.parent.glob("*.md")) - listed == {contents}


def test_every_picture_is_shown():
    shown = {target for path in WRITTEN_PAGES for _, target, _ in local_links(path)}
    files = {path for path in (SOURCE / "docs").rglob("*.*") if path.suffix != ".md"}
    assert files - shown == set()


def test_each_family_has_a_picture_its_limits_and_its_reference():
    lacks = []
    contents = (SOURCE / "docs/README.md").read_text()
    families = contents[contents.index("## Motion") : contents.index("## Tools")]
    paths = [path for path in WRITTEN_PAGES if f"]({path.name})" in families]
    assert len(paths) > 25
    for path in paths:
        page = page_at(path)
        for folder in ("gallery/", "reference/"):
            if not any(link.startswith(folder) for link in page.links()):
                lacks.append(f"{path.name}: {folder}")
        if "Limits" not in page.headings():
            lacks.append(f"{path.name}: Limits")
    assert lacks == []


@pytest.mark.installed
def test_every_link_of_the_installed_manual_leads_somewhere(tmp_path):
    command = ["cmake", "--install", BUILD, "--component", "programs", "--prefix", tmp_path]
    subprocess.run(command, check=True)
    paths = pages_in(tmp_path / "share/doc/kinema")
    assert len(paths) == len(pages_in(SOURCE))
    assert dead_links(paths) == []
