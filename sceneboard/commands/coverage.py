"""How `run` and `score --judge` end: with how much of the work is done, and what it cost."""

from collections.abc import Mapping

from sceneboard.problems import CheckFailed
from sceneboard.progress import say


def report_coverage(counts: Mapping[str, int], things: str, done: str, spent: float | None) -> None:
    """Say '8 of 8 trials answered', where `done` is a key of `counts`. Raises CheckFailed if any are left."""
    summary = f"{counts[done]:,} of {counts['expected']:,} {things} {done}"
    summary += f", for ${spent:,.2f} at list prices." if spent else "."
    if counts[done] < counts["expected"]:
        left = f"{counts['blocked']:,} blocked, {counts['pending']:,} pending"
        raise CheckFailed(f"{summary} {left}. Run it again.")
    say(summary)
