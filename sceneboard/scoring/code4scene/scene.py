"""A scene snapshot as arrays, in Unreal's frame: centimetres, Z up."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, repeat
from operator import itemgetter
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from sceneboard.scoring.code4scene.looks import FIELDS, Indices, Looks, Malformed, Mask
from sceneboard.scoring.values import as_object, clipped

Floats = NDArray[np.float64]
Actor = dict[str, Any]

LOCATION_CM = 0.1
ROTATION_DEGREES = 0.01
SCALE = 1e-4
SLACK = 1e-9
FARTHEST = 1e11
"""Coordinates are clipped to this before arithmetic that would overflow."""
_TIE_FIELDS = (*FIELDS, "transform", "bounds")
_TRANSFORM = ("location_cm", "rotation_deg", "scale")
_BOUNDS = ("origin_cm", "extent_cm")


@dataclass(frozen=True)
class Actors:
    """Some of a scene's actors. Indexing selects among them."""

    records: list[Actor]
    """The whole scene, as it was read."""
    looks: Looks
    index: Indices
    """Positions in `records`."""
    look: Indices
    numbers: Floats
    """Each actor's location, rotation, scale, box centre and half sizes. A box that is not given is NaN."""
    quaternion: Floats

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, chosen: Any) -> "Actors":
        arrays = (self.index, self.look, self.numbers, self.quaternion)
        return Actors(self.records, self.looks, *(array[chosen] for array in arrays))

    @property
    def location(self) -> Floats:
        return self.numbers[..., 0:3]

    @property
    def rotation(self) -> Floats:
        return self.numbers[..., 3:6]

    @property
    def scale(self) -> Floats:
        return self.numbers[..., 6:9]

    @property
    def centre(self) -> Floats:
        return self.numbers[..., 9:12]

    @property
    def extent(self) -> Floats:
        return self.numbers[..., 12:15]

    def trait(self, name: str) -> Indices:
        """An attribute of each actor's look."""
        distinct, inverse = np.unique(self.look, return_inverse=True)
        return np.array([getattr(self.looks.all[look], name) for look in distinct], np.intp)[inverse]

    def tie_order(self) -> Indices:
        """Orders actors that are otherwise as good as each other, whatever their order in the file."""
        keys = [_tie_key(self.records[index]) for index in self.index]
        return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.intp)

    def boxes(self, **marks: str) -> list[dict[str, Any]]:
        """Labelled boxes in glTF's frame: metres, Y up. An actor with no bounds is a point at its pivot."""
        centre = np.where(np.isnan(self.centre), self.location, self.centre)
        centre, extent = (
            part.clip(-FARTHEST, FARTHEST)[:, [0, 2, 1]] / 100
            for part in (centre, np.abs(np.nan_to_num(self.extent)))
        )
        lows, highs = (corner.round(4).tolist() for corner in (centre - extent, centre + extent))
        labels = (clipped(str(self.records[index].get("label", "")), 100) for index in self.index)
        return [
            marks | {"label": label, "min": low, "max": high}
            for label, low, high in zip(labels, lows, highs, strict=True)
        ]


def identity(actor: Actor) -> Any:
    get = actor.get
    return get("stable_actor_id") or get("actor_guid") or get("label") or get("actor_path")


