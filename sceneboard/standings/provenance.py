"""Marks the rows that other teams submitted, and says under the board what each mark means."""

from collections.abc import Mapping
from dataclasses import replace

from sceneboard.model.submission_settings import Provenance
from sceneboard.standings.board import Board, Row

_MEANINGS = {
    Provenance.SELF_REPORTED: "its team gave the numbers, and nobody has reproduced them",
    Provenance.SCORED_HERE: "this site scored its team's answers or outputs; costs and times are the team's",
    Provenance.VERIFIED: "the maintainers have reproduced it",
}


def with_provenance(board: Board, submitted: Mapping[tuple[str, str], Provenance]) -> Board:
    """`submitted` is keyed by track and model. An overall row is as trusted as its least trusted part."""
    tracks = list(board.config.combine) or [board.id]

    def marked(row: Row) -> Row:
        own = {submitted.get((track, row.model.id)) for track in tracks}
        return replace(row, provenance=next((mark for mark in Provenance if mark in own), ""))

    rows = list(map(marked, board.rows))
    shown = {row.provenance for row in rows}
    notes = [f"A submission marked “{mark}”: {_MEANINGS[mark]}." for mark in Provenance if mark in shown]
    return replace(board, rows=rows, notes=[*board.notes, *notes])
