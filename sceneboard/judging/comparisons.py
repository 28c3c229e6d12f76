"""Has the judge choose between each two outputs of a case, in both orders, and writes its votes."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from sceneboard.judging import questions
from sceneboard.judging.sitting import Sitting, resumed
from sceneboard.judging.views import Sight, prepare_views, sight_of
from sceneboard.judging.vote_table import VoteTable
from sceneboard.model.trial import Status, path_part
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.progress import say
from sceneboard.snapshot.results import read_results
from sceneboard.snapshot.table_files import IMPORTED, table_path
from sceneboard.suites.judge.entries import Docket, JudgedTrial
from sceneboard.suites.judge.records import (
    COMPARISONS,
    VOTES_SUFFIX,
    PairVerdict,
    read_track,
    track_folder,
    write_record,
)

_AS_FIRST_SHOWN = {"a": "model_a", "b": "model_b", "tie": "tie"}
_AS_SWAPPED = {"a": "model_b", "b": "model_a", "tie": "tie"}


class _Pair(NamedTuple):
    path: Path
    comparison: PairVerdict
    sights: tuple[Sight, Sight]


def compare_track(sitting: Sitting, track: str) -> Counter[Status]:
    """Compare the pairs that have no vote on their files as they are. Counts all pairs."""
    docket, own_track = sitting.docket, track + VOTES_SUFFIX
    table, entries = VoteTable(docket.folder), _entries(docket, track)
    prompts, pairs = sitting.prompts(entries), _pairs(sitting, own_track, entries)
    if not pairs:
        message = f"no case of track '{track}' has outputs of two models."
        raise InputError(Problem(docket.folder, "", message, "add them as scenes/<case>/<model>.<ext>."))
    due = [pair for pair in pairs if pair.comparison.status is not Status.SCORED]
    views = prepare_views((sight for pair in due for sight in pair.sights), docket)

    async def compare(path: Path, comparison: PairVerdict, sights: tuple[Sight, Sight]) -> None:
        one, other = ([file.read_bytes() for file in views[sight]] for sight in sights)
        ask = partial(questions.compare, prompts[comparison.case])

        def conclude() -> None:
            choices = _choices(comparison)
            comparison.winner = choices.pop() if len(choices) == 1 else "tie"  # type: ignore[assignment]

        await sitting.judge.settle(
            path, comparison, {"first": ask(one, other), "swapped": ask(other, one)}, conclude
        )

    for pair in due:
        write_record(pair.path, pair.comparison)
    try:
        jobs = [partial(compare, *pair) for pair in due]
        sitting.judge.work_through(f"Comparing {track}", jobs)
    finally:
        decided = [pair.comparison for pair in pairs if pair.comparison.status is Status.SCORED]
        table.replace(own_track, sitting.name, decided)
    if wavering := sum(len(_choices(each)) > 1 for each in decided):
        say(f"The judge's choice changed with the order for {wavering:,} of {len(decided):,} pairs.")
    return Counter(pair.comparison.status for pair in pairs)


def _choices(comparison: PairVerdict) -> set[str]:
    replies = comparison.replies
    return {_AS_FIRST_SHOWN[replies["first"]["better"]], _AS_SWAPPED[replies["swapped"]["better"]]}


def _entries(docket: Docket, track: str) -> list[JudgedTrial]:
    """A path may name no track, so a table that has this track says which cases belong to it."""
    entries = docket.entries(track)
    if not any(table_path(docket.folder, stem) for stem in ("data", IMPORTED)):
        return entries
    trials = read_results(docket.folder, docket.config, None, Problems()).trials
    cases = set(trials["case"][trials["track"] == track])
    return [entry for entry in entries if entry.id.case in cases] if cases else entries


def _pairs(sitting: Sitting, track: str, entries: Iterable[JudgedTrial]) -> list[_Pair]:
    """Each model meets each other one on every case, run against run of the same number."""
    docket, problems, pairs = sitting.docket, Problems(), []
    where = track_folder(docket.folder, COMPARISONS, track)
    stored = read_track(docket.folder, COMPARISONS, track, PairVerdict)
    sitting.require_same_judge(stored, where)
    rivals: dict[tuple[str, str], dict[str, Sight]] = defaultdict(dict)
    for entry in entries:
        with problems.collecting():
            rivals[entry.id.case, entry.id.run][entry.id.model] = sight_of(entry, docket, sitting.saved_views)
    problems.raise_if_any()

    for (case, run), sights in rivals.items():
        for one, other in combinations(sights, 2):
            name = hashlib.sha256(json.dumps([one, other, run]).encode()).hexdigest()[:16]
            path = where / path_part(case) / f"{name}.json"
            files = docket.names(sights[one].files + sights[other].files)
            fresh = PairVerdict(
                **sitting.terms,
                files=files,
                inputs=docket.inputs_hash(case, files),
                case=case,
                models=(one, other),
            )
            pairs.append(_Pair(path, resumed(stored.get(path), fresh), (sights[one], sights[other])))
    return pairs