def _tie_key(actor: Actor) -> bytes:
    fields = {name: actor.get(name) for name in _TIE_FIELDS}
    try:
        return orjson.dumps([fields, identity(actor)], str, orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError:
        # orjson takes no integer over 64 bits, and no half of a surrogate pair.
        return ascii([actor["transform"][name] for name in _TRANSFORM]).encode()


def angle(first: Actors, second: Actors) -> Floats:
    cosine = np.abs(np.einsum("...i,...i->...", first.quaternion, second.quaternion))
    degrees: Floats = np.degrees(2 * np.arccos(np.minimum(1, cosine)))
    return degrees


def differs(first: Floats, second: Floats, limit: float) -> Mask:
    return np.asarray((np.abs(first - second) > limit).any(axis=-1))


def changed_transforms(before: Actors, after: Actors) -> Indices:
    """How many of location, rotation and scale have changed."""
    moved = differs(before.location, after.location, LOCATION_CM).astype(np.intp)
    return (
        moved + (angle(before, after) > ROTATION_DEGREES + SLACK) + differs(before.scale, after.scale, SCALE)
    )


def unchanged(before: Actors, after: Actors) -> Mask:
    same: Mask = changed_transforms(before, after) == 0
    doubtful = same & (before.look != after.look)
    same[doubtful] = before.looks.changed_fields(before.look[doubtful], after.look[doubtful]) == 0
    return same


def export_failed(snapshot: Any) -> bool:
    metadata = as_object(snapshot).get("export_metadata")
    return metadata is not None and as_object(metadata).get("status") != "success"


def read_scene(snapshot: Any, looks: Looks, *, need_bounds: bool = False) -> Actors:
    """Raises Malformed, naming the first actor at fault."""
    records = as_object(snapshot).get("actors")
    if not isinstance(records, list):
        raise Malformed("it has no list of `actors`")
    if export_failed(snapshot):
        raise Malformed("its export did not succeed")
    if snapshot.get("actor_count") not in (None, len(records)):
        raise Malformed("`actor_count` is not the number of actors")
    try:
        return _read_actors(records, looks, need_bounds)
    except Malformed as error:
        fault, start, end = error, 0, len(records)
    # Halving finds the actor for no more work than one reading.
    while end - start > 1:
        middle = (start + end) // 2
        try:
            _read_actors(records[start:middle], looks, need_bounds)
            start = middle
        except Malformed as earlier:
            fault, end = earlier, middle
    raise Malformed(f"in actor {end}, {fault}")


def read_candidate(snapshot: Any, looks: Looks, *, need_bounds: bool = True) -> Actors:
    """A candidate must also be well-formed in the fields that no score reads."""
    actors = read_scene(snapshot, looks, need_bounds=need_bounds)

    def column(name: str) -> list[Any]:
        return list(map(dict.get, actors.records, repeat(name)))

    if not _all_text(column("label")):
        raise Malformed("every actor needs a `label`")
    for name in ("stable_actor_id", "actor_path", "logical_object_id"):
        if not _all_text(column(name), type(None)):
            raise Malformed(f"`{name}` must be text or null")
    tags = column("actor_tags")
    if not (_types(tags) <= {list, type(None)} and _all_text(list(chain.from_iterable(filter(None, tags))))):
        raise Malformed("`actor_tags` must be a list of tags")
    return actors


def _read_actors(records: list[Any], looks: Looks, need_bounds: bool) -> Actors:
    if not _types(records) <= {dict}:
        raise Malformed("an object is expected")
    bounds = list(map(dict.get, records, repeat("bounds")))
    pose = _vectors(map(dict.get, records, repeat("transform")), "transform", _TRANSFORM)
    if need_bounds or None not in bounds:
        box = _vectors(bounds, "bounds", _BOUNDS)
    else:
        box = np.full((len(records), 6), np.nan)
        box[[given is not None for given in bounds]] = _vectors(
            (given for given in bounds if given is not None), "bounds", _BOUNDS
        )
    index = np.arange(len(records))
    return Actors(
        records, looks, index, looks.of(records), np.hstack([pose, box]), _quaternions(pose[:, 3:6])
    )


def _vectors(objects: Iterable[Any], field: str, names: tuple[str, ...]) -> Floats:
    fault = Malformed(f"`{field}` needs {', '.join(names)}, each three finite numbers")
    try:
        vectors = list(chain.from_iterable(map(itemgetter(*names), objects)))
        flat = list(chain.from_iterable(vectors))
        if not (set(map(len, vectors)) <= {3} and _types(flat) <= {int, float}):
            raise fault
        numbers = np.fromiter(flat, np.float64, len(flat))
    except (KeyError, TypeError, OverflowError):
        raise fault from None
    if not np.isfinite(numbers).all():
        raise fault
    return numbers.reshape(-1, 3 * len(names))


def _quaternions(rotation: Floats) -> Floats:
    half = np.radians(rotation.T) / 2
    (sp, sy, sr), (cp, cy, cr) = np.sin(half), np.cos(half)
    return np.column_stack(
        [
            cr * sp * sy - sr * cp * cy,
            -cr * sp * cy - sr * cp * sy,
            cr * cp * sy - sr * sp * cy,
            cr * cp * cy + sr * sp * sy,
        ]
    )


def _types(values: list[Any]) -> set[type]:
    return set(map(type, values))


def _all_text(values: list[Any], *others: type) -> bool:
    return _types(values) <= {str, *others} and "" not in values
