"""What every reader returns: an assembly or a volume, in the source's own axes, units and precision."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from sceneboard.artifacts.srgb import linear
from sceneboard.artifacts.transforms import transformed
from sceneboard.model.stated_frame import UpAxis

Floats = NDArray[np.float64]

MOST_VOXELS = 1_000_000_000
MOST_POINTS = 100_000_000


@dataclass(frozen=True)
class Surface:
    """How a shape looks: its colour, texture and finish."""

    name: str = ""
    colour: tuple[float, ...] = (0.52, 0.55, 0.6, 1)
    """Linear RGBA."""
    texture: bytes | None = None
    """An encoded picture, which multiplies the colour."""
    roughness: float = 0.6
    metallic: float = 0
    is_cut_out: bool = False
    """Whether the texture's alpha makes holes, as between leaves."""
    normal_texture: bytes | None = None
    glow: tuple[float, ...] = (0, 0, 0)
    """The linear RGB that it gives off."""
    glow_texture: bytes | None = None
    """Multiplies the glow."""

    @property
    def needs_uvs(self) -> bool:
        return bool(self.texture or self.normal_texture or self.glow_texture)


WHITE = Surface(colour=(1, 1, 1, 1))


@dataclass(frozen=True, eq=False)
class Shape:
    """Triangles, or points if there are no faces. Parts that repeat a shape share the object."""

    positions: Floats
    faces: NDArray[np.integer[Any]] | None
    surface: Surface = Surface()
    normals: Floats | None = None
    colours: Floats | None = None
    """Linear RGB for each position."""
    uvs: Floats | None = None
    """With v pointing down, as glTF has it."""


@dataclass(frozen=True)
class Part:
    """One named, selectable thing. `transform` is the 4 x 4 matrix that puts its shapes in place."""

    name: str
    shapes: tuple[Shape, ...]
    transform: Floats = field(default_factory=lambda: np.eye(4))
    kind: str = ""
    """What the part is one of: an IFC class, a CAD part, a chemical element."""

    def placed(self, shape: Shape) -> Floats:
        """The positions of one of its shapes, in the assembly's coordinates."""
        return transformed(shape.positions, self.transform)


@dataclass(frozen=True)
class Landmarks:
    """Named points to measure between, such as atoms or a robot's link frames."""

    names: list[str] = field(default_factory=list)
    positions: Floats = field(default_factory=lambda: np.empty((0, 3)))


@dataclass(frozen=True)
class Assembly:
    """Whatever is made of triangles or points: a mesh, a cloud, a building, a robot or a molecule."""

    parts: list[Part]
    up: UpAxis
    unit: str = ""
    """Empty where neither the format nor the author says."""
    facts: dict[str, Any] = field(default_factory=dict)
    """What the format records beyond geometry, for summaries. Never published."""
    landmarks: Landmarks = field(default_factory=Landmarks)


@dataclass(frozen=True)
class Volume:
    """Only voxels and their geometry. No other header field gets this far."""

    voxels: NDArray[Any]
    affine: Floats
    """From a voxel's indices to its centre, in RAS millimetres."""
    up: ClassVar[UpAxis] = "Z"
    unit: ClassVar[str] = "mm"

    @property
    def spacing(self) -> Floats:
        """The distance between voxels along each array axis, in millimetres."""
        return np.sqrt((self.affine[:3, :3] ** 2).sum(axis=0))  # type: ignore[no-any-return]


def hex_surface(colour: str, roughness: float = 0.45) -> Surface:
    """A plain surface of an sRGB colour, written with no #, such as "ff8800"."""
    return Surface(
        colour=(*linear([level / 255 for level in bytes.fromhex(colour)]).tolist(), 1), roughness=roughness
    )


def check_count(count: int, most: int, what: str) -> None:
    """Raise ValueError if a file has more than `most` of `what`, such as "points".

    Call this with a header's figure, before anything of that size is allocated.
    """
    if count > most:
        raise ValueError(f"it has {count:,} {what}, and the limit is {most:,}")
