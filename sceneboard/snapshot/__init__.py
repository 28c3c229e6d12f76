"""Reads a snapshot folder into a validated model."""

from sceneboard.snapshot.reader import Snapshot, read_snapshot

__all__ = ["Snapshot", "read_snapshot"]
