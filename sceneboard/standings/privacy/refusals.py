"""What the build says when figures that cannot be withheld would give away a private case."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sceneboard.problems import Problems
from sceneboard.standings.privacy.earlier import EarlierTrack
from sceneboard.standings.privacy.unknowns import Series
from sceneboard.wording import name_some


def refuse_median(series: Series, config_path: Path, problems: Problems) -> None:
    message = "the track ranks by a median, which could be the very score of a private case."
    fix = "choose another `aggregate`, rank by another metric, or make the cases public."
    problems.add(config_path, f"tracks.{series.track}", message, fix)


def refuse_scores(
    solved: Iterable[str], scores: Sequence[Series], config_path: Path, problems: Problems
) -> None:
    """`solved` are the cases that the last of `scores` gives away, with the help of those before it."""
    series = scores[-1]
    for case in dict.fromkeys(solved):
        if len(series.secret_cases) == 1:
            place = f"tracks.{series.track}"
            message = f"the published means would give away the score of private case '{case}'."
            fix = "make it public, or keep two or more private cases in the track."
        else:
            place = "tracks"
            sharing = (own for own in scores if own.secret_cases.isin(series.secret_cases).any())
            tracks = name_some(dict.fromkeys(own.track for own in sharing))
            message = f"together, the means of {tracks} give away the score of private case '{case}'."
            fix = "make it public, or let the tracks differ by two or more private cases."
        problems.add(config_path, place, message, fix)


def refuse_round(
    solved: Iterable[str], track: EarlierTrack, earlier: Sequence[EarlierTrack], src: Path, problems: Problems
) -> None:
    """`solved` are the cases that a round's `track` gives away, beside today's figures and older rounds."""
    nameless = frozenset().union(*(own.nameless for own in earlier))
    names = dict.fromkeys(
        "a private case that has since been removed" if case in nameless else f"private case '{case}'"
        for case in solved
    )
    if names:
        message = (
            f"the difference between round '{track.round_id}' and today's numbers would give away "
            f"the score of {name_some(names)}."
        )
        fix = (
            "make that case public, or undo the change to the private cases. "
            "Add, remove or publish them several at a time, in the track and in each group."
        )
        problems.add(src / "rounds" / f"{track.round_id}.json", f"track '{track.id}'", message, fix)
