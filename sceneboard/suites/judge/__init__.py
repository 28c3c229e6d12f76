"""Scores that a model judge gave. Nothing here calls one: `judging` does, and stores what this reads."""
