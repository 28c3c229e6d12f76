"""Renders every page that has something to show."""

from types import SimpleNamespace
from typing import Any

from sceneboard.site.assets import Assets
from sceneboard.site.content import Content
from sceneboard.site.explorer import explorer_page
from sceneboard.site.exports.offers import leaders_files, offers_context
from sceneboard.site.gallery import gallery_page
from sceneboard.site.home import home_page
from sceneboard.site.layout import layout_context
from sceneboard.site.models import models_page
from sceneboard.site.rounds.pages import RoundAssets, round_addresses, round_content, round_data, round_page
from sceneboard.site.rounds.view import RoundsView
from sceneboard.site.shared.track import tracks_with_cases
from sceneboard.site.templates import Templates


def page_files(content: Content, assets: Assets, templates: Templates) -> dict[str, bytes]:
    """Each page's bytes, and those of each round's data files, by their paths in the site."""
    tracks = tracks_with_cases(content, assets)
    made = (
        home_page(content, assets),
        models_page(content, assets),
        explorer_page(content, tracks, assets),
        gallery_page(content, tracks),
    )
    pages = [page for page in made if page]
    paths, today = [page.path for page in pages], content.standings
    shared = _shared(content, assets, paths)
    shared |= {"rounds": RoundsView(today) if today.rounds else None, "data_folder": "data/"}
    files = {page.path: templates.render(page, shared) for page in pages} | leaders_files(content)

    from_a_round = RoundAssets(assets)
    for past in today.rounds:
        then = round_content(content, past)
        page = round_page(then, past, from_a_round)
        shared = _shared(then, assets, paths) | round_addresses(then, from_a_round)
        shared["rounds"] = RoundsView(today, past)
        files |= {page.path: templates.render(page, shared), **round_data(past)}
    return files


def _shared(content: Content, assets: Assets, paths: list[str]) -> dict[str, Any]:
    return {
        "site": content.config,
        # Only addresses: an overriding template must not get hold of paths on this disk.
        "assets": SimpleNamespace(bundled=assets.bundled),
        **offers_context(content, assets),
        **layout_context(content, assets, paths),
    }
