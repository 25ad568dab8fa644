"""The scenes, commands and Python of every page."""

import pytest
from pages import WRITTEN_PAGES, Page, name_of
from reader import Reader, is_example

LANGUAGES = {"", "cmake", "console", "cpp", "ini", "python", "sh", "text", "yaml"}


def examples(path):
    return [block for block in Page(path).blocks() if is_example(block)]


def is_slow(block):
    return block.mark == "slow"


def follow(path, blocks, folder):
    with Reader(Page(path), folder) as reader:
        if any("grpcurl" in block.text for block in blocks) and not reader.has("grpcurl"):
            pytest.skip("grpcurl is not on PATH")
        reader.follow(blocks)


@pytest.mark.parametrize("path", filter(examples, WRITTEN_PAGES), ids=name_of)
def test_a_page_can_be_followed(path, tmp_path):
    follow(path, [block for block in examples(path) if not is_slow(block)], tmp_path)


@pytest.mark.long
@pytest.mark.parametrize(
    "path", [path for path in WRITTEN_PAGES if any(map(is_slow, examples(path)))], ids=name_of
)
def test_a_page_can_be_followed_with_its_slow_examples(path, tmp_path):
    follow(path, examples(path), tmp_path)


def test_no_block_escapes_by_an_unknown_language():
    found = {block.language for path in WRITTEN_PAGES for block in Page(path).blocks()}
    assert found <= LANGUAGES


BALL = "```yaml\nnodes: [{name: ball, shape: {sphere: {}}}]\n```\n"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```yaml\n- {name: a, postion: 1}\n```", "unknown field"),
        (BALL + "```yaml\nrigid: {mass: -1}\n```", "rigid.mass"),
        (BALL + "\n    kinema edit demo box.position.x=1", "box"),
        ("```sh\nkinema list --all\nkinema list\n```", "--all"),
        ("```sh\nkinema list    # fails\n```", "gave 1"),
        ("```sh\nkinema-server --dada x &\n```", "--dada"),
        (BALL + "```sh\nkinema view scene.yaml --set ball.size=1\n```", "size"),
        (BALL + "```console\n$ kinema step demo\ndemo: stopped at step 1\n```", "did not print"),
        ("```sh\nkinema list --data /x\n```", "lacks a <!-- needs"),
        ("```python\nprint(1 + 1)  # 3\n```", "printed\n2"),
    ],
)
def test_a_stale_page_fails(text, complaint, tmp_path):
    path = tmp_path / "page.md"
    path.write_text(text + "\n")
    with pytest.raises(AssertionError, match=f"(?s)page.md:.*{complaint}"):
        follow(path, examples(path), tmp_path)
