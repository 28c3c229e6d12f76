"""Reads the manual's pages, and follows their examples."""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def spans(page):
    """The links, pictures, code and plain text within a page's paragraphs, headings and cells."""
    return [span for token in tokens(page) for span in token.children or ()]


def code_blocks(page):
    """Each block's language and text, and the paragraph that leads to it."""
    paragraph = ""
    for token in tokens(page):
        if token.type == "inline":
            paragraph = token.content
        elif token.type == "fence":
            yield token.info, token.content, paragraph
            paragraph = ""


def as_pattern(shown):
    """A line of dots stands for any lines, and dots within a line for part of it."""
    lines = shown.splitlines(keepends=True)
    return "".join(
        "(?:.*\n)*" if line == "...\n" else ".+".join(map(re.escape, line.split("..."))) for line in lines
    )


def follow(page, folder, shell):
    """Saves each block that the page says to save, and types each `console` block into `shell`."""
    for language, text, paragraph in code_blocks(page):
        if language == "console":
            for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, _, shown = step.partition("\n")
                printed = shell(command)
                assert re.fullmatch(as_pattern(shown), printed), f"$ {command}\n{printed}"
        elif saved := re.search(r"[Ss]ave\s+this\s+as\s+`(.+?)`", paragraph):
            (folder / saved[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / saved[1]).write_text(text, encoding="utf-8")
