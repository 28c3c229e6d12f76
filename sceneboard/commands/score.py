import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sceneboard.commands import options
from sceneboard.commands.coverage import report_coverage
from sceneboard.problems import CheckFailed, Problems
from sceneboard.progress import say, say_notes

if TYPE_CHECKING:
    from sceneboard.scoring import ScoredTrack
    from sceneboard.scoring.trust import TrustReport


@click.command(cls=options.ReadsSrc)
@options.src("The snapshot folder, or one evidence bundle.")
@click.option(
    "--batch", type=options.PATH, help='Score lines of {"scorer", "task", "answer"}; - is standard input.'
)
@click.option("--self-test", is_flag=True, help="Fail unless every gold or ground truth scores full marks.")
@click.option("--replay", is_flag=True, help="List archived scores that do not come back, and any new pin.")
@click.option("--against", type=options.PATH, help="Replay against this earlier output of the command.")
@click.option(
    "--judge", metavar="MODEL", help="First ask this vision model, as Inspect AI names it, for verdicts."
)
@click.option("--compare", is_flag=True, help="Have the judge choose between outputs, and write votes.")
@click.option(
    "--track", "tracks", metavar="ID", multiple=True, help="Judge only this track. May be repeated."
)
@click.option("--saved-views", is_flag=True, help="Show the judge saved pictures, and draw none.")
@click.option("--base-url", help="The address of the judge's provider.")
@click.option("--max-tokens", type=click.IntRange(1), help="In each of the judge's replies.")
@click.option("--max-cost", type=click.FloatRange(0), help="Ask the judge nothing past this many USD.")
@click.option("--concurrency", type=click.IntRange(1), help="Requests to the judge at once.  [default: 4]")
@options.cache
@options.allow_links
@options.cluster
def command(
    src: Path,
    batch: Path | None,
    self_test: bool,
    replay: bool,
    against: Path | None,
    cache: Path,
    judge: str | None,
    **for_judge: Any,
) -> None:
    """Score raw answers, evidence bundles and outputs.

    Prints one JSON line for each.
    """
    from sceneboard.cache import Cache
    from sceneboard.scoring import score_batch, trust

    if (self_test and (batch or replay or against)) or (batch and against):
        raise click.UsageError("--self-test stands alone, and --against does not go with --batch.")
    given = {
        name: value
        for name, value in for_judge.items()
        if value is not None and value is not False and value != ()
    }
    if (given and not judge) or (judge and (self_test or batch or replay or against)):
        raise click.UsageError("The options from --compare on need --judge, which goes with no other check.")
    if judge:
        _judge(src, judge, cache, given)
    elif batch and replay:
        _report(trust.replay_batch(batch), "archived scores came back")
    elif batch:
        _print_lines(score_batch(batch))
    elif self_test:
        _report(trust.self_test(src, Cache(cache)), "golds score 1")
    elif replay or against:
        tracks = _score(src, cache, ignore_pins=True)
        _say_new_pins(src, tracks)
        _report(trust.replay(tracks, src, against), "archived scores came back")
    else:
        for track in _score(src, cache).values():
            _print_lines(track.table())


def _judge(src: Path, model: str, cache: Path, given: dict[str, Any]) -> None:
    from sceneboard.judging.running import judge

    result = judge(src, model, cache=cache, **given)
    for failure in result.failures[:5]:
        say(f"The judge: {failure}")
    if "compare" not in given:
        for track in _score(src, cache).values():
            _print_lines(track.table())
    report_coverage(result.coverage, "pairs" if "compare" in given else "trials", "judged", result.spent)


def _score(src: Path, cache: Path, ignore_pins: bool = False) -> "dict[str, ScoredTrack]":
    from sceneboard.scoring.snapshot_scores import score

    problems = Problems()
    tracks = score(src, cache, problems, ignore_pins=ignore_pins)
    say_notes(dict.fromkeys(problems.notes))
    for name, track in tracks.items():
        say(f"{name}: scored by {track.scorer}.")
    return tracks


def _say_new_pins(src: Path, tracks: "dict[str, ScoredTrack]") -> None:
    from sceneboard.scoring.snapshot_scores import read_scoring_settings

    for name, settings in read_scoring_settings(src).items():
        if name in tracks and not tracks[name].scorer.matches(settings.scorer_hash):
            say(
                f"{name}: pinned to {settings.scorer_hash}. If its scores come back, "
                f'write `scorer_hash: "{tracks[name].scorer.hash}"` under `tracks.{name}` in site.yaml.'
            )


def _report(check: "TrustReport", claim: str) -> None:
    _print_lines(check.failures)
    summary = f"{check.checked - len(check.failures):,} of {check.checked:,} {claim}."
    if check.failures:
        raise CheckFailed(summary)
    say(summary)


def _print_lines(values: Iterable[dict[str, Any]]) -> None:
    import orjson

    flags = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
    sys.stdout.buffer.writelines(orjson.dumps(value, option=flags) for value in values)
    sys.stdout.flush()
