"""numbers.tex: the figures that a paper's sentences quote, named as live figures are in prose."""

import re
from collections.abc import Iterator
from contextlib import suppress

from sceneboard.site.exports import MARK
from sceneboard.site.exports.latex_text import definitions, latex_figure, latex_text
from sceneboard.site.quotes import BadQuote, Quote, quote_figure
from sceneboard.standings.board import Board, Standings

_OF_A_ROW = ("name", "rank", "score", "interval", "gap", "cost")
_OF_A_TRACK = ("models", "cases", "date")
_RANKS = 10
_NOT_IN_A_KEY = re.compile(r"[\\{}%#^\x00-\x1f\x7f]|(?<= ) |\+(?=[0-9A-F]{2})")
_LOOKUP = r"""
%   \sbModel{TRACK}{MODEL}{VALUE}    name, rank, score, interval, gap, cost, or a column
%   \sbRank{TRACK}{1}{VALUE}         the same, of whoever has that rank
%   \sbBest{TRACK}{COLUMN}{VALUE}    name or score, of whoever is best in that column
%   \sbTrack{TRACK}{VALUE}           models, cases or date
% Each line below is one of these. Any other is an error, so a paper never quotes a figure that has gone.
\providecommand{\sbSet}[2]{\expandafter\gdef\csname sb/\detokenize{#1}\endcsname{#2}}
\providecommand{\sbGet}[1]{\ifcsname sb/\detokenize{#1}\endcsname\csname sb/\detokenize{#1}\endcsname\else
  \PackageError{sceneboard}{numbers.tex has no \detokenize{#1}}{Look for it in that file.}\fi}
\providecommand{\sbModel}[3]{\sbGet{Model{#1}{#2}{#3}}}
\providecommand{\sbRank}[3]{\sbGet{Rank{#1}{#2}{#3}}}
\providecommand{\sbBest}[3]{\sbGet{Best{#1}{#2}{#3}}}
\providecommand{\sbTrack}[2]{\sbGet{Track{#1}{#2}}}"""

Entry = tuple[str, tuple[str, ...], str]
"""The macro, its arguments after the track, and the text."""


def numbers_file(standings: Standings) -> str:
    r"""To \input in the preamble. It needs no package."""
    lines = []
    for board in standings.boards:
        for macro, arguments, text in _entries(board):
            key = macro + "".join(f"{{{_key(part)}}}" for part in (board.id, *arguments))
            latex = latex_text(text) if arguments[-1] == "name" else latex_figure(text)
            lines.append(rf"\sbSet{{{key}}}{{{latex}}}")
    opening = rf"% {MARK}. \input it in the preamble, then quote:{_LOOKUP}"
    return "\n".join([opening, *definitions("".join(lines)), *lines, ""])


def _entries(board: Board) -> Iterator[Entry]:
    columns = _column_keys(board)
    for figure, text in _quoted(board, _OF_A_TRACK):
        yield "Track", (figure,), text

    for row in board.rows:
        for figure, text in _quoted(board, _OF_A_ROW, model=row.model.id):
            yield "Model", (row.model.id, figure), text
        for key, column in columns.items():
            if column in row.figures:
                yield "Model", (row.model.id, key), row.figures[column].text

    for rank in map(str, range(1, min(len(board.rows), _RANKS) + 1)):
        for figure, text in _quoted(board, _OF_A_ROW, rank=rank):
            yield "Rank", (rank, figure), text

    for key, column in columns.items():
        if best := [row for row in board.rows if row.places.get(column) == 1]:
            yield "Best", (key, "name"), " and ".join(row.model.label for row in best)
            yield "Best", (key, "score"), best[0].figures[column].text


def _quoted(board: Board, figures: tuple[str, ...], **arguments: str) -> Iterator[tuple[str, str]]:
    """Each of those figures that exists, as prose on the page would quote it."""
    for figure in figures:
        with suppress(BadQuote):
            yield figure, quote_figure(Quote(figure, arguments), Standings([board], None), board.id)


def _column_keys(board: Board) -> dict[str, str]:
    """Column ids by key: 'psnr', 'indoor', or 'garden:psnr' on an overall track.

    A column keeps its whole id where that would be ambiguous, as for a metric called 'rank'.
    """
    columns = [own for own in board.table if own.kind != "score"]
    short = [
        f"{own.track}:{own.subject}" if own.track not in ("", own.subject) else own.subject for own in columns
    ]
    return {
        key if key and short.count(key) == 1 and key not in _OF_A_ROW else own.id: own.id
        for key, own in zip(short, columns, strict=True)
    }


def _key(text: str) -> str:
    """What TeX would not read back as it was typed is spelled in hex: '50%' is '50+25'."""
    return _NOT_IN_A_KEY.sub(lambda found: f"+{ord(found[0]):02X}", text)
