"""Reads the published data of a site or a round, or works it out from a snapshot."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.commands.diff.changes import CaseValues, Changes, Published, PublishedTrack, compare
from sceneboard.model.spelling import suggestion
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.rounds.store import FOLDER, read_round_file
from sceneboard.rounds.stored import Round
from sceneboard.wording import name_some

if TYPE_CHECKING:
    from sceneboard.standings.board import Standings

LEADERBOARD = "data/leaderboard.json"
CASE_SCORES = "data/case-scores.json"
_OF_A_ROUND = "leaderboard.json"


class _Leaderboard(BaseModel):
    tracks: list[PublishedTrack]


class _TrackScores(BaseModel):
    id: str
    cases: list[str]
    scores: CaseValues
    metrics: dict[str, CaseValues] = {}


class _CaseScores(BaseModel):
    tracks: list[_TrackScores]


def read_published(get: Callable[[str], bytes | None]) -> Published | None:
    """`get` returns a site's file by its path. None means that the site has no leaderboard of ours."""
    try:
        tracks = {
            track.id: track for track in _Leaderboard.model_validate_json(get(LEADERBOARD) or b"").tracks
        }
        by_case = _CaseScores.model_validate_json(get(CASE_SCORES) or b'{"tracks": []}').tracks
    except ValidationError:
        return None
    for track in by_case:
        if track.id in tracks:
            tracks[track.id].case_ids, tracks[track.id].case_scores = track.cases, track.scores
            tracks[track.id].case_metrics = track.metrics
    return tracks


def published_of(standings: "Standings") -> Published:
    """What a site with these standings would publish."""
    from sceneboard.site.feeds import standings_files

    return read_published(standings_files(standings).get) or {}


def diff(old: str | Path, new: str | Path | None = None, *, src: str | Path = "snapshot") -> Changes:
    """Compare two versions of a leaderboard. `new` defaults to the snapshot in `src`.

    Each is a snapshot, a built site, a round's file, or a round's id. An id is looked up in the other of
    the two if that is a folder with rounds, and else in `src`.
    """
    sides = [Path(old), Path(src if new is None else new)]
    home = next((side for side in reversed(sides) if (side / FOLDER).is_dir()), Path(src))
    return compare(*(_read(_located(side, home)) for side in sides))


def _located(side: Path, home: Path) -> Path:
    """The round that `side` names, unless it is a path."""
    if side.exists() or len(side.parts) != 1 or not (home / FOLDER).is_dir():
        return side
    rounds = {path.stem: path for path in sorted((home / FOLDER).glob("*.json"))}
    rounds |= {path.parent.name: path for path in sorted((home / FOLDER).glob(f"*/{_OF_A_ROUND}"))}
    if side.name not in rounds:
        fix = f"{suggestion(side.name, rounds)}the rounds of {home} are {name_some(rounds, 10)}."
        raise InputError(Problem(side, "", "there is no such folder or round.", fix))
    return rounds[side.name]


def _read(side: Path) -> Published:
    if (side / LEADERBOARD).is_file():
        return _of_site(side / LEADERBOARD, side)
    if side.resolve().parent.name == FOLDER and (side / _OF_A_ROUND).is_file():
        return _of_site(side / _OF_A_ROUND)
    if side.is_file() and side.suffix.lower() == ".json":
        is_built = side.name == _OF_A_ROUND and side.resolve().parent.name != FOLDER
        return _of_site(side) if is_built else _of_round(read_round_file(side))
    return _of_snapshot(side)


def _of_snapshot(side: Path) -> Published:
    from sceneboard.pipeline import read_evaluate_rank

    problems = Problems()
    _, standings = read_evaluate_rank(side, Cache(DEFAULT_CACHE), problems)
    problems.raise_if_any()
    return published_of(standings)


def _of_site(leaderboard: Path, site: Path | None = None) -> Published:
    """Without `site`, there are no results by case."""

    def get(path: str) -> bytes | None:
        file = leaderboard if path == LEADERBOARD else site and site / path
        return file.read_bytes() if file and file.is_file() else None

    if (published := read_published(get)) is None:
        message = "this is not a Sceneboard leaderboard."
        raise InputError(Problem(leaderboard, "", message, "build the site again."))
    return published


def _of_round(stored: Round) -> Published:
    from sceneboard.rounds.thawing import thaw

    published = published_of(thaw(stored))
    for track in stored.tracks:
        if track.cases:
            own = published[track.id]
            own.case_ids, own.case_scores = track.cases.public, track.case_scores
            own.case_metrics = {track.cases.score_metric: track.case_scores} | track.case_metrics
    return published
