"""Starts a snapshot: a small sample, or a draft around the author's own table."""

from sceneboard.starter.folder import NewSnapshot, init

__all__ = ["NewSnapshot", "init"]
