"""A protein, a small molecule, a crystal and a scan."""

from pathlib import Path

import nibabel
import numpy as np
from rdkit import Chem
from rdkit.Chem import rdDistGeom


def helix_bundle(path: Path) -> None:
    """Four ideal alpha helices: 100 degrees and 1.5 Å a residue. The file records no secondary structure."""
    # Each backbone atom's radius, phase and rise, relative to its alpha carbon.
    backbone = {
        "N": (1.56, -26.8, -0.92),
        "CA": (2.28, 0, 0),
        "C": (1.68, 26.9, 1.07),
        "O": (1.92, 20.4, 2.25),
    }
    lines: list[str] = []
    for chain, (x, z) in zip("ABCD", ((-5, -5), (5, -5), (5, 5), (-5, 5)), strict=True):
        for residue in range(1, 23):
            for atom, (radius, phase, rise) in backbone.items():
                angle = np.radians(100 * residue + phase)
                place = (x + radius * np.cos(angle), 1.5 * residue + rise, z - radius * np.sin(angle))
                coordinates = "".join(f"{value:8.3f}" for value in place)
                lines.append(
                    f"ATOM  {len(lines) + 1:5}  {atom:<3} GLY {chain}{residue:4}    {coordinates}"
                    f"  1.00  0.00           {atom[0]}"
                )
    path.write_text("\n".join([*lines, "END", ""]))


def caffeine(path: Path) -> None:
    molecule = Chem.AddHs(Chem.MolFromSmiles("Cn1cnc2c1c(=O)n(C)c(=O)n2C"))
    rdDistGeom.EmbedMolecule(molecule, randomSeed=1)
    path.write_text(Chem.MolToMolBlock(molecule) + "$$$$\n")


def rock_salt(path: Path) -> None:
    cell = "".join(f"_cell_length_{edge} 5.64\n" for edge in "abc")
    cell += "".join(f"_cell_angle_{angle} 90\n" for angle in ("alpha", "beta", "gamma"))
    columns = "".join(
        f"_atom_site_{name}\n" for name in ("label", "type_symbol", "fract_x", "fract_y", "fract_z")
    )
    sites = "Na1 Na 0 0 0\nCl1 Cl 0.5 0.5 0.5\n"
    path.write_text(f"data_salt\n{cell}_symmetry_space_group_name_H-M 'F m -3 m'\nloop_\n{columns}{sites}")


def head_phantom(path: Path) -> None:
    """Ellipsoids in Hounsfield units, with a mask of the two lesions beside it."""
    shape, spacing = np.array([72, 88, 48]), np.array([2.0, 2.0, 3.0])
    affine = np.diag([*spacing, 1])
    affine[:3, 3] = -(shape - 1) / 2 * spacing
    world = np.moveaxis(np.indices(shape.tolist()), 0, -1) * spacing + affine[:3, 3]
    scan, mask = np.full(shape, -1000, np.int16), np.zeros(shape, np.uint8)
    for centre, radii, value, label in (
        ((0, 0, 0), (66, 82, 66), 900, 0),
        ((0, 0, 0), (59, 75, 59), 35, 0),
        ((-11, 4, 4), (7, 27, 13), -350, 0),
        ((11, 4, 4), (7, 27, 13), -350, 0),
        ((32, -22, 2), (13, 13, 13), 420, 1),
        ((-4, 50, -4), (8, 8, 8), 420, 2),
    ):
        inside = (((world - centre) / radii) ** 2).sum(axis=-1) <= 1
        scan[inside], mask[inside] = value, label
    nibabel.save(nibabel.Nifti1Image(scan, affine), path)
    nibabel.save(nibabel.Nifti1Image(mask, affine), path.with_name("input.mask.nii.gz"))
