"""Addresses on an anonymous site's pages that site.yaml does not list, but may be the authors'."""

import html
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from sceneboard.output.paths import is_page
from sceneboard.problems import Problems
from sceneboard.site.review.readings import folded
from sceneboard.wording import name_some

MOST_NAMED = 20
_LINK = re.compile(r"""https?://(?!www\.w3\.org/)(?=[\w[])[^\s"'<>\\]*[^\s"'<>\\.,;:)]""")
_AT = r"(?:@| ?[\[({]at[\])}] ?)"
_DOT = r"(?:\.| ?[\[({]dot[\])}] ?)"
_MAILBOX = r"(?:(?<![\w.+-])[\w.+-]{1,64}|\{[\w.+,| -]{1,300}\})"
"""One, or several in braces as papers have them."""
_EMAIL = re.compile(
    rf"{_MAILBOX}{_AT}[a-z][\w-]{{0,62}}(?:{_DOT}[\w-]{{1,63}}){{0,5}}{_DOT}[a-z]{{2,24}}\b", re.IGNORECASE
)


def check_outside_links(
    files: Mapping[str, bytes | Path], allowed: Collection[str], folder: Path, problems: Problems
) -> None:
    """An email address is a fault, and a link gets a note. Those that start as one of `allowed` may stay."""
    pages = (content for path, content in files.items() if is_page(path))
    text = " ".join(
        html.unescape((page if isinstance(page, bytes) else page.read_bytes()).decode()) for page in pages
    )

    def unlisted(pattern: re.Pattern[str]) -> list[str]:
        return [
            found
            for found in dict.fromkeys(pattern.findall(text))
            if not folded(found).startswith(tuple(allowed))
        ]

    if emails := unlisted(_EMAIL):
        fix = "take it out, or list it under `review.allow` in site.yaml. No anonymous site was written."
        problems.add(folder, "", f"the pages would show an email address: {name_some(emails)}.", fix)
    if links := unlisted(_LINK):
        problems.note(
            f"The anonymous site keeps these links: {name_some(links, MOST_NAMED)}. "
            "See that none leads to you, then list them under `review.allow`."
        )
