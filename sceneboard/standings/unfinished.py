"""Under `unfinished: hide`, takes the models that are not ranked on a track off its pages."""

from dataclasses import replace

import numpy as np

from sceneboard.files import mark_used
from sceneboard.model.trial import TrialId
from sceneboard.problems import Problems
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Board, CaseResults, Figures, Matchups, Standings, Trials
from sceneboard.wording import name_some


def without_unfinished(
    snapshot: Snapshot, standings: Standings, problems: Problems
) -> tuple[Snapshot, Standings]:
    """It comes after the ranking, so that no figure of a ranked model depends on it."""
    if snapshot.config.unfinished != "hide":
        return snapshot, standings
    hidden = {(board.id, out.model.id) for board in standings.boards for out in board.excluded}
    for board in standings.boards:
        if unfinished := [f"{out.model.id} ({out.reason})" for out in board.excluded if not out.is_absent]:
            problems.note(f"Track '{board.id}' leaves these off the page: {name_some(unfinished, 10)}.")

    def is_shown(trial: TrialId) -> bool:
        return (trial.track, trial.model) not in hidden

    for artifact in snapshot.artifacts:
        if not is_shown(artifact.owner):
            mark_used(artifact.path)
    shown = replace(
        snapshot,
        artifacts=[artifact for artifact in snapshot.artifacts if is_shown(artifact.owner)],
        derived=[artifact for artifact in snapshot.derived if is_shown(artifact.owner)],
        explanations={trial: why for trial, why in snapshot.explanations.items() if is_shown(trial)},
    )
    return shown, replace(standings, boards=list(map(_ranked_only, standings.boards)))


def _ranked_only(board: Board) -> Board:
    """Ranked models come first in every matrix, so each is cut after them."""
    count = len(board.rows_with_cases)
    return replace(
        board,
        excluded=[],
        results=_first_results(board.results, count) if board.results and count else None,
        matchups=_first_matchups(board.matchups, count) if board.matchups and count else None,
    )


def _first_results(results: CaseResults, count: int) -> CaseResults:
    def first(figures: Figures) -> Figures:
        return Figures(figures.values[:count], figures.texts[:count])

    score = first(results.score)
    return replace(
        results,
        models=results.models[:count],
        status=results.status[:count],
        score=score,
        cost=first(results.cost),
        components={name: first(own) for name, own in results.components.items()},
        metrics={
            name: score if own is results.score else first(own) for name, own in results.metrics.items()
        },
        trials=_first_trials(results.trials, count) if results.trials else None,
    )


def _first_trials(trials: Trials, count: int) -> Trials:
    kept = trials.model < count
    score, cost = (Figures(own.values[kept], own.texts[kept]) for own in (trials.score, trials.cost))
    return Trials(trials.case[kept], trials.model[kept], trials.run[kept], trials.status[kept], score, cost)


def _first_matchups(matchups: Matchups, count: int) -> Matchups:
    matrices = (matchups.wins, matchups.ties, matchups.percent)
    return Matchups(matchups.models[:count], *(np.array(matrix[:count, :count]) for matrix in matrices))
