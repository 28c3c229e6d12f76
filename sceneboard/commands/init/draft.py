"""Words a site.yaml for a table whose columns have been guessed."""

from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from sceneboard.commands.init.guesses import Guess
from sceneboard.commands.init.tracks import TrackGuess
from sceneboard.snapshot.summaries import is_summary_name

MODELS_SHOWN = 3

_HEAD = """\
# Drafted from the table's columns. Check the guesses, and replace each ? with your answer.
{title}# tagline: What the benchmark asks, in one sentence.
# links: {{paper: https://example.org/paper, code: https://example.org/code}}
# accent: "#2f6f5e"
"""
_METRICS = """\
# Every track shows these, and ranks by the first unless it has a `rank_by`.
# Each may also have `decimals`, `rounding` and an `aggregate`. Delete any that should stay unpublished.
"""


class _Line(dict[str, Any]):
    """Settings to write on one line."""


class _Dumper(yaml.SafeDumper):
    """Writes each list and each `_Line` on one line."""


_Dumper.add_representer(
    _Line, lambda dumper, items: dumper.represent_mapping("tag:yaml.org,2002:map", items, True)
)
_Dumper.add_representer(
    list, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
)


def draft_site_file(guess: Guess, title: str) -> str:
    """Other columns are only suggested, in comments, because naming one publishes it."""
    parts = [site_file_head(title)]
    if guess.renamed:
        parts.append("# What the table calls our columns.\n" + as_yaml({"columns": guess.renamed}))
    if guess.metrics:
        parts.append(_METRICS + as_yaml({"metrics": _a_line_each(guess.metrics)}))
        if guess.other_metrics:
            parts[-1] += "  # To show another column, add it here and take it out of `ignore`:\n"
            parts[-1] += _commented(as_yaml(_a_line_each(guess.other_metrics)), indent="  ")
    against = {"against": guess.against} if guess.against else {}
    tracks = {track_id: _track(track) | against for track_id, track in guess.tracks.items()}
    parts.append("# Each track is one leaderboard.\n" + as_yaml({"tracks": tracks}))

    if cases := next((track.cases for track in guess.tracks.values()), ()):
        parts[-1] += "    # If those are categories, not a sample of cases, write this in place of `cases`:\n"
        parts[-1] += _commented(as_yaml({"weights": _equal_weights(cases)}), indent="    ")

    extras: dict[str, Any] = {}
    # A sub-score has the direction and range of its score, which another metric need not share.
    if guess.other_numbers and not guess.metrics:
        extras["components"] = {header: header for header in guess.other_numbers}
    if guess.groupings:
        extras["groups"] = guess.groupings
    if extras:
        parts[-1] += "    # To show other columns as sub-scores, or to split a track by them:\n"
        parts[-1] += _commented(as_yaml(extras), indent="    ")

    # Tracks that are different metrics have no mean.
    if len({(track.metric, track.better) for track in guess.tracks.values()}) == 1:
        parts[-1] += overall_suggestion(list(guess.tracks))

    if guess.unread:
        parts.append("# Columns that are not used.\n" + as_yaml({"ignore": {"columns": guess.unread}}))
    if guess.listed_models:
        listed = {"only_listed_models": True, "models": {model: {} for model in guess.listed_models}}
        parts.append(
            "# The rows to rank, each of which may have a `name`. Other variants join a curve.\n"
            + as_yaml(listed)
        )
    elif guess.model_columns:
        models: dict[str, Any] = {model: {} for model in guess.model_columns}
        parts.append(
            "# The columns that are models. Each may have a `name` and a `provider`.\n"
            + as_yaml({"models": models})
        )
    elif linked := {model: {"url": guess.links[model]} for model in guess.models if model in guess.links}:
        parts.append(
            "# The links on the table's names. Each model may also have a `name` and a `provider`.\n"
            + as_yaml({"models": _a_line_each(linked)})
        )
    else:
        models = {
            model: {"name": model, "provider": ""} for model in guess.models[:MODELS_SHOWN] or ["my-model"]
        }
        parts.append(
            "# Names to show, and providers for colours and marks:\n"
            + _commented(as_yaml({"models": models}))
        )
    return "\n".join(parts)


def site_file_head(title: str) -> str:
    """The lines that open every draft."""
    return _HEAD.format(title=as_yaml({"title": title}))


def overall_suggestion(tracks: Sequence[str]) -> str:
    """Comments for the end of `tracks`, which offer one table of them all."""
    if len(tracks) < 2 or any(is_summary_name(name) or name.lower() == "all" for name in tracks):
        return ""
    overall = as_yaml({"overall": _Line(combine=_equal_weights(tracks))})
    return _commented(
        f"For one table of all tracks, add this. The first track leads the page.\n{overall}", "  "
    )


def _equal_weights(names: Sequence[str]) -> _Line:
    return _Line(dict.fromkeys(names, f"1/{len(names)}"))


def _a_line_each(entries: Mapping[str, Any]) -> dict[str, _Line]:
    return {name: _Line(settings) for name, settings in entries.items()}


def _track(track: TrackGuess) -> dict[str, Any]:
    settings = {
        "name": track.name,
        "metric": track.metric,
        "better": track.better,
        "range": track.range and list(track.range),
        "cases": list(track.cases),
    }
    return {key: value for key, value in settings.items() if value}


def as_yaml(value: dict[str, Any]) -> str:
    """Settings as a draft writes them, with each list on one line."""
    return yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10_000)


def _commented(text: str, indent: str = "") -> str:
    return "".join(f"{indent}# {line}\n" for line in text.splitlines())
