"""From a snapshot's outputs to a judge's verdicts or votes in it."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.harness.locking import sole_holder
from sceneboard.model.trial import DEFAULT_TRACK, UNFINISHED, Status
from sceneboard.problems import InputError, Problem, Problems, require_extra
from sceneboard.scoring.snapshot_scores import read_settled
from sceneboard.snapshot.site_file import site_file
from sceneboard.suites.judge.entries import Docket
from sceneboard.suites.judge.records import VOTES_SUFFIX
from sceneboard.wording import name_some

_TEXT_ONLY_PROVIDERS = ("hf", "transformer_lens", "nnterp")


@dataclass(frozen=True)
class JudgeResult:
    coverage: dict[str, int]
    """How many trials, or pairs, are expected, judged, blocked and pending."""
    spent: float | None
    """USD at list prices, over this and earlier sittings. None if the judge has no price."""
    failures: list[str]


def judge(
    src: str | Path,
    model: str,
    *,
    compare: bool = False,
    tracks: Sequence[str] = (),
    saved_views: bool = False,
    base_url: str | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
    concurrency: int = 4,
    cache: str | Path | None = None,
) -> JudgeResult:
    """Have `model`, as Inspect AI names it, judge a snapshot. Calling again asks only what is left."""
    require_extra("harness", "inspect_ai", "sceneboard score --judge")
    from sceneboard.harness.engine import open_model
    from sceneboard.judging.asking import Judge
    from sceneboard.judging.comparisons import compare_track
    from sceneboard.judging.sitting import Sitting
    from sceneboard.judging.spending import JudgeSpending
    from sceneboard.judging.verdicts import judge_track

    if model.partition("/")[0] in _TEXT_ONLY_PROVIDERS:
        fix = "serve the model, as with vLLM or `transformers serve`, and name it as openai-api/local/NAME."
        raise InputError(Problem("--judge", "", "Inspect sends no pictures to this provider.", fix))
    docket = Docket(read_settled(Path(src), Problems()), Cache(Path(cache or DEFAULT_CACHE)))
    chosen = _tracks(docket, tracks, compare)
    sampling = {"temperature": 0} | ({"max_tokens": max_tokens} if max_tokens else {})

    counts: Counter[Status] = Counter()
    with (
        sole_holder(docket.folder / ".judge.lock", "this snapshot is being judged already."),
        asyncio.Runner(loop_factory=asyncio.new_event_loop) as loop,
    ):
        spending = JudgeSpending(docket.folder, docket.config, model, max_cost)
        asked = Judge(open_model(model, base_url, sampling, concurrency), spending, loop, concurrency)
        sitting = Sitting(docket, asked, model, sampling, saved_views)
        for track in chosen:
            counts += (compare_track if compare else judge_track)(sitting, track)
    coverage = {"expected": counts.total(), "judged": counts[Status.SCORED]}
    return JudgeResult(
        coverage | {str(each): counts[each] for each in UNFINISHED}, spending.usd, list(asked.faults)
    )


def _tracks(docket: Docket, named: Sequence[str], compare: bool) -> list[str]:
    """Outputs of any track can be compared, but only a judged track or one of bundles takes verdicts."""
    judged = list(dict.fromkeys([*docket.naming_the_judge, *docket.bundled]))
    possible = judged
    if compare:
        tracks = docket.config.tracks
        stated = [name for name, own in tracks.items() if not own.combine and not name.endswith(VOTES_SUFFIX)]
        possible = list(dict.fromkeys([*judged, *stated])) or [DEFAULT_TRACK]
    if not possible:
        fix = "give a track `scorer: judge`, or add Text-to-Scene bundles."
        raise InputError(Problem(site_file(docket.folder), "", "no track is to be judged.", fix))

    fix = f"name one of {name_some(possible, 10)}."
    if unfit := [name for name in named if name not in possible]:
        raise InputError(Problem("--track", "", f"{name_some(unfit)} cannot be judged.", fix))
    if not named and not judged and len(possible) > 1:
        raise InputError(Problem("--track", "", "there are several.", fix))
    return list(dict.fromkeys(named)) or judged or possible
