"""Everything that the pages are made from. Addresses are relative to the top of the site."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from sceneboard.model.explanation import Explanation
from sceneboard.model.settings import SiteConfig
from sceneboard.model.trial import TrialId
from sceneboard.site.media import Media, Published
from sceneboard.standings.board import Standings


@dataclass(frozen=True)
class ProseSection:
    id: str
    title: str
    """From the file's opening heading, which is not repeated in the HTML."""
    html: Markup
    """From content/<id>.md; may be empty."""
    html_by_track: dict[str, Markup]
    """From content/<id>.<track>.md."""
    picture: Published | None = None
    """The first that it shows, for link previews."""

    @property
    def anchor(self) -> str:
        """Its id in the page, where the frame has already taken two."""
        return "about-" * (self.id in ("main", "tooltip")) + self.id.replace(" ", "-")

    @property
    def has_figures(self) -> bool:
        return any("<figure" in html for html in (self.html, *self.html_by_track.values()))


@dataclass(frozen=True)
class Content:
    config: SiteConfig
    standings: Standings
    media: Media
    prose: list[ProseSection]
    sections: list[str]
    """The home page's order: 'leaderboard', 'task', 'featured', 'citation' and prose ids."""
    explanations: dict[TrialId, Explanation]
    """Why the embedded scorer gave each public trial its score, cut down to what may be published."""


@dataclass(frozen=True)
class Page:
    path: str
    """Such as 'gallery/index.html'."""
    template: str
    context: dict[str, Any]
