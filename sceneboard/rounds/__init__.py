"""Rounds: the public standings of one day, stored in a snapshot so that they can be cited."""
