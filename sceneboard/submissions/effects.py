"""The last guard: ranks with and without submissions, and refuses any that changes another entry."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sceneboard.model.metric import SCORE_ID
from sceneboard.model.submission_settings import Provenance
from sceneboard.problems import Problem, Problems
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Board, Row, Standings
from sceneboard.standings.compute import compute_standings
from sceneboard.standings.privacy.earlier import EarlierTrack
from sceneboard.submissions.submission import Submission, joined

_FIX = (
    "give it the same kind of results as the other entries: the same tracks, columns, runs and scale. "
    "If it has them, ask the maintainers."
)


def public_part(snapshot: Snapshot) -> Snapshot:
    """The snapshot as if it had no private case. Whatever is worked out from it may be told to anyone."""
    private = snapshot.private_cases
    if not private:
        return snapshot
    trials, variants = (rows[~rows["case"].isin(private)] for rows in (snapshot.trials, snapshot.variants))
    kept = {*trials["track"].unique()} | (
        {*snapshot.totals["track"].unique()} - {*snapshot.trials["track"].unique()}
    )
    kept -= set(snapshot.votes.tracks if snapshot.votes else ())
    tracks = {
        name: track.model_copy(update={"cases": [c for c in track.cases or () if c not in private] or None})
        for name, track in snapshot.tracks.items()
        if kept.issuperset(track.combine or [name])
    }
    return replace(
        snapshot, tracks=tracks, trials=trials, variants=variants, votes=None, private_cases=frozenset()
    )


def harm_done(
    before: Snapshot,
    submissions: Sequence[Submission],
    earlier: Sequence[EarlierTrack] = (),
    *,
    publicly: bool = False,
) -> Problems:
    """The faults and notes that the submissions add, beside what the `earlier` rounds have published.

    `publicly` looks at the public cases alone.
    """
    after = joined(before, submissions)
    if publicly:
        before, after = public_part(before), public_part(after)
    known, found = Problems(), Problems()
    old, new = compute_standings(before, known, earlier), compute_standings(after, found, earlier)
    found.found = [problem for problem in found.found if problem not in known.found]
    found.notes = [note for note in found.notes if note not in known.notes]
    if not found.found:
        claimed = {
            track
            for each in submissions
            for track, mark in each.tracks.items()
            if mark is Provenance.SELF_REPORTED
        }
        folder = submissions[-1].folder
        found.found = [Problem(folder, "", message, _FIX) for message in _changes(old, new, claimed)]
    return found


def _changes(old: Standings, new: Standings, claimed: set[str]) -> Iterator[str]:
    """The first change on each board. Ranks may move, and so may what is made of ranks."""
    boards = {board.id: board for board in new.boards}
    for board in old.boards:
        rows = {row.model.id: row for row in boards[board.id].rows} if board.id in boards else {}
        for row in board.rows:
            if change := _change(row, rows.get(row.model.id), board, board.id in claimed):
                yield f"on track '{board.id}', it would {change} '{row.model.id}'."
                break


def _change(old: Row, new: Row | None, board: Board, is_claimed: bool) -> str:
    if new is None:
        return "unrank"
    for key, figure in old.figures.items():
        if key not in new.figures:
            return f"remove the {key} of"
        # An overall board only combines figures that are compared on their own boards.
        may_move = board.config.combine or (key == SCORE_ID and board.rank_weights)
        if not may_move and not math.isclose(figure.value, new.figures[key].value, rel_tol=1e-9):
            return f"change the {key} of"
    # A figure that was withheld, to hide a private case, must stay so.
    if added := new.figures.keys() - old.figures.keys():
        return f"publish the {min(added)} of"
    # Whether a model with no spread gets one follows the board's usual score, which any entry moves.
    has_spread = any(row.interval and row.interval.standard_error for row in (old, new))
    if bool(old.interval) != bool(new.interval) and (is_claimed or has_spread):
        return "add or remove the interval of"
    # Partial credit, claimed on a track of passes and fails, would switch the method for everyone.
    if is_claimed and old.interval and new.interval and not math.isclose(old.interval.low, new.interval.low):
        return "change the interval of"
    return ""
