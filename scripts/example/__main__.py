"""Regenerates snapshot/ in place."""

from scripts.example import SNAPSHOT
from scripts.example.generate import generate

generate(SNAPSHOT)
