"""Small molecules: SDF, MOL2 and XYZ. Of several records or frames, the first is shown."""

from collections import Counter
from typing import Any

import numpy as np

from sceneboard.artifacts.geometry import Assembly, Floats, Landmarks
from sceneboard.artifacts.modelling.ball_and_stick import Bonds, ball_and_stick
from sceneboard.artifacts.source import Source


def read_sdf(source: Source) -> Assembly:
    """The first molecule of an SDF or MOL file, as balls and sticks, with the bonds that it lists."""
    from rdkit import Chem, rdBase

    with rdBase.BlockLogs():
        records = list(Chem.SDMolSupplier(str(source.path), removeHs=False, sanitize=False))
    return _first_record(records)


def read_mol2(source: Source) -> Assembly:
    """The first molecule of a Tripos MOL2 file, as balls and sticks, with the bonds that it lists."""
    from rdkit import Chem, rdBase

    start = "@<TRIPOS>MOLECULE"
    _, *blocks = source.path.read_text(encoding="utf-8-sig", errors="replace").split(start)
    with rdBase.BlockLogs():
        options = {"sanitize": False, "removeHs": False, "cleanupSubstructures": False}
        records = [Chem.MolFromMol2Block(f"{start}{block}\n", **options) for block in blocks]
    return _first_record(records)


def _first_record(records: list[Any]) -> Assembly:
    if not records or records[0] is None:
        raise ValueError("its first record is not a molecule")
    molecule = records[0]
    bonds = np.array(
        [(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()) for bond in molecule.GetBonds()], np.intp
    ).reshape(-1, 2)
    facts = {
        "atoms_per_record": [record.GetNumAtoms() if record else None for record in records],
        "bonds": len(bonds),
    }
    return _molecule(
        [atom.GetSymbol() for atom in molecule.GetAtoms()],
        molecule.GetConformer().GetPositions(),
        bonds,
        facts,
    )


def read_xyz_molecule(source: Source) -> Assembly:
    """The first frame of an XYZ file, as balls and sticks. Bonds are inferred from distances."""
    from ase.io.extxyz import read_xyz

    with source.path.open(encoding="utf-8-sig") as file:
        first, *later = read_xyz(file, index=slice(None))
    return _molecule(first.get_chemical_symbols(), first.positions, None, {"frames": 1 + len(later)})


def _molecule(
    elements: list[str], positions: Floats, bonds: Bonds | None, facts: dict[str, object]
) -> Assembly:
    atoms = Landmarks([f"{element}{number}" for number, element in enumerate(elements, start=1)], positions)
    facts = {"atoms": len(elements), "formula": _hill_formula(elements), **facts}
    return Assembly(ball_and_stick(atoms, elements, bonds), "Y", "Å", facts, atoms)


def _hill_formula(elements: list[str]) -> str:
    counts = Counter(elements)
    leading = ("C", "H") if "C" in counts else ()
    order = sorted(counts, key=lambda element: (element not in leading, element))
    return "".join(f"{element}{counts[element] if counts[element] > 1 else ''}" for element in order)
