"""Where a round is on a site. Papers cite these addresses, so they never change."""

from sceneboard.standings.board import PastRound


def round_folder(past: PastRound) -> str:
    return f"rounds/{past.id}/"


def round_address(past: PastRound) -> str:
    """With the file's name, since a Space does not serve a folder."""
    return f"{round_folder(past)}index.html"
