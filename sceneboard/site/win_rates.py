"""The files behind a board's matrix of win rates. The page fetches them only when it needs them."""

import math
from base64 import b64encode
from typing import TypedDict

import numpy as np

from sceneboard.site.assets import Assets
from sceneboard.standings.board import Board


class Opponent(TypedDict):
    id: str
    label: str
    rank: int | None


class WinRates(TypedDict):
    models: list[Opponent]
    percent: str
    """Models by models, a byte for each, in base 64. A byte over 100 means that the two never met."""
    records: list[str]
    """The address of a `PairRecords` for each `blockSize` models."""
    blockSize: int
    """How many rows and columns the page shows at once."""


class PairRecords(TypedDict):
    """Each is some models by all models."""

    wins: list[list[int]]
    ties: list[list[int]]
    losses: list[list[int]]


BROWSER_TYPES = (WinRates, PairRecords)

MOST_IN_VIEW = 20
_FOLDER = "win-rates"


def win_rates_address(board: Board, assets: Assets) -> str:
    """Add the board's files to `assets`. Returns the address of its `WinRates`, or '' if it has no votes."""
    matchups = board.matchups
    if matchups is None:
        return ""
    count, ranks = len(matchups.models), {row.model.id: row.rank for row in board.rows}
    # Even blocks, so that 21 models do not leave one by itself.
    size = math.ceil(count / math.ceil(count / MOST_IN_VIEW))

    def records(rows: slice) -> PairRecords:
        wins, ties, losses = (each[rows].tolist() for each in (matchups.wins, matchups.ties, matchups.wins.T))
        return {"wins": wins, "ties": ties, "losses": losses}

    rates: WinRates = {
        "models": [{"id": own.id, "label": own.label, "rank": ranks.get(own.id)} for own in matchups.models],
        "percent": b64encode(matchups.percent.astype(np.uint8).tobytes()).decode(),
        "records": [assets.add_json(_FOLDER, records(slice(at, at + size))) for at in range(0, count, size)],
        "blockSize": size,
    }
    return assets.add_json(_FOLDER, rates)
