"""One open asset, and how it is being looked at."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneboard.artifacts.formats import GLTF, scene_suffix
from sceneboard.artifacts.frame import Frame
from sceneboard.artifacts.geometry import Assembly, Floats, Part, Volume
from sceneboard.artifacts.gltf import PackedScene
from sceneboard.artifacts.source import Source
from sceneboard.artifacts.splats.recognising import holds_splats
from sceneboard.artifacts.transforms import extremes, transformed
from sceneboard.artifacts.voxels import anatomical_axes, corners, default_window, labels_of
from sceneboard.browser.studio import decoded
from sceneboard.inspection.camera import CameraPose
from sceneboard.inspection.canvas import Canvas
from sceneboard.inspection.catalogue import Json, ToolError
from sceneboard.inspection.geometry import centroid_and_bounds, vertices
from sceneboard.inspection.lease import Lease
from sceneboard.wording import name_some

PLANES = ("sagittal", "coronal", "axial")


@dataclass
class Display:
    """The viewer's inspection state (site_src/scripts/inspection/state.js), in the source's coordinates."""

    mode: str = "surface"
    opacity: dict[str, float] = field(default_factory=lambda: {"base": 1, "mask": 0.5, "clip_cap": 1})
    hidden: list[str] = field(default_factory=list)
    selected: list[str] = field(default_factory=list)
    clip: Json = field(default_factory=dict)
    marks: list[Json] = field(default_factory=list)
    mask: Json = field(default_factory=lambda: {"visible": True, "label": None, "colormap": "red"})
    window: tuple[float, float] | None = None
    crosshair: list[float] | None = None
    crosshairShown: bool = False


class Session:
    """An asset and its mask, with a camera and display settings. `canvas` draws it."""

    def __init__(
        self,
        canvas: Canvas,
        path: Path,
        asset: Assembly | Volume,
        mask: Volume | None,
        seconds: float = math.inf,
        focus: Floats | None = None,
        source: Source | None = None,
    ) -> None:
        self.path, self.asset, self.lease = path, asset, Lease(seconds)
        self._canvas, self._source = canvas, source
        self._packed: PackedScene | None = None
        self.mask = mask
        self.display = Display()
        self.image_size = (768, 768)
        """Of the last render, whose pixels `pick` takes."""
        self.plane = "axial"
        self._anchor: tuple[Floats, Floats] | None = None
        """The focus at the last change of volume, and the centre of the voxel that then stood for it."""
        self.up, self.unit = asset.up, asset.unit
        if isinstance(asset, Volume):
            self.box = extremes(corners(asset))
            self.display.mode, self.display.window = "mpr_axial", default_window(asset)
            self.move_crosshair(np.round((np.array(asset.voxels.shape) - 1) / 2))
        else:
            self.box = extremes(vertices(asset.parts)) if focus is None else focus
        self.camera = CameraPose.starting(self.box, self.up)
        normal = Frame(self.up, "").to_page[1, :3].astype(int).tolist()
        self.display.clip = {
            "enabled": False,
            "origin": self.box.mean(axis=0).tolist(),
            "normal": normal,
            "cap": False,
        }

    @property
    def kind(self) -> str:
        """What agents are told: `nifti` for a volume of any format, and `mesh` for all else."""
        return "nifti" if isinstance(self.asset, Volume) else "mesh"

    @property
    def assembly(self) -> Assembly:
        """The asset, for a tool that needs parts. Raises ToolError for a volume."""
        if isinstance(self.asset, Volume):
            raise ToolError("This scene is a volume, which has no parts.")
        return self.asset

    @property
    def volume(self) -> Volume:
        """The asset, for a tool that needs voxels. Raises ToolError for anything else."""
        if isinstance(self.asset, Assembly):
            raise ToolError("This needs a volume, and this scene is a mesh.")
        return self.asset

    def view_state(self, camera: CameraPose) -> Json:
        """What the viewer needs to draw the asset as it is set, from `camera`."""
        return asdict(self.display) | {"eye": camera.as_json()}

    def picture(self, camera: CameraPose, width: int, height: int, background: str, **instead: Any) -> bytes:
        """The asset as it is now set, as a PNG. `instead` replaces fields of `display` for this picture."""
        state = self.view_state(camera) | instead
        return decoded(self.ask("inspect", state=state, width=width, height=height, background=background))

    def pick(self, x: int, y: int, width: int, height: int) -> Any:
        """The `point` and part's `name` under a pixel of a picture of this size, or None."""
        return self.ask("pick", state=self.view_state(self.camera), x=x, y=y, width=width, height=height)

    def ask(self, function: str, **request: object) -> Any:
        """Call a function of site_src/scripts/studio.js, with this asset loaded."""
        if self._packed is None:
            # A glTF is read without its materials and a splat as points, so both are drawn from the file.
            if self._source and (scene_suffix(self.path) in GLTF or holds_splats(self.path)):
                self._packed = self._canvas.pack_file(self._source)
            else:
                self._packed = self._pack_asset()
        return self._canvas.ask(self.path, self._packed, function, **request)

    def repack(self) -> None:
        """Draw the asset and mask as they now are, after a segmentation."""
        self._packed = self._pack_asset()

    def _pack_asset(self) -> PackedScene:
        return self._canvas.pack_asset(self.path, self.asset, self.mask)

    @property
    def focus_world(self) -> Floats:
        """The crosshair, but not rounded to each grid in turn: switching there and back must not move it."""
        crosshair = np.array(self.display.crosshair)
        if self._anchor is None:
            return crosshair
        exact, rounded = self._anchor
        return np.where(np.isclose(crosshair, rounded, rtol=0, atol=1e-6), exact, crosshair)

    def change_volume(self, path: Path, volume: Volume) -> None:
        """Show another scan of the same space. Raises ToolError if it does not cover the crosshair."""
        focus = self.focus_world
        voxel = _nearest_voxel(volume, focus)
        if (voxel < 0).any() or (voxel >= volume.voxels.shape).any():
            raise ToolError("The crosshair lies outside that sequence. Move it, and switch again.")
        self.path, self.asset, self._packed = path, volume, None
        self.box, self.display.window = extremes(corners(volume)), default_window(volume)
        self.move_crosshair(voxel)
        self._anchor = focus, np.array(self.display.crosshair)

    def parts_named(self, patterns: Iterable[str]) -> list[Part]:
        """Each pattern is a part's name or kind, exactly or with * and ?."""
        chosen: list[Part] = []
        for pattern in patterns:
            found = [part for part in self.assembly.parts if pattern in (part.name, part.kind)] or [
                part
                for part in self.assembly.parts
                if any(fnmatchcase(text.lower(), pattern.lower()) for text in (part.name, part.kind))
            ]
            if not found:
                raise ToolError(
                    f"No part matches '{pattern}'. Parts include {name_some(names_of(self.assembly.parts))}."
                )
            chosen += found
        return chosen

    def voxel_at(self, point: Any) -> NDArray[np.int_]:
        """The indices of the nearest voxel inside the volume, for one point or a row for each of many."""
        last = np.array(self.volume.voxels.shape) - 1
        return _nearest_voxel(self.volume, point).clip(0, last).astype(int)

    def move_crosshair(self, voxel: NDArray[Any]) -> None:
        """Put the crosshair on a voxel, or on the nearest one inside the volume."""
        inside = np.clip(voxel, 0, np.array(self.volume.voxels.shape) - 1)
        self.display.crosshair = transformed(inside, self.volume.affine).tolist()

    def planes(self) -> Json:
        """The crosshair's slice in each plane."""
        voxel, shape = self.voxel_at(self.display.crosshair), self.volume.voxels.shape
        return {
            plane: {"index": int(voxel[axis]), "fraction": voxel[axis] / max(shape[axis] - 1, 1)}
            for plane, (axis, _) in zip(PLANES, anatomical_axes(self.volume), strict=True)
        }

    def labels(self) -> dict[int, int]:
        """The voxel count of each label in the mask."""
        return labels_of(self.mask) if self.mask else {}

    def label(self, mask_id: int | str) -> int:
        """The label that an agent names. Raises ToolError if the mask has none such."""
        known = {str(label): label for label in self.labels()}
        if str(mask_id) not in known:
            raise ToolError(f"There is no mask {mask_id}. The masks are: {name_some(known, 30) or 'none'}.")
        return known[str(mask_id)]

    def regions(self, only: int | None = None) -> list[Json]:
        """Each label's size and place, measured on the mask's own grid."""
        if self.mask is None:
            return []
        voxels = self.mask.voxels
        indices = np.argwhere(voxels != 0 if only is None else voxels == only)
        labels = voxels[tuple(indices.T)]
        regions = []
        for label in np.unique(labels):
            points = transformed(indices[labels == label].astype(float), self.mask.affine)
            on_scan = self.voxel_at(points)
            fullest = (
                int(np.bincount(on_scan[:, axis]).argmax()) for axis, _ in anatomical_axes(self.volume)
            )
            regions.append(
                {
                    "mask_id": int(label),
                    "voxel_count": len(points),
                    "volume_mm3": len(points) * abs(np.linalg.det(self.mask.affine)),
                    **centroid_and_bounds(points),
                    "best_slices": dict(zip(PLANES, fullest, strict=True)),
                }
            )
        return regions


def _nearest_voxel(volume: Volume, point: Any) -> Floats:
    """Its indices may lie outside the volume."""
    return np.floor(transformed(np.array(point, float), np.linalg.inv(volume.affine).astype(float)) + 0.5)


def names_of(parts: Iterable[Part]) -> list[str]:
    """The parts' names, each once, in order."""
    return list(dict.fromkeys(part.name for part in parts))
