"""Applies the rules for numbers: from trials to ranked boards."""
