"""Words a site.yaml for a table whose columns have been guessed."""

import re
from typing import Any

import yaml

from sceneboard.scoring.tracks import DEFAULT_TRACK
from sceneboard.starter.guesses import Guess

MODELS_SHOWN = 3

_HEAD = """\
# Drafted from the table's columns. Check the guesses, above all each track's `better`.
title: Leaderboard
# tagline: What the benchmark asks, in one sentence.
# links: {paper: https://example.org/paper, code: https://example.org/code}
# accent: "#2f6f5e"
"""


def draft_site_file(guess: Guess) -> str:
    """Other columns are only suggested, in comments, because naming one publishes it."""
    parts = [_HEAD]
    if guess.renamed:
        parts.append("# What the table calls our columns.\n" + _yaml({"columns": guess.renamed}))
    parts.append("# Each track is one leaderboard.\n" + _yaml({"tracks": _tracks(guess)}))

    extras: dict[str, Any] = {}
    if guess.other_numbers:
        extras["components"] = {header: header for header in guess.other_numbers}
    if guess.groupings:
        extras["groups"] = guess.groupings
    if extras:
        parts[-1] += "    # To show other columns as sub-scores, or to split a track by them:\n"
        parts[-1] += _commented(_yaml(extras), indent="    ")

    models = {model: {"name": model, "provider": ""} for model in guess.models[:MODELS_SHOWN]}
    parts.append(
        "# Names to show, and providers for colours and marks:\n" + _commented(_yaml({"models": models}))
    )
    return "\n".join(parts)


def _tracks(guess: Guess) -> dict[str, dict[str, str]]:
    if len(guess.metrics) > 1:
        ids = [re.sub(r"\W+", "-", header.lower()).strip("-") for header in guess.metrics]
        unique = ids if all(ids) and len(set(ids)) == len(ids) else list(guess.metrics)
        return {
            track: {"name": header, "column": header, "metric": header, "better": better}
            for track, (header, better) in zip(unique, guess.metrics.items(), strict=True)
        }
    header, better = next(iter(guess.metrics.items()), ("score", "higher"))
    metric = "Score" if header.lower() == "score" else header
    names = {track: track for track in guess.tracks} or {DEFAULT_TRACK: "Results"}
    return {track: {"name": name, "metric": metric, "better": better} for track, name in names.items()}


def _yaml(value: dict[str, Any]) -> str:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=10_000)


def _commented(text: str, indent: str = "") -> str:
    return "".join(f"{indent}# {line}\n" for line in text.splitlines())
