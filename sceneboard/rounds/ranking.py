"""Ranks a snapshot that has stored rounds."""

from collections.abc import Sequence
from dataclasses import replace

from sceneboard.problems import Problems
from sceneboard.rounds.cases import earlier_tracks
from sceneboard.rounds.stored import Round
from sceneboard.rounds.thawing import past_round
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Standings
from sceneboard.standings.compute import compute_standings


def standings_beside(rounds: Sequence[Round], snapshot: Snapshot, problems: Problems) -> Standings:
    """Today's standings, with the rounds. What those have published limits what is said of private cases."""
    standings = compute_standings(snapshot, problems, earlier_tracks(rounds, snapshot))
    return replace(standings, rounds=list(map(past_round, rounds)))
