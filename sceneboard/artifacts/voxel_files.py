"""How voxels are stored for the viewer: in the smallest type that keeps their values."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from sceneboard.artifacts.geometry import Volume

_VOXELS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Encoding:
    """A voxel's value is its stored number plus `offset`."""

    type: str
    low: float
    high: float
    """The least and greatest finite values."""
    is_rounded: bool = False

    @classmethod
    def of(cls, voxels: NDArray[Any]) -> "Encoding":
        """Every value is kept, NaN included, except that 64-bit fractions are rounded to 32 bits."""
        low, high, is_whole = np.inf, -np.inf, True
        for slab in slabs(voxels):
            finite = slab[np.isfinite(slab)] if slab.dtype.kind == "f" else slab
            if finite.size:
                low, high = min(low, float(finite.min())), max(high, float(finite.max()))
            if is_whole and slab.dtype.kind == "f":
                is_whole = finite.size == slab.size and np.array_equal(slab, np.rint(slab))
        if low > high:
            low = high = 0.0
        largest = max(-low, high)

        if is_whole and high - low < 2**16 and largest < 2**53:
            return cls("uint8" if high - low < 2**8 else "uint16", low, high)
        if _fits_float32(voxels, tolerance=0):
            return cls("float32", low, high)
        if not is_whole and _fits_float32(voxels, tolerance=1e-7):
            return cls("float32", low, high, is_rounded=True)
        return cls("float64", low, high, is_rounded=voxels.dtype.kind != "f" and largest >= 2**53)

    @property
    def offset(self) -> float:
        return self.low if self.type.startswith("uint") else 0

    def stored(self, voxels: NDArray[Any]) -> NDArray[Any]:
        """The numbers to write for these voxels."""
        if self.offset:
            # A difference that overflows a signed type is right again once it is read as unsigned.
            is_narrow = voxels.dtype.kind in "bf" and voxels.itemsize < 4
            wide = voxels.astype(np.float32) if is_narrow else voxels
            voxels = wide - wide.dtype.type(self.offset)
        return voxels.astype(np.dtype(self.type).newbyteorder("<"), copy=False)


def _fits_float32(voxels: NDArray[Any], tolerance: float) -> bool:
    if voxels.dtype.kind == "f" and voxels.itemsize <= 4:
        return True
    with np.errstate(over="ignore"):
        return all(
            np.allclose(slab.astype(np.float32), slab.astype(float), tolerance, 0, equal_nan=True)
            for slab in slabs(voxels)
        )


def slabs(voxels: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """The voxels a few slices at a time, so that work on them needs little memory."""
    depth = max(1, _VOXELS_AT_ONCE // (voxels.shape[0] * voxels.shape[1]))
    for start in range(0, voxels.shape[2], depth):
        yield voxels[:, :, start : start + depth]


def thinning_steps(volume: Volume, most: int) -> list[int]:
    """The step along each axis that keeps at most `most` voxels. The finest axes give way first."""
    steps = np.ones(3, int)
    shape = np.array(volume.voxels.shape)
    while math.prod((-(-shape // steps)).tolist()) > most:
        steps[np.where(steps < shape, steps * volume.spacing, np.inf).argmin()] += 1
    return list(map(int, steps))


def every(voxels: NDArray[Any], steps: list[int]) -> NDArray[Any]:
    """Every nth voxel along each axis."""
    return voxels[:: steps[0], :: steps[1], :: steps[2]]


def bricks(voxels: NDArray[Any], edge: int) -> Iterator[NDArray[Any]]:
    """Cubes of `edge` voxels a side, cut short at the far sides, with the first axis fastest."""
    width, height, depth = voxels.shape
    for z in range(0, depth, edge):
        for y in range(0, height, edge):
            for x in range(0, width, edge):
                yield voxels[x : x + edge, y : y + edge, z : z + edge]


def voxel_file(header: dict[str, Any], values: NDArray[Any]) -> bytes:
    """The header's length, the header as JSON, then the values with the first axis fastest."""
    text = orjson.dumps(header | {"type": values.dtype.name})
    # A typed array in the browser must start at a multiple of its item's size.
    text += b" " * (-(4 + len(text)) % 8)
    return len(text).to_bytes(4, "little") + text + values.tobytes("F")
