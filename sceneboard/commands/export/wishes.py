"""Checks the ids that an author asks for by option."""

from collections.abc import Iterable, Sequence

from sceneboard.model.spelling import suggestion
from sceneboard.problems import Problems
from sceneboard.wording import name_some


def refuse_unknown(
    option: str, kind: str, wanted: Iterable[str], known: Sequence[str], problems: Problems
) -> None:
    """Report each of `wanted` that is not `known`, with the likeliest that is."""
    for name in (name for name in wanted if name not in known):
        fix = f"use one of {name_some(known, 10)}." if known else f"remove {option}."
        problems.add(option, "", f"there is no {kind} '{name}'.", suggestion(name, known) + fix)
