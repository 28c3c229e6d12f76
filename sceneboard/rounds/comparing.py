"""Tells whether the standings have changed since a round."""

from sceneboard.standings.board import Board, Standings


def same_figures(one: Standings, other: Standings) -> bool:
    """Whether they have the same tracks, with the same models, ranks and figures."""
    return {own.id: _figures(own) for own in one.boards} == {own.id: _figures(own) for own in other.boards}


def same_board(one: Board, other: Board) -> bool:
    """As `same_figures`, for one track."""
    return _figures(one) == _figures(other)


def _figures(board: Board) -> object:
    # By their texts, since the last binary digit of a mean differs from machine to machine.
    rows = {
        row.model.id: (row.rank, row.exact_text, {name: figure.text for name, figure in row.figures.items()})
        for row in board.rows
    }
    return board.case_count, rows
