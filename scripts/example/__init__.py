"""Generates the sample snapshot: `python -m scripts.example`."""

from pathlib import Path

SNAPSHOT = Path(__file__).parents[2] / "snapshot"
