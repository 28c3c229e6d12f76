"""What would tell who made a site, gathered from its settings, and a search for it in text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sceneboard.model.settings import SiteConfig
from sceneboard.site.review.clues import Clue, link_clues, name_clues, place_clues, stated_clues, surname
from sceneboard.site.review.hints import short_names
from sceneboard.site.review.readings import Reading, folded, text_readings, without_tex

SURE_LETTERS = 6
"""A shorter clue would be found by chance in any large binary file."""
_CONTEXT = 30
_ADDRESS = re.compile(r"""https?://[^\s{}<>"]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+""")
_BIBTEX_AUTHORS = re.compile(r"""\bauthor\s*=\s*(.*?)\s*(?:,\s*\w+\s*=|$)""", re.DOTALL | re.IGNORECASE)
_BIBTEX_ID = re.compile(r"\b\d{4}\.\d{4,5}\b|\b10\.\d{4,9}/[^\s{}\",]+")
"""On arXiv, or a DOI."""


class Sighting(NamedTuple):
    clue: Clue
    context: str
    """The words around it, folded."""


@dataclass(frozen=True)
class Identity:
    clues: list[Clue]
    hints: list[str]
    """Surnames and the short names of affiliations, which get only a note."""
    allowed: list[str]
    """Folded phrases that are passed over."""

    def find(self, readings: Iterable[Reading]) -> list[Sighting]:
        """The first sighting of each name or link."""
        seen: dict[str, Sighting] = {}
        for text, is_noisy in readings:
            for phrase in self.allowed:
                if phrase in text:
                    text = re.sub(rf"(?<![a-z]){re.escape(phrase)}(?![a-z])", "<>", text)
            for clue in self.clues:
                if clue.source in seen or (is_noisy and clue.size < SURE_LETTERS) or clue.anchor not in text:
                    continue
                if found := clue.pattern.search(text):
                    around = text[max(found.start() - _CONTEXT, 0) : found.end() + _CONTEXT]
                    seen[clue.source] = Sighting(clue, around)
        return list(seen.values())

    def is_in(self, text: str) -> bool:
        return bool(self.find(text_readings(text)))


def identity_of(config: SiteConfig) -> Identity:
    """The authors, their affiliations and links, the site's address, and whatever `review.hide` adds."""
    authors = config.authors
    names = [*(author.name for author in authors), *_bibtex_authors(config.bibtex)]
    links = [config.url, config.submissions.repository, *config.links.values()]
    links += [author.url for author in authors]
    links += _ADDRESS.findall(" ".join([config.bibtex, *(f"{each.name} {each.note}" for each in authors)]))
    clues = [
        *(clue for name in names for clue in name_clues(name)),
        *(clue for author in authors for place in author.affiliations for clue in place_clues(place)),
        *(clue for link in filter(None, links) for clue in link_clues(link, config.title)),
        *(
            clue
            for text in (*_BIBTEX_ID.findall(config.bibtex), *config.review.hide)
            for clue in stated_clues(text, config.title)
        ),
    ]
    allowed = [folded(phrase) for phrase in config.review.allow if phrase.strip()]
    hints = [name for name in map(surname, names) if name.istitle()]
    hints += [name for author in authors for place in author.affiliations for name in short_names(place)]
    return Identity(clues, list(dict.fromkeys(hints)), sorted(allowed, key=len, reverse=True))


def _bibtex_authors(bibtex: str) -> list[str]:
    fields = _BIBTEX_AUTHORS.findall(bibtex)
    names = (name for field in fields for name in re.split(r"\s+and\s+", without_tex(field)))
    return [name for name in (name.strip('", \n') for name in names) if name != "others"]
