"""Draws atoms as balls, and bonds as sticks in the colours of their two atoms."""

from functools import cache

import gemmi
import numpy as np
from numpy.typing import NDArray

from sceneboard.artifacts.geometry import Floats, Landmarks, Part, Shape, Surface, check_count, hex_surface
from sceneboard.artifacts.modelling.solids import tube
from sceneboard.artifacts.transforms import transformed

Bonds = NDArray[np.intp]

MOST_ATOMS = 100_000
STICK_RADIUS = 0.13
_BOND_SLACK = 0.4
"""Atoms are bonded if they are closer than their covalent radii plus this, in ångströms."""
_FEW_ATOMS = 1500
"""Up to here, trying every pair takes less time than importing SciPy."""
_COLOURS = {
    "H": "ececec", "C": "6b7280", "N": "3b6fe0", "O": "e5483c", "F": "7fd06a", "P": "f08c28",
    "S": "e9c62f", "Cl": "3fbf5a", "Br": "a6402c", "I": "8a3fb0", "Si": "d9b78f", "B": "f2a7a0",
    "Na": "a066e0", "Mg": "74d13a", "K": "8a52cc", "Ca": "52b848", "Fe": "d9682f", "Cu": "c58440",
    "Zn": "8289b8",
}  # fmt: skip
_UNKNOWN_COLOUR = "c78ab8"


def ball_and_stick(atoms: Landmarks, elements: list[str], bonds: Bonds | None = None) -> list[Part]:
    """Draw a molecule. Each atom is a part, and each half of a bond goes by its atom's name.

    `bonds` holds pairs of atoms' indices. Without it, atoms that lie close for their radii are joined.
    """
    if not elements:
        return []
    radii = _radii(elements)
    bonds = close_pairs(atoms.positions, elements) if bonds is None else bonds

    balls = np.tile(np.eye(4), (len(radii), 1, 1))
    balls[:, :3, :3] *= (0.16 + 0.25 * radii)[:, None, None]
    balls[:, :3, 3] = atoms.positions
    parts = [
        Part(name, (_ball(element),), ball, element)
        for name, element, ball in zip(atoms.names, elements, balls, strict=True)
    ]

    own, other = np.concatenate([bonds, bonds[:, ::-1]]).T
    halves = _along(atoms.positions[own], (atoms.positions[own] + atoms.positions[other]) / 2, STICK_RADIUS)
    return parts + [
        Part(atoms.names[at], (_stick(elements[at]),), half, "bond")
        for at, half in zip(own, halves, strict=True)
    ]


def sticks(name: str, ends: Floats, radius: float) -> Part:
    """One part of grey rods, such as a unit cell's edges. `ends` is shaped (rods, 2, 3)."""
    stick = _stick("C")
    placements = _along(ends[:, 0], ends[:, 1], radius)
    return Part(
        name,
        tuple(
            Shape(transformed(stick.positions, matrix), stick.faces, stick.surface) for matrix in placements
        ),
        kind="frame",
    )


def _radii(elements: list[str]) -> Floats:
    check_count(len(elements), MOST_ATOMS, "atoms to draw as balls")
    return np.array([gemmi.Element(element).covalent_r for element in elements])


def close_pairs(positions: Floats, elements: list[str]) -> Bonds:
    """The atoms that lie close enough, for their covalent radii, to be bonded."""
    radii = _radii(elements)
    if len(positions) <= _FEW_ATOMS:
        pairs = np.column_stack(np.triu_indices(len(positions), 1))
    else:
        from scipy.spatial import KDTree

        pairs = KDTree(positions).query_pairs(2 * radii.max() + _BOND_SLACK, output_type="ndarray")
    lengths = np.linalg.norm(positions[pairs[:, 0]] - positions[pairs[:, 1]], axis=1)
    bonded: Bonds = pairs[(lengths > 0.4) & (lengths < radii[pairs].sum(axis=1) + _BOND_SLACK)]
    return bonded[np.lexsort(bonded.T[::-1])]


def _along(starts: Floats, ends: Floats, radius: float) -> Floats:
    """Transforms that lay the unit stick, which runs up z from 0 to 1, between each pair of points."""
    axes = ends - starts
    axes[~axes.any(axis=1)] = (0, 0, 1e-3)
    across = np.cross(axes, np.eye(3)[np.abs(axes).argmin(axis=1)])
    sides = [
        side * radius / np.linalg.norm(side, axis=1, keepdims=True)
        for side in (across, np.cross(axes, across))
    ]
    matrices = np.tile(np.eye(4), (len(axes), 1, 1))
    matrices[:, :3] = np.stack([*sides, axes, starts], axis=2)
    return matrices


def _surface(element: str) -> Surface:
    """Common elements have our own softer shades, and the rest have Jmol's."""
    if element in _COLOURS or not (number := gemmi.Element(element).atomic_number):
        return hex_surface(_COLOURS.get(element, _UNKNOWN_COLOUR))
    from ase.data.colors import jmol_colors

    levels = jmol_colors[min(number, len(jmol_colors) - 1)]
    return hex_surface(bytes(round(255 * level) for level in levels).hex())


def _round(heights: Floats, radii: Floats, surface: Surface, normals_from_centre: bool) -> Shape:
    centres = np.outer(heights, [0, 0, 1])
    positions, faces, normals = tube(
        centres, np.tile([1.0, 0, 0], (len(radii), 1)), np.column_stack([radii, radii]), sides=16
    )
    return Shape(positions, faces, surface, positions if normals_from_centre else normals)


@cache
def _ball(element: str) -> Shape:
    latitudes = np.linspace(0.02, np.pi - 0.02, 11)
    return _round(-np.cos(latitudes), np.sin(latitudes), _surface(element), normals_from_centre=True)


@cache
def _stick(element: str) -> Shape:
    return _round(np.array([0.0, 1]), np.ones(2), _surface(element), normals_from_centre=False)
