"""Reads a board's figures by model."""


def scores(board):
    return {row.model.id: row.score.value for row in board.rows}


def reasons(board):
    return {out.model.id: out.reason for out in board.excluded}


def parts(board):
    return {row.model.id: {name: part.value for name, part in row.parts.items()} for row in board.rows}
