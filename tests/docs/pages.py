"""The manual's pages, parsed."""

import re
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests.cli.shell import ROOT

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "CONTRIBUTING.md",
    *sorted((ROOT / "docs").glob("*.md")),
]


class Block(NamedTuple):
    language: str
    # From `title="name"` after the language: the file that a reader would save it as.
    file: str | None
    text: str


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def blocks(page):
    for token in tokens(page):
        if token.type == "fence":
            title = re.search(r'title="(.+)"', token.info)
            yield Block(token.info.partition(" ")[0], title and title[1], token.content)


def rows(page):
    """For each row of the page's tables, the words in code type in each of its cells."""
    lines = (ROOT / "docs" / page).read_text("utf-8").splitlines()
    return [
        [re.findall("`(.+?)`", cell) for cell in line.split("|")[1:]] for line in lines if line[:2] == "| "
    ]
