"""The board of a track that has votes."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sceneboard.model.metric import SCORE_ID, SHARE, Metric
from sceneboard.model.settings import TrackConfig
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.site_file import site_file
from sceneboard.snapshot.votes.reading import Votes
from sceneboard.standings.board import Exclusion, Matchups, Model
from sceneboard.standings.make_board import Origin, Ranked, make_board
from sceneboard.standings.measures import Measure
from sceneboard.standings.ranking import Field
from sceneboard.standings.track_data import MOST_MODELS
from sceneboard.standings.votes.notes import vote_notes
from sceneboard.standings.votes.rateable import rateable
from sceneboard.standings.votes.ratings import rate
from sceneboard.standings.votes.sureness import with_sureness
from sceneboard.standings.votes.tally import Tally
from sceneboard.wording import name_some

_RATING = Metric(SCORE_ID, "Rating", decimals=1, usual_size=1000)
_WIN_RATE = replace(SHARE, id="win_rate", name="Win rate")
_VOTES = Metric("votes", "Votes", decimals=0)
_SETTINGS_THAT_APPLY = {"name", "description", "metric", "better", "date", "cases", "note"}


def vote_board(
    snapshot: Snapshot, votes: Votes, track_id: str, models: dict[str, Model], problems: Problems
) -> Ranked:
    """Rate the track's models. One that the votes cannot rate is excluded, with the reason."""
    # 1. Count the votes. Those on private cases count toward the ratings, and toward nothing else.
    track = snapshot.tracks[track_id]
    rows = _counted_rows(votes, track_id, track, problems)
    tally = Tally.of(rows)
    _check(snapshot, votes, track_id, tally, problems)
    is_private = np.array([case in snapshot.private_cases for case in tally.cases] or [False])
    public = tally.where(~is_private[tally.case]) if is_private.any() else tally

    # 2. Rate those that can be rated.
    rated, reasons = rateable(tally)
    among = tally.among(rated)
    ratings = rate(among) if rated.any() else None
    name = track.metric if "metric" in track.model_fields_set else _RATING.name
    metric = replace(_RATING, name=name, rounding=snapshot.config.rounding)
    field = Field(
        models=[models[model] for model in among.models],
        score=Measure(metric, ratings.values if ratings else np.empty(0)),
        others=_records(public, rated, metric, "public cases" if is_private.any() else ""),
    )

    # 3. Make the board, and add what only votes have.
    origin = Origin(
        kind="votes",
        notes=vote_notes(rows, tally, int(is_private.sum()), ratings),
        excluded=[Exclusion(models[model], reason) for model, reason in reasons.items()],
        date=track.date or snapshot.config.date,
    )
    board = make_board(track_id, track, field, origin, problems)
    if ratings:
        board = with_sureness(board, among.models, ratings)
    # More votes is no merit, so it has no best three.
    unplaced = [{key: at for key, at in row.places.items() if key != _VOTES.id} for row in board.rows]
    order = [*(row.model for row in board.rows), *(out.model for out in board.excluded)]
    board = replace(
        board,
        rows=[replace(row, places=places) for row, places in zip(board.rows, unplaced, strict=True)],
        case_count=len(tally.cases),
        matchups=_matchups(public, order),
    )
    return Ranked(board, field)


def _counted_rows(votes: Votes, track_id: str, track: TrackConfig, problems: Problems) -> pd.DataFrame:
    rows = votes.rows[votes.rows["track"] == track_id]
    if track.cases is None:
        return rows
    listed = rows["case"].isin(track.cases) if "case" in rows else pd.Series(False, rows.index)
    if not listed.any():
        message = f"no vote is on a case that track '{track_id}' lists."
        raise InputError(Problem(votes.path, "", message, f"correct or remove `tracks.{track_id}.cases`."))
    if not listed.all():
        others = name_some(sorted(rows["case"][~listed].unique()))
        problems.note(f"Track '{track_id}' does not list these cases, so their votes are left out: {others}.")
    return rows[listed]


def _check(snapshot: Snapshot, votes: Votes, track_id: str, tally: Tally, problems: Problems) -> None:
    track, path = snapshot.tracks[track_id], site_file(snapshot.folder)
    if len(tally.models) > MOST_MODELS:
        message = f"a track has {len(tally.models):,} models. The limit is {MOST_MODELS:,}."
        raise InputError(Problem(votes.path, "", message, "check that the model columns are the right ones."))
    if track.better == "lower":
        fix = "remove it, and name the better model as each vote's winner."
        problems.add(path, f"tracks.{track_id}.better", "a higher rating is always better.", fix)
    if len(private := snapshot.private_cases.intersection(tally.cases)) == 1:
        message = f"the ratings and win rates would give away the votes on private case '{min(private)}'."
        fix = "make it public, or keep two or more private cases in the track."
        problems.add(path, f"tracks.{track_id}", message, fix)
    stated = track.model_dump(exclude_defaults=True).keys() - _SETTINGS_THAT_APPLY
    if stated:
        problems.note(f"{path}: track '{track_id}' has votes, which do not use {name_some(sorted(stated))}.")
    cases = snapshot.config.cases
    if any(cases[case].weight != 1 for case in cases.keys() & set(tally.cases)):
        problems.note(f"{path}: track '{track_id}' counts each vote once, whatever its case's `weight`.")


def _records(public: Tally, rated: np.ndarray, rating: Metric, detail: str) -> list[Measure]:
    """Each rated model's share of its votes, and their number."""
    counts = public.meetings.sum(axis=1)[rated]
    if not counts.any():
        return []
    with np.errstate(invalid="ignore"):
        shares = public.points.sum(axis=1)[rated] / counts
    measures = [Measure.of(replace(_WIN_RATE, rounding=rating.rounding), shares), Measure(_VOTES, counts)]
    return [own.in_column("record", "Record", detail, own.metric.id) for own in measures]


def _matchups(public: Tally, order: list[Model]) -> Matchups | None:
    if not public.count.any():
        return None
    positions = pd.Index(public.models).get_indexer(pd.Index([model.id for model in order]))
    cells = np.ix_(positions, positions)
    wins, ties = public.wins[cells].astype(np.int64), public.ties[cells].astype(np.int64)
    meetings = wins + wins.T + ties
    # In whole numbers, so that the cut is exact.
    percent = np.where(meetings > 0, (100 * wins + 50 * ties) // np.maximum(meetings, 1), -1)
    return Matchups(order, wins, ties, percent)
