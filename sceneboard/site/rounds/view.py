"""The `rounds` that templates are given: the picker, each row's movement, and each track's history."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from sceneboard.rounds.comparing import same_board, same_figures
from sceneboard.site.home.addresses import full_address
from sceneboard.site.rounds.addresses import round_address
from sceneboard.site.rounds.history import Edition, History, history_of
from sceneboard.standings.board import Board, PastRound, Row, Standings
from sceneboard.standings.notes import date_text
from sceneboard.wording import counted

LATEST = "Latest"
# The text is drawn by the stylesheet, so that a copied or sorted rank stays a number.
_MOVE = Markup('<span class="move {}" role="img" aria-label="{}" data-text="{}"></span>')
_RATES = {
    "input": "Input",
    "cached_input": "Cached input",
    "cache_write": "Cache write",
    "cache_write_1h": "Cache write, 1 h",
    "output": "Output",
    "reasoning": "Reasoning",
}


@dataclass(frozen=True)
class RoundLink:
    label: str
    date_text: str
    address: str
    is_shown: bool


@dataclass(frozen=True)
class PriceTable:
    """The list prices behind one track's estimated costs."""

    id: str
    name: str
    """Both are the track's."""
    headings: list[str]
    """Of the rates that some price has."""
    rows: list[tuple[str, list[str], str]]
    """Whose price it is, its rates and its date."""


class RoundsView:
    """For today's page, or for that of the round `shown`, which tells nothing of what came after it."""

    def __init__(self, today: Standings, shown: PastRound | None = None) -> None:
        self.shown, self._today = shown, today
        rounds = today.rounds
        if shown:
            self._before = rounds[: [past.id for past in rounds].index(shown.id)]
            self._own: PastRound | None = shown
        else:
            # Straight after a freeze, today's standings are the last round, and move against the one before.
            self._own = rounds[-1] if same_figures(rounds[-1].standings, today) else None
            self._before = rounds[:-1] if self._own else rounds
        self._ranks = {
            board.id: (past, board, {row.model.id: row.rank for row in board.rows})
            for past in self._before
            for board in past.standings.boards
            if board.rows
        }

    @property
    def links(self) -> list[RoundLink]:
        """The picker's entries, the newest first."""
        dates = [board.date for board in self._today.boards if board.date]
        latest = RoundLink(LATEST, date_text(max(dates)) if dates else "", "index.html", not self.shown)
        return [latest] + [
            RoundLink(past.label, date_text(past.date), round_address(past), past is self.shown)
            for past in reversed(self._today.rounds)
        ]

    @property
    def is_outdated(self) -> bool:
        """Whether the round that is shown differs from today's standings."""
        return bool(self.shown and not same_figures(self.shown.standings, self._today))

    @property
    def price_tables(self) -> list[PriceTable]:
        """For each track of the round that is shown, if it has prices."""
        if not self.shown:
            return []
        boards, terms = self.shown.standings.boards, self.shown.terms
        return [_price_table(board, prices) for board in boards if (prices := terms[board.id]["prices"])]

    def full_address(self, site_url: str | None) -> str:
        """Of the round that is shown; '' unless the site knows its own."""
        return full_address(site_url, round_address(self.shown)) if site_url and self.shown else ""

    def moved_since(self, board: Board) -> str:
        """The label of the last round that has the track, if any of the board's rows has moved since."""
        has_moved = any(self.movement(board, row) for row in board.rows)
        return self._ranks[board.id][0].label if has_moved else ""

    def movement(self, board: Board, row: Row) -> Markup:
        """How many places the row has gained or lost. Empty if it has held its rank."""
        if board.id not in self._ranks:
            return Markup()
        ranks = self._ranks[board.id][2]
        if row.model.id not in ranks:
            return _MOVE.format("new", "newly ranked", "new")
        gain = ranks[row.model.id] - row.rank
        way = "up" if gain > 0 else "down"
        return _MOVE.format(way, f"{way} {counted(abs(gain), 'place')}", abs(gain)) if gain else Markup()

    def history(self, board: Board) -> History | None:
        """The track's leader in each round so far. None until the track has changed."""
        editions = [
            Edition(past.label, own.date or past.date, round_address(past), own)
            for past in self._before
            for own in past.standings.boards
            if own.id == board.id and own.rows
        ]
        if not board.rows or all(same_board(edition.board, board) for edition in editions):
            return None
        return history_of([*editions, self._edition_shown(board)])

    def _edition_shown(self, board: Board) -> Edition:
        own = self._own
        date = board.date or (own.date if own else None)
        address = round_address(own) if own and not self.shown else ""
        return Edition(own.label if own else LATEST, date, address, board)


def _price_table(board: Board, prices: dict[str, dict[str, Any]]) -> PriceTable:
    """A price that is not named for a model of the board, such as one that several share, keeps its name."""
    labels = {row.model.id: row.model.label for row in board.rows}
    rates = [rate for rate in _RATES if any(price[rate] is not None for price in prices.values())]
    rows = [
        (
            labels.get(name, name),
            ["–" if price[rate] is None else f"{price[rate]:.12g}" for rate in rates],
            price["date"] or "–",
        )
        for name, price in prices.items()
    ]
    rows.sort(key=lambda row: row[0].casefold())
    return PriceTable(board.id, board.name, [_RATES[rate] for rate in rates], rows)
