import re
from itertools import pairwise
from urllib.parse import urlsplit

import pytest

from tests.manual.reading import DOCS, PAGES, spans, tokens


def links(page):
    """The file and the anchor of each link or picture that stays within the project."""
    addresses = (span.attrs.get("href") or span.attrs.get("src") for span in spans(page))
    for address in map(urlsplit, filter(None, addresses)):
        if not address.scheme:
            yield (page.parent / address.path).resolve() if address.path else page.resolve(), address.fragment


def anchors(page):
    """As GitHub makes them."""
    headings = (text for start, text in pairwise(tokens(page)) if start.type == "heading_open")
    titles = ("".join(span.content for span in heading.children) for heading in headings)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = (DOCS / "README.md").resolve()
    assert {page.resolve() for page in DOCS.glob("*.md")} <= {index, *(file for file, _ in links(index))}


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _ in links(page)}
    assert {picture.resolve() for picture in DOCS.glob("*.webp")} <= shown
