"""Leaves out what a snapshot still holds of the runs that a re-run has replaced."""

from dataclasses import replace

from sceneboard.snapshot.reader import Snapshot


def without_replaced_runs(snapshot: Snapshot) -> Snapshot:
    """A replaced track's usage logs, explanations and error maps tell of the runs that gave way."""
    replaced = [name for name, track in snapshot.tracks.items() if track.replaced_by]
    if not replaced:
        return snapshot
    return replace(
        snapshot,
        calls=snapshot.calls[~snapshot.calls["track"].isin(replaced)],
        explanations={key: why for key, why in snapshot.explanations.items() if key.track not in replaced},
        derived=[artifact for artifact in snapshot.derived if artifact.owner.track not in replaced],
        scorers={track: scorer for track, scorer in snapshot.scorers.items() if track not in replaced},
    )
