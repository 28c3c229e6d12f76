"""Links into the case explorer, and addresses that work from outside the site."""

from urllib.parse import urlencode, urljoin

from sceneboard.standings.board import Column, Model, Standings


def explorer_address(track: str, **keys: str) -> str:
    """The explorer on a track. `keys`, such as `case` or `view`, are left out where empty."""
    return "cases.html?" + urlencode({"track": track} | {key: value for key, value in keys.items() if value})


def track_address(standings: Standings, column: Column, model: Model) -> str | None:
    """Where a figure leads if its column is another track's score, and that track has public cases."""
    for board in standings.boards:
        if board.results and column.kind == "track" and column.subject == board.id:
            return explorer_address(board.id, models=model.id)
    return None


def full_address(site_url: str, path: str) -> str:
    """Of a file of the site. Its `url` may name the home page, or its folder with or without a slash."""
    return urljoin(site_url if site_url.endswith(("/", ".html")) else site_url + "/", path)
