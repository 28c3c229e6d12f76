"""Regenerates snapshot/ in place."""

from pathlib import Path

from scripts.example.generate import generate

generate(Path(__file__).parents[2] / "snapshot")
