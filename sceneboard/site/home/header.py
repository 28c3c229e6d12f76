"""Who made the benchmark, and how search engines and link previews should describe it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sceneboard.model.settings import Author, SiteConfig
from sceneboard.site.home.addresses import full_address
from sceneboard.site.media import Published

_NOTE_SIGNS = "*†‡§¶"
_ARXIV = re.compile(r"https?://arxiv\.org/(?:abs|pdf)/(\d{4}\.\d{4,5}(?:v\d+)?)")


@dataclass(frozen=True)
class Byline:
    authors: list[tuple[Author, str]]
    """Each with the signs to raise after the name."""
    affiliations: dict[str, str]
    """Each with its sign, which is empty where all authors share the one affiliation."""
    notes: dict[str, str]


def byline(authors: Sequence[Author]) -> Byline:
    """Number the affiliations and mark the notes. An affiliation that all share gets no number."""
    places = dict.fromkeys(place for author in authors for place in author.affiliations)
    shared = len(places) == 1 and all(author.affiliations for author in authors)
    affiliations = {place: "" if shared else str(number) for number, place in enumerate(places, 1)}
    texts = dict.fromkeys(author.note for author in authors if author.note)
    count = len(_NOTE_SIGNS)
    notes = {text: _NOTE_SIGNS[at % count] * (1 + at // count) for at, text in enumerate(texts)}
    signed = [
        (author, ",".join(affiliations[place] for place in author.affiliations) + notes.get(author.note, ""))
        for author in authors
    ]
    return Byline(signed, affiliations, notes)


def link_buttons(config: SiteConfig) -> list[tuple[str, str]]:
    """`paper` becomes 'Paper', and 'arXiv' stays as it was typed."""
    return [(label.capitalize() if label.islower() else label, url) for label, url in config.links.items()]


def paper_tags(config: SiteConfig) -> list[tuple[str, str]]:
    """The citation_* tags that reference managers read. A page with no authors is not a paper's."""
    if not config.authors:
        return []
    tags = [("title", config.title)]
    for author in config.authors:
        tags += [("author", author.name), *(("author_institution", place) for place in author.affiliations)]
    if config.date:
        tags.append(("publication_date", config.date.isoformat().replace("-", "/")))
    if config.venue:
        tags.append(("conference_title", config.venue))
    urls = config.links.values()
    if arxiv := next(filter(None, map(_ARXIV.match, urls)), None):
        tags += [("arxiv_id", arxiv[1]), ("pdf_url", f"https://arxiv.org/pdf/{arxiv[1]}")]
    elif pdf := next((url for url in urls if url.lower().endswith(".pdf")), None):
        tags.append(("pdf_url", pdf))
    return [(f"citation_{name}", value) for name, value in tags]


def preview_image(config: SiteConfig, poster: Published | None) -> str | None:
    """Link previews take only a full address."""
    return full_address(config.url, poster.url) if config.url and poster else None
