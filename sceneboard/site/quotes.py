"""Live figures in prose, such as {{ score model=heron }}."""

import shlex
from collections.abc import Callable, Iterable
from typing import NamedTuple

from sceneboard.model.metric import SCORE_ID
from sceneboard.model.spelling import suggestion
from sceneboard.model.trial import plain_id
from sceneboard.standings.board import Board, Row, Standings
from sceneboard.standings.notes import date_text
from sceneboard.wording import name_some

_OF_ROW: dict[str, Callable[[Row, Board], str | None]] = {
    "name": lambda row, board: row.model.label,
    "rank": lambda row, board: str(row.rank),
    "score": lambda row, board: row.score.text,
    "interval": lambda row, board: row.interval.text if row.interval else None,
    "gap": lambda row, board: row.gap.figure.text if row.gap else None,
    "cost": lambda row, board: row.cost.figures[board.config.cost].text if row.cost.figures else None,
}
_OTHERS = ("models", "cases", "date")
_ARGUMENTS = ("track", "model", "rank", "part", "metric", "round")


class BadQuote(Exception):
    def __init__(self, message: str, fix: str) -> None:
        self.message, self.fix = message, fix


class EmptyBoard(BadQuote):
    """Nobody ranks on the track, which is a fault of its results and not of the sentence."""


class Quote(NamedTuple):
    name: str
    arguments: dict[str, str]

    @property
    def changes_with_results(self) -> bool:
        return not (self.name == "name" and "model" in self.arguments)


def read_quote(source: str) -> Quote:
    """Reads what stands between the braces."""
    try:
        name, *words = shlex.split(plain_id(source).replace("\xa0", " "))
        arguments = dict(word.split("=", 1) for word in words)
    except ValueError as error:
        fix = 'write it like {{ score model="my model" }}, or put a backslash before the braces.'
        raise BadQuote("this live number cannot be read.", fix) from error
    _require("figure", name, [*_OF_ROW, *_OTHERS])
    for argument in arguments:
        _require("argument", argument, _ARGUMENTS)
    if "model" in arguments and "rank" in arguments:
        raise BadQuote("`model` and `rank` each choose a model, and may disagree.", "remove one of them.")
    if "part" in arguments and name != "score":
        raise BadQuote(f"a sub-score has no {name} of its own.", "remove `part`, or quote its score.")
    if "metric" in arguments and (name not in ("score", "rank", "name") or "part" in arguments):
        raise BadQuote("`metric` goes only with score, rank or name.", "remove it, or quote one of those.")
    return Quote(name, arguments)


def quote_figure(quote: Quote, standings: Standings, default_track: str) -> str:
    """The figure's text, as the board shows it."""
    name, arguments = quote
    if not standings.boards:
        raise BadQuote("there are no results to quote.", "add the results table, or write the number out.")
    boards = {board.id: board for board in standings.boards}
    board = boards[
        _require("track", arguments.get("track") or default_track or standings.boards[0].id, boards)
    ]
    if name == "date":
        if board.date is None:
            raise BadQuote("the snapshot has no date.", "add `date` to site.yaml.")
        return date_text(board.date)
    if name in _OTHERS:
        return f"{len(board.rows) if name == 'models' else board.case_count:,}"

    column = _chosen_column(board, arguments)
    rows = _chosen_rows(board, arguments, column if "metric" in arguments else SCORE_ID)
    if column == SCORE_ID or name == "name":
        texts = [_OF_ROW[name](row, board) for row in rows]
    elif name == "rank":
        texts = [str(row.places[column]) if column in row.places else None for row in rows]
    else:
        texts = [row.figures[column].text if column in row.figures else None for row in rows]
    if None in texts:
        raise BadQuote(f"'{rows[texts.index(None)].model.id}' has no such {name}.", "reword the sentence.")
    # Tied models are all named, in one order, so that no sentence crowns one of them.
    return " and ".join(map(str, dict.fromkeys(texts)))


def _chosen_column(board: Board, arguments: dict[str, str]) -> str:
    """A `part` or a `metric` is the end of an id: `easy`, `difficulty:easy`, `psnr`, `garden:psnr`."""
    kind = next((kind for kind in ("part", "metric") if kind in arguments), "")
    if not kind:
        return SCORE_ID
    name, columns = arguments[kind], board.metric_columns if kind == "metric" else board.table
    if kind == "metric":
        spellings = {":".join(filter(None, (own.track, own.subject))): own.id for own in columns}
    else:
        spellings = {own.id: own.id for own in columns}
    matches = [spelling for spelling in spellings if f":{spelling}".endswith(f":{name}")]
    if not matches:
        _require(kind, name, dict.fromkeys(column.subject for column in columns if column.kind != "score"))
    if len(matches) > 1:
        what = "metrics" if kind == "metric" else "sub-scores"
        raise BadQuote(f"several {what} are called '{name}'.", f"use one of {name_some(matches, 10)}.")
    return spellings[matches[0]]


def _chosen_rows(board: Board, arguments: dict[str, str], ranked_by: str) -> list[Row]:
    """The model that is named, or those at a `rank` in the column `ranked_by`."""
    reasons = {out.model.id: out.reason for out in board.excluded}
    unranked = name_some((f"{model} ({reason})" for model, reason in reasons.items()), 3)
    if not board.rows:
        message = f"no model ranks on track '{board.id}', so its numbers cannot be quoted: {unranked}."
        raise EmptyBoard(message, "complete the track's results, and check its case ids for a slip.")
    if (model := arguments.get("model", "")) in reasons:
        message = f"'{model}' is not ranked on track '{board.id}': {reasons[model]}."
        raise BadQuote(message, "complete or correct its results, or reword the sentence.")
    if "model" in arguments:
        rows = {row.model.id: row for row in board.rows}
        return [rows[_require("ranked model", arguments["model"], rows)]]
    place = arguments.get("rank", "")
    places = sorted(row.places[ranked_by] for row in board.rows if ranked_by in row.places)
    if not place.isdecimal() or not 1 <= int(place) <= len(places):
        message = "this names no ranked model." + (f" Not ranked: {unranked}." if unranked else "")
        raise BadQuote(message, f"add model=ID, or a rank from 1 to {len(places)}.")
    return [row for row in board.rows if row.places.get(ranked_by) == places[int(place) - 1]]


def _require(kind: str, name: str, known: Iterable[str]) -> str:
    names = list(known)
    if name not in names:
        raise BadQuote(
            f"there is no {kind} '{name}'.", f"{suggestion(name, names)}use one of {name_some(names, 10)}."
        )
    return name
