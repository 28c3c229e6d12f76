"""From a snapshot to its boards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sceneboard.problems import Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.site_file import site_file
from sceneboard.standings.board import NO_RESULTS, Board, Exclusion, Model, Standings
from sceneboard.standings.case_board import case_board
from sceneboard.standings.comparison import comparison
from sceneboard.standings.cross_check import checked_against_totals
from sceneboard.standings.curves import with_points
from sceneboard.standings.footnotes import with_footnotes
from sceneboard.standings.gaps import with_gaps
from sceneboard.standings.labels import label_models
from sceneboard.standings.overall_board import overall_board
from sceneboard.standings.privacy.disclosure import Disclosure
from sceneboard.standings.privacy.earlier import EarlierTrack
from sceneboard.standings.provenance import with_provenance
from sceneboard.standings.reported_board import reported_board
from sceneboard.standings.track_data import track_data


def compute_standings(
    snapshot: Snapshot, problems: Problems, earlier: Sequence[EarlierTrack] = ()
) -> Standings:
    """A track with a fault gets no board, and its problems go to `problems`.

    `earlier` is what stored rounds have published, which readers can subtract from these figures.
    """
    votes = snapshot.votes
    tables = [snapshot.trials, snapshot.totals, *([votes.mentions] if votes else [])]
    models = label_models([model for rows in tables for model in rows["model"].unique()], snapshot.config)

    # 1. Lay out the trials of each track that has any.
    with_cases = set(snapshot.trials["track"].unique())
    by_case = {}
    for track_id, track in snapshot.tracks.items():
        if track_id in with_cases and track.combine:
            message = f"track '{track_id}' combines other tracks, but has trials of its own."
            problems.add(snapshot.folder, "", message, "remove those rows, or `combine`.")
        elif track_id in with_cases:
            with problems.collecting():
                by_case[track_id] = track_data(snapshot, track_id, problems)

    # 2. Scores come first: any other figure gives way where the two together would solve a private case.
    disclosure = Disclosure(by_case.values(), earlier)
    disclosure.add_scores(site_file(snapshot.folder), problems)

    # 3. Make the boards: overall tracks last, since they sum the others.
    ranked = {}
    for track_id, track in snapshot.tracks.items():
        with problems.collecting():
            if track_id in by_case:
                ranked[track_id] = case_board(snapshot, by_case[track_id], models, disclosure, problems)
            elif votes and track_id in votes.tracks:
                # Imported here, since SciPy's graphs would slow every other build.
                from sceneboard.standings.votes.board import vote_board

                ranked[track_id] = vote_board(snapshot, votes, track_id, models, problems)
            elif not track.combine and track_id not in with_cases:
                ranked[track_id] = reported_board(snapshot, track_id, models, problems)
            if track_id in ranked:
                board = with_points(ranked[track_id].board, snapshot, by_case.get(track_id), problems)
                ranked[track_id] = replace(ranked[track_id], board=board)
    for track_id, track in snapshot.tracks.items():
        if track.combine and set(track.combine) <= set(ranked):
            with problems.collecting():
                ranked[track_id] = overall_board(snapshot, track_id, ranked, disclosure, problems)

    # 4. Check them against any reported totals, add gaps and footnotes, and put them in page order.
    boards = {}
    for track_id in filter(ranked.__contains__, snapshot.tracks):
        board = ranked[track_id].board
        if track_id in with_cases or board.config.combine:
            board = checked_against_totals(board, snapshot, models, problems)
        board = with_footnotes(with_gaps(board, ranked[track_id].field, disclosure))
        if snapshot.submitted:
            board = with_provenance(board, snapshot.submitted)
        boards[track_id] = _with_absent_models(board, models.values())
    compared = [boards[track_id] for track_id in snapshot.config.compare if track_id in boards]
    return Standings(list(boards.values()), comparison(compared) if compared else None)


def _with_absent_models(board: Board, models: Iterable[Model]) -> Board:
    """A model with no rows on a track is listed there too, as not ranked."""
    present = {row.model.id for row in board.rows} | {out.model.id for out in board.excluded}
    absent = [Exclusion(model, NO_RESULTS) for model in models if model.id not in present]
    return replace(board, excluded=board.excluded + absent)
