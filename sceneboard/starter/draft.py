"""Words a site.yaml for a table whose columns have been guessed."""

import re
from typing import Any

import yaml

from sceneboard.scoring.tracks import DEFAULT_TRACK
from sceneboard.starter.guesses import Guess
from sceneboard.starter.metrics import metric_name

MODELS_SHOWN = 3

_HEAD = """\
# Drafted from the table's columns. Check the guesses, above all each track's `better`.
{title}# tagline: What the benchmark asks, in one sentence.
# links: {{paper: https://example.org/paper, code: https://example.org/code}}
# accent: "#2f6f5e"
"""


def draft_site_file(guess: Guess, title: str) -> str:
    """Other columns are only suggested, in comments, because naming one publishes it."""
    parts = [_HEAD.format(title=_yaml({"title": title}))]
    if guess.renamed:
        parts.append("# What the table calls our columns.\n" + _yaml({"columns": guess.renamed}))
    parts.append("# Each track is one leaderboard.\n" + _yaml({"tracks": _tracks(guess)}))

    extras: dict[str, Any] = {}
    if guess.ranking.others:
        extras["components"] = {header: header for header in guess.ranking.others}
    if guess.groupings:
        extras["groups"] = guess.groupings
    if extras:
        parts[-1] += "    # To show other columns as sub-scores, or to split a track by them:\n"
        parts[-1] += _commented(_yaml(extras), indent="    ")

    models = {model: {"name": model, "provider": ""} for model in guess.models[:MODELS_SHOWN] or ["my-model"]}
    parts.append(
        "# Names to show, and providers for colours and marks:\n" + _commented(_yaml({"models": models}))
    )
    return "\n".join(parts)


def _tracks(guess: Guess) -> dict[str, dict[str, Any]]:
    metrics = guess.ranking.metrics
    if len(metrics) > 1:
        ids = [re.sub(r"\W+", "-", header.lower()).strip("-") for header in metrics]
        unique = ids if all(ids) and len(set(ids)) == len(ids) else list(metrics)
        return {
            track: {
                "name": metric_name(header),
                "column": header,
                "metric": metric_name(header),
                "better": better,
            }
            for track, (header, better) in zip(unique, metrics.items(), strict=True)
        }
    metric = metric_name(next(iter(metrics), "score"))
    return {
        track: {"name": track if guess.tracks else "Results", "metric": metric, "better": better}
        | ({"cases": list(guess.ranking.cases)} if guess.ranking.cases else {})
        for track, better in (guess.tracks or {DEFAULT_TRACK: guess.ranking.better}).items()
    }


def _yaml(value: dict[str, Any]) -> str:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=10_000)


def _commented(text: str, indent: str = "") -> str:
    return "".join(f"{indent}# {line}\n" for line in text.splitlines())
