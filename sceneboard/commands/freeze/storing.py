"""The work of `sceneboard freeze`."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.files.links import is_in_reach, out_of_reach
from sceneboard.pipeline import evaluate_and_rank
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.rounds.comparing import same_figures
from sceneboard.rounds.freezing import frozen
from sceneboard.rounds.store import read_rounds, round_bytes, round_path
from sceneboard.rounds.stored import Round
from sceneboard.snapshot import Snapshot, read_snapshot
from sceneboard.standings.board import Standings
from sceneboard.writing import taking_turns, write_new


@dataclass(frozen=True)
class Frozen:
    round: Round
    path: Path
    notes: list[str]


def freeze(
    round_id: str,
    src: str | Path = "snapshot",
    cache: str | Path | None = None,
    *,
    name: str = "",
    date: datetime.date | None = None,
) -> Frozen:
    """Store the snapshot's public standings as rounds/<round_id>.json.

    Raises an InputError, and writes nothing, if the id is taken, if the results have a fault, or if the
    difference from an earlier round would give away a private case.
    """
    src, problems = Path(src), Problems()
    path = round_path(src, round_id)
    files = read_snapshot(src, problems)
    with taking_turns(src):
        rounds = read_rounds(src, problems)
        snapshot, standings = evaluate_and_rank(files, rounds, Cache(Path(cache or DEFAULT_CACHE)), problems)
        problems.raise_if_any()
        new = next_round(snapshot, standings, rounds, round_id, name, date)
        store_round(new, src)
    if rounds and same_figures((last := standings.rounds[-1]).standings, standings):
        problems.note(f"Round '{last.id}' has the same numbers.")
    return Frozen(new, path, list(dict.fromkeys(problems.notes)))


def next_round(
    snapshot: Snapshot,
    standings: Standings,
    rounds: Sequence[Round],
    round_id: str,
    name: str = "",
    date: datetime.date | None = None,
) -> Round:
    """Today's standings as a round, not yet stored. Raises InputError if they cannot be one."""
    src = snapshot.folder
    for stored in rounds:
        # Many hosts and disks ignore letter case.
        if stored.id.lower() == round_id.lower():
            raise _taken(round_path(src, stored.id))
    if not any(board.rows for board in standings.boards):
        message = "no model is ranked, so there is nothing to freeze."
        raise InputError(Problem(src, "", message, "`sceneboard build` says what is missing."))
    return frozen(snapshot, standings, rounds, round_id, name.strip(), date)


def store_round(new: Round, src: Path) -> None:
    """Call it inside `taking_turns`."""
    path = round_path(src, new.id)
    if not is_in_reach(path.parent, src):
        raise InputError(out_of_reach([path.parent]))
    if not write_new(path, round_bytes(new)):
        raise _taken(path)


def _taken(path: Path) -> InputError:
    fix = "choose another id. If nobody can have cited the round yet, delete its file and freeze again."
    return InputError(Problem(path, "", "this round is already stored, and never changes.", fix))
