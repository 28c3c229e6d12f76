"""Turn benchmark results into a project page, leaderboard, 3D case explorer and gallery."""

__version__ = "0.1.0"
