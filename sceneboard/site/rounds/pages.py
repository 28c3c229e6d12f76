"""A round's own page and data files. The page is the home page's leaderboard, filled from the round."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from sceneboard.model.settings import SiteConfig
from sceneboard.site.assets import Assets
from sceneboard.site.content import Content, Page
from sceneboard.site.exports.offers import leaders_files, offers_context
from sceneboard.site.feeds import as_json, leaderboard_tracks
from sceneboard.site.home import home_page
from sceneboard.site.leaderboard_csv import leaderboard_csv
from sceneboard.site.rounds.addresses import round_address, round_folder
from sceneboard.site.win_rates import win_rates_address
from sceneboard.standings.board import PastRound
from sceneboard.standings.notes import date_text


class RoundAssets(Assets):
    """Adds to the site's assets, but gives addresses from a round's folder."""

    def __init__(self, site: Assets) -> None:
        super().__init__()
        self.files = site.files

    def add_named(self, folder: str, hashed_name: str, content: bytes | Path) -> str:
        return "../../" + super().add_named(folder, hashed_name, content)


def round_content(content: Content, past: PastRound) -> Content:
    """The site's content, with the round's standings, dates and tracks in the place of today's."""
    return replace(
        content,
        config=_settings(content.config, past),
        standings=past.standings,
        prose=[],
        sections=["leaderboard"],
        explanations={},
    )


def round_page(content: Content, past: PastRound, assets: RoundAssets) -> Page:
    """`content` is the round's."""
    context = home_page(content, assets).context | {"round_date": date_text(past.date)}
    return Page(round_address(past), "rounds/page.html", context)


def round_addresses(content: Content, assets: RoundAssets) -> dict[str, Any]:
    """Replaces the addresses that every page is given, so that each leads to the round's own figures."""
    offers, cards = offers_context(content, assets), leaders_files(content)
    return {
        "data_folder": "",
        "model_address": lambda model: None,
        "win_rates_address": lambda board: win_rates_address(board, assets),
        "latex_address": offers["latex_address"],
        "leaders_address": lambda board: assets.add("cards", cards[offers["leaders_address"](board)], ".svg"),
    }


def round_data(past: PastRound) -> dict[str, bytes]:
    """As under data/, with the round's date, and each track's rules, scorer and prices."""
    tracks = leaderboard_tracks(past.standings)
    about = {"id": past.id, "name": past.label, "date": past.date, "tracks": past.terms}
    return {
        f"{round_folder(past)}leaderboard.json": as_json({"round": about, "tracks": tracks}),
        f"{round_folder(past)}leaderboard.csv": leaderboard_csv(tracks),
    }


def _settings(config: SiteConfig, past: PastRound) -> SiteConfig:
    boards = past.standings.boards
    return config.model_copy(
        update={
            "date": max((board.date for board in boards if board.date), default=None),
            "tracks": {board.id: board.config for board in boards},
            "sample": config.sample or past.is_sample,
        }
    )
