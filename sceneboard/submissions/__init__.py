"""Admits other teams' entries, which are strangers' data. docs/submissions.md states the guards.

The benchmark is read first and alone, and gives the rules. A submission is read against them, and its rows
join the snapshot only if no other entry changes.
"""
