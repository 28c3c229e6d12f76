"""Generates the assets and invented scores of examples/science: `python -m scripts.science_example`."""
