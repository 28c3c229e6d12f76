"""Reads a snapshot folder into a validated model."""
