"""Packs a splat in three stages: a preview, every Gaussian, and then the harmonics."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from sceneboard.artifacts.frame import Frame
from sceneboard.artifacts.splats import preview
from sceneboard.artifacts.splats.describing import manifest_of
from sceneboard.artifacts.splats.gaussians import MOST_DEGREE, Splats, blocks, coefficient_count
from sceneboard.artifacts.splats.ordering import morton_order
from sceneboard.artifacts.splats.parts import PART, geometry_file, harmonics_file
from sceneboard.artifacts.splats.placing import basis
from sceneboard.artifacts.splats.precision import preview_steps, steps_for
from sceneboard.artifacts.splats.rounding import SHAPE_PLANES, Steps, harmonic_levels, shape_levels
from sceneboard.artifacts.splats.survey import Survey, survey
from sceneboard.artifacts.transforms import Array
from sceneboard.cache import Cache, Entry

_MOST_THREADS = 4
_MOST_SHIFT = 1000
"""A harmonic that changes a colour by more, or is not a number, is damage."""
_LOOKING_DOWN = 0.45
"""The sine of the angle from which readers mostly see a scene."""


def pack_splats(splats: Splats, cache: Cache, scale: float = 1) -> Entry:
    """The entry's value is a scene's manifest. The harmonics take the place of textures.

    `scale` is the page's length for one of the source's.
    """
    found = survey(splats)
    frame = replace(Frame.around(splats.up, splats.unit, *found.focus), scale=scale)
    steps, budget = steps_for(splats, found), preview.preview_budget(len(splats))
    lean = -_LOOKING_DOWN * frame.to_page[1, :3] / scale
    parts = [slice(start, start + PART) for start in range(0, len(splats), PART)]

    def store(data: bytes) -> str:
        return cache.add_blob(data, ".bin.gz")

    def write_geometry(rows: slice) -> tuple[str, Array]:
        shapes, sums = _shapes_and_sums(leaning, order[rows], starts - rows.start, steps)
        return store(geometry_file(codes[rows], shapes, steps, rows.start // PART, len(splats))), sums

    def write_harmonics(rows: slice) -> str:
        return store(harmonics_file([plane.take(order[rows]) for plane in harmonics], rows.start // PART))

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        # 1. Sort the Gaussians, while their harmonics are read and rounded.
        sorting = pool.submit(morton_order, splats.positions, steps)
        harmonics, leaning = _round_harmonics(splats, steps, lean, pool)
        order, codes = sorting.result()
        gaps = codes ^ np.roll(codes, 1)
        starts = preview.cell_starts(gaps, budget)
        gaps = gaps[starts]

        # 2. Write the parts. The same pass adds up the cells that the preview is made from.
        geometry = pool.map(write_geometry, parts)
        later = pool.map(write_harmonics, parts if len(harmonics) else [])
        names, sums = [], np.zeros((preview.SUM_ROWS, len(starts)))
        for rows, (name, own) in zip(parts, geometry, strict=True):
            names.append(name)
            _add_run(sums, own, starts, rows.start)

        # 3. Make the preview, while the harmonics are compressed.
        stages = {}
        if budget:
            few = preview.merged(sums, gaps, budget, steps.centre, splats.up)
            stages["preview"] = [store(_preview_file(few, found))]
        stages |= {"geometry": names, "textures": list(later)}
    manifest = manifest_of(splats, found, frame, lean, stages, cache)
    return Entry(manifest, tuple(manifest["bytes"]))


def _round_harmonics(
    splats: Splats, steps: Steps, lean: Array, pool: ThreadPoolExecutor
) -> tuple[Array, Splats]:
    """Their planes, and the Gaussians with the colours that they have when seen along `lean`.

    The first two stages then look as the last will. The page takes `lean` off the direction of view.
    """
    each = coefficient_count(min(splats.degree, MOST_DEGREE))
    planes = np.empty((3 * each, len(splats)), np.uint8)
    if not (harmonics := splats.harmonics):
        return planes, splats
    colours = np.empty_like(splats.colours)
    first_band = basis(lean[None])[0, :3, None, None].astype(np.float32)

    @np.errstate(all="ignore")
    def round_block(rows: slice) -> None:
        coefficients = harmonics(rows)[:each]
        planes[:, rows] = harmonic_levels(coefficients, steps)
        shift = (first_band * coefficients[:3]).sum(0)
        colours[:, rows] = splats.colours[:, rows] + np.where(np.abs(shift) < _MOST_SHIFT, shift, 0)

    list(pool.map(round_block, blocks(len(splats))))
    return planes, replace(splats, colours=colours)


def _shapes_and_sums(splats: Splats, order: Array, starts: Array, steps: Steps) -> tuple[Array, Array]:
    """The planes of the Gaussians at `order`, and the sums of the cells that they lie in."""
    starts = _within(starts, slice(0, len(order)))
    shapes, sums = np.empty((SHAPE_PLANES, len(order)), np.uint8), np.zeros((preview.SUM_ROWS, len(starts)))
    for rows in blocks(len(order)):
        run = splats.only(order[rows])
        shapes[:, rows] = shape_levels(run, steps)
        _add_run(sums, preview.cell_sums(run, _within(starts, rows), steps.centre), starts, rows.start)
    return shapes, sums


def _within(starts: Array, rows: slice) -> Array:
    """Where cells start in a run of rows. The first may have begun before it."""
    inside = starts[starts.searchsorted(rows.start, "right") : starts.searchsorted(rows.stop)]
    return np.concatenate([[0], inside - rows.start])


def _add_run(sums: Array, own: Array, starts: Array, first_row: int) -> None:
    first = starts.searchsorted(first_row, "right") - 1
    sums[:, first : first + own.shape[1]] += own


def _preview_file(few: Splats, whole: Survey) -> bytes:
    steps = preview_steps(whole, survey(few))
    order, codes = morton_order(few.positions, steps)
    return geometry_file(codes, shape_levels(few.only(order), steps), steps, 0, len(few))
