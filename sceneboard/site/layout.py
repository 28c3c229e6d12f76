"""What layout.html needs, and what the templates of every page may use."""

from collections.abc import Sequence
from typing import Any

from sceneboard.bundle import bundle_entry
from sceneboard.site.assets import Assets
from sceneboard.site.colours import accent_pair
from sceneboard.site.content import Content, ProseSection
from sceneboard.site.home.header import preview_image
from sceneboard.site.model_address import MODELS_PAGE, model_address
from sceneboard.site.prose_files import TEASER
from sceneboard.site.providers import model_looks
from sceneboard.site.win_rates import win_rates_address
from sceneboard.standings.notes import date_text

_PAGE_NAMES = {
    "index.html": "Overview",
    MODELS_PAGE: "Models",
    "cases.html": "Cases",
    "gallery/index.html": "Gallery",
}
_FIRST_SCREEN_FONTS = ("inter-", "source-serif-4-latin-400-normal", "source-serif-4-latin-600-normal")
_MOST_CONTENTS_LETTERS = 80


def layout_context(content: Content, assets: Assets, page_paths: Sequence[str]) -> dict[str, Any]:
    config = content.config
    stylesheet = assets.bundled("site.css")[0]
    folder = stylesheet.rpartition("/")[0]
    fonts = [name for name in bundle_entry("site.css").files if name.startswith(_FIRST_SCREEN_FONTS)]
    looks = model_looks(content.standings)
    teaser = next((each for each in content.prose if each.id == TEASER and TEASER in content.sections), None)
    dates = [date for date in (config.date, *(track.date for track in config.tracks.values())) if date]
    return {
        "stylesheet": stylesheet,
        "fonts": [f"{folder}/{name}" for name in fonts],
        "navigation": {path: name for path, name in _PAGE_NAMES.items() if path in page_paths},
        "accent": accent_pair(config.accent) if config.accent else None,
        "is_paper_page": not content.standings.boards,
        "contents": _contents(content),
        "teaser": teaser,
        "teaser_image": preview_image(config, teaser.picture if teaser else None),
        "has_figures": any(section.has_figures for section in content.prose),
        "logo_url": content.media.logo_url,
        "short_title": config.title.partition(": ")[0],
        "date_text": date_text(max(dates)) if dates else "",
        "looks": looks,
        "model_address": model_address,
        "win_rates_address": lambda board: win_rates_address(board, assets),
        "hues": {
            colour: f"c{at}" for at, colour in enumerate(sorted({look.colour for look in looks.values()}))
        },
        "marks": {look.mark: look.shapes for look in looks.values()},
    }


def _contents(content: Content) -> list[ProseSection]:
    """The sections that a paper page's masthead leads to, if there are enough of them and they fit."""
    titled = {section.id: section for section in content.prose if section.title}
    sections = [titled[name] for name in content.sections if name in titled]
    fits = sum(len(section.title) + 4 for section in sections) <= _MOST_CONTENTS_LETTERS
    return sections if fits and len(sections) > 2 and not content.standings.boards else []
