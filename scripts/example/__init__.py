"""Generates the sample snapshot: `python -m scripts.example`."""
