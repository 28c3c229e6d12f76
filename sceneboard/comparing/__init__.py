"""Tells what changed between two versions of a leaderboard."""

from sceneboard.comparing.changes import Changes, Published, compare
from sceneboard.comparing.published import diff, read_published

__all__ = ["Changes", "Published", "compare", "diff", "read_published"]
