"""Checks that each link within the site is relative and names a file that the site has."""

import html
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from html.parser import HTMLParser
from urllib.parse import unquote

from sceneboard.problems import CheckFailed, Problem
from sceneboard.wording import counted

LINK_ATTRIBUTES = ("href", "src", "poster", "srcset")
MOST_REPORTED = 20

# One pattern each, because a search for a literal start is many times faster than one for alternatives.
_ATTRIBUTE = {
    name: re.compile(rf"""{name}(?<=\s{name})\s*=\s*("[^"]*"|'[^']*'|[^\s"'>]+)""")
    for name in (*LINK_ATTRIBUTES, "id")
}
_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")


def check_links(pages: Mapping[str, str], paths: Collection[str]) -> list[str]:
    """Raise CheckFailed for links that lead to no file. Returns a note for each that misses its anchor."""
    broken: list[Problem] = []
    notes: list[str] = []
    anchors: dict[str, set[str]] = {}
    for page, text in pages.items():
        faults: dict[str, tuple[str, str] | None] = {}
        for link in _likely_links(text):
            target, anchor = _resolve(page, link)
            if target not in paths:
                faults[link] = _why_broken(link, target, paths)
            elif target in pages and anchor not in ("", "top") and "=" not in anchor:
                if target not in anchors:
                    anchors[target] = _values("id", pages[target])
                if anchor not in anchors[target]:
                    faults[link] = None
        if not faults:
            continue
        # The quick search also finds look-alikes in scripts and prose, so a real parser has the last word.
        for link in sorted(faults.keys() & _parsed_links(text)):
            if fault := faults[link]:
                broken.append(Problem(page, f"the link {link!r}", *fault))
            else:
                notes.append(f"{page} links to {link!r}, but nothing on that page has this id.")
    if broken:
        total = f"{counted(len(broken), 'broken link')}; the site was not written."
        raise CheckFailed("\n".join([*map(str, broken[:MOST_REPORTED]), total]))
    return notes


def _resolve(page: str, link: str) -> tuple[str, str]:
    address, _, anchor = link.partition("#")
    file = unquote(address.partition("?")[0])
    if not file:
        return page, unquote(anchor)
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), file))
    return target + "/" * file.endswith("/"), unquote(anchor)


def _why_broken(link: str, target: str, paths: Collection[str]) -> tuple[str, str]:
    if link.startswith("/"):
        return "a link that starts with / breaks under a sub-path.", "make it relative to the page."
    index = posixpath.normpath(f"{target}/index.html")
    if index in paths:
        return "this names a folder, which a Space does not serve.", f"link to {index}."
    fix = "correct it in the snapshot's content/ or templates/. A link to another site starts with https://."
    return f"the site has no file {target}.", fix


def _values(name: str, text: str) -> set[str]:
    return {html.unescape(value.strip("\"'")) for value in set(_ATTRIBUTE[name].findall(text))}


def _likely_links(text: str) -> set[str]:
    return set(_internal((name, value) for name in LINK_ATTRIBUTES for value in _values(name, text)))


def _internal(attributes: Iterable[tuple[str, str | None]]) -> Iterator[str]:
    for name, value in attributes:
        if value and name in LINK_ATTRIBUTES:
            # In a srcset, an address runs to the next space, and its descriptor to the next comma.
            links = re.findall(r"[\s,]*(\S*[^\s,])(?:\s[^,]*)?", value) if name == "srcset" else [value]
            yield from (link.strip() for link in links if not _ELSEWHERE.match(link.strip()))


def _parsed_links(text: str) -> set[str]:
    links: set[str] = set()

    class Collector(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            links.update(_internal(attrs))

    Collector().feed(text)
    return links
