"""The work of `sceneboard replace`. It tries the whole change in memory before it stores any of it."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.commands.diff.changes import Changes, compare
from sceneboard.commands.diff.published import published_of
from sceneboard.commands.freeze.storing import next_round, store_round
from sceneboard.commands.replace.pinning import pinned, prose_about
from sceneboard.commands.replace.settings import with_replacement
from sceneboard.commands.replace.table import table_in_snapshot
from sceneboard.model.spelling import suggestion
from sceneboard.model.trial import REFERENCES
from sceneboard.pipeline import evaluate_and_rank
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.rounds.comparing import same_board
from sceneboard.rounds.store import in_order, read_rounds, round_path
from sceneboard.rounds.stored import Round
from sceneboard.snapshot import Snapshot, read_snapshot
from sceneboard.snapshot.site_file import site_file
from sceneboard.standings.board import Board, Standings
from sceneboard.wording import counted, name_some
from sceneboard.writing import taking_turns, write_whole


@dataclass(frozen=True)
class Replaced:
    table: Path
    """In the snapshot."""
    round_id: str
    """Of the round that has the old standings. Empty if the track ranked nobody."""
    is_new_round: bool
    pinned: list[Path]
    """The prose that now quotes that round."""
    changes: Changes
    notes: list[str]


def replace_results(
    track: str,
    table: str | Path,
    src: str | Path = "snapshot",
    cache: str | Path | None = None,
    *,
    date: datetime.date | None = None,
    round_id: str = "",
) -> Replaced:
    """Make `table` the results of `track`, as of `date`, and keep the old standings as a round.

    `round_id` names that round, if a new one is needed. Any fault raises an InputError, and changes nothing.
    """
    src, store, date = Path(src), Cache(Path(cache or DEFAULT_CACHE)), date or datetime.date.today()
    read_snapshot(src, Problems())  # The lock would make a folder that is not there.
    with taking_turns(src):
        # 1. Rank the old results, and find or make the round that keeps them.
        problems = Problems()
        files, rounds = read_snapshot(src, problems), read_rounds(src, problems)
        old, before = evaluate_and_rank(files, rounds, store, problems)
        problems.raise_if_any()
        old_board = _board_to_replace(before, track, src)
        changed = [track, *(name for name, own in old.tracks.items() if track in own.combine)]
        of_prose = Problems()
        prose = prose_about(old, changed, of_prose)
        of_prose.raise_if_any()
        kept = ""
        new_round = None
        if old_board.rows:
            kept = _round_with(before, {track}.union(*prose.values()), round_id)
            new_round = None if kept else _new_round(old, before, rounds, round_id)
        if new_round:
            kept, rounds = new_round.id, in_order([*rounds, new_round])
        to_pin = list(prose) if kept else []

        # 2. Rank the new results beside that round.
        with table_in_snapshot(Path(table), src, track, date) as stored:
            name = stored.relative_to(src).as_posix()
            text, config = with_replacement(site_file(src), files.config, list(old.tracks), track, name, date)
            problems = Problems()
            new, after = evaluate_and_rank(replace(files, config=config), rounds, store, problems)
            if not problems.found and not (board := _board_to_replace(after, track, src)).rows:
                problems.found.append(_nobody_ranks(board, stored))
            problems.raise_if_any()

            # 3. Store it all. The snapshot builds, with true figures, after each of these writes.
            if new_round:
                store_round(new_round, src)
            for path in to_pin:
                write_whole(path.resolve(), pinned(path.read_bytes().decode(), kept).encode())
            write_whole(site_file(src).resolve(), text.encode())
    notes = [*dict.fromkeys([*problems.notes, *of_prose.notes]), *_notes(old, new, track)]
    changes = compare(published_of(before), published_of(after))
    return Replaced(stored, kept, bool(new_round), to_pin, changes, notes)


def _board_to_replace(standings: Standings, track: str, src: Path) -> Board:
    boards = {board.id: board for board in standings.boards}
    if track not in boards:
        fix = f"{suggestion(track, boards)}use one of {name_some(boards, 10)}."
        fix = fix if boards else "put the first results in data.csv."
        raise InputError(Problem(src, "", f"there is no track '{track}'.", fix))
    if boards[track].config.combine:
        fix = f"replace one of those: {name_some(boards[track].config.combine)}."
        raise InputError(Problem(src, "", f"track '{track}' only combines other tracks.", fix))
    if boards[track].kind == "votes":
        fix = "run `sceneboard freeze ID`, and then change the table of votes."
        raise InputError(Problem(src, "", f"track '{track}' is rated from votes.", fix))
    return boards[track]


def _nobody_ranks(board: Board, table: Path) -> Problem:
    reasons = name_some((f"{out.model.id} ({out.reason})" for out in board.excluded if not out.is_absent), 3)
    message = (
        f"with this table, no model would rank on track '{board.id}'{f': {reasons}' if reasons else ''}."
    )
    fix = "give the table a score for every case of the track, in columns named as the old one's."
    return Problem(table, "", message, fix)


def _round_with(today: Standings, tracks: set[str], wanted_id: str) -> str:
    """The id of the latest round that has today's figures for these tracks, or ''."""
    for past in reversed(today.rounds):
        then = {board.id: board for board in past.standings.boards}
        boards = (board for board in today.boards if board.id in tracks)
        if wanted_id in ("", past.id) and all(
            own.id in then and same_board(own, then[own.id]) for own in boards
        ):
            return past.id
    return ""


def _new_round(snapshot: Snapshot, standings: Standings, rounds: Sequence[Round], round_id: str) -> Round:
    """Its id defaults to the date of its results."""
    if not round_id:
        dates = (board.date for board in standings.boards if board.date)
        day, taken = max(dates, default=datetime.date.today()).isoformat(), {own.id for own in rounds}
        ids = chain([day], (f"{day}-{at}" for at in count(2)))
        round_id = next(own for own in ids if own not in taken)
    round_path(snapshot.folder, round_id)  # Refuses a bad id before anything is stored.
    return next_round(snapshot, standings, rounds, round_id)


def _notes(old: Snapshot, new: Snapshot, track: str) -> Iterator[str]:
    works = {
        artifact.path
        for artifact in new.artifacts
        if artifact.owner.track == track and artifact.owner.model not in REFERENCES
    }
    if works:
        yield (
            f"{counted(len(works), 'file')} of track '{track}', such as {min(works)}, will be shown beside "
            "the new scores. Overwrite those that the re-run made again."
        )
    if submitted := [model for own, model in new.submitted if own == track]:
        yield (
            f"These submissions keep their results, and now rank against the re-run: {name_some(submitted)}. "
            "If the track's terms have changed, have them updated, or list them under `ignore.models`."
        )
    if (old.calls["track"] == track).any():
        yield f"The logs in usage/ are the old run's, so track '{track}' now takes its costs from the table."
