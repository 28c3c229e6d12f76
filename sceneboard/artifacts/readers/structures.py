"""PDB, mmCIF and BinaryCIF macromolecules, and CIF crystals."""

import gzip
import io
from pathlib import Path
from typing import Any

import gemmi
import numpy as np

from sceneboard.artifacts.formats import scene_suffix
from sceneboard.artifacts.geometry import Assembly, Landmarks, Part
from sceneboard.artifacts.modelling.ball_and_stick import ball_and_stick
from sceneboard.artifacts.modelling.cartoon import (
    COIL,
    HELIX,
    NUCLEIC,
    STRAND,
    Residue,
    cartoon,
    guess_structure,
    unbroken_runs,
)
from sceneboard.artifacts.readers.crystals import read_crystal
from sceneboard.artifacts.source import Source

MOST_UNZIPPED_MEGABYTES = 1000
SHORTEST_CARTOON = 7
"""A shorter chain reads better atom by atom."""
_TABLES_DRAWN = (
    "atom_site", "entity", "entity_poly", "entity_poly_seq", "struct_asym", "struct_conf", "struct_sheet",
    "struct_sheet_range",
)  # fmt: skip


def read_structure(source: Source) -> Assembly:
    """A PDB or mmCIF macromolecule, or a CIF crystal, in ångströms."""
    _check_unzipped_size(source.path)
    if scene_suffix(source.path) in (".pdb", ".pdb.gz", ".ent"):
        return _macromolecule(gemmi.read_structure(str(source.path), format=gemmi.CoorFormat.Pdb))
    blocks = gemmi.cif.read(str(source.path))
    # One extension serves two formats. Only a crystal has fractional coordinates under this name.
    for block in blocks:
        if len(block.find_values("_atom_site_fract_x")):
            return read_crystal(block)
    return _macromolecule(gemmi.make_structure_from_block(blocks[0]))


def _check_unzipped_size(path: Path) -> None:
    """The libraries unzip a whole file into memory. Seeking holds none of it."""
    if path.suffix.lower() == ".gz":
        with gzip.open(path) as file:
            if file.seek(MOST_UNZIPPED_MEGABYTES * 10**6 + 1) > MOST_UNZIPPED_MEGABYTES * 10**6:
                raise ValueError(f"unzipped, it is larger than the limit of {MOST_UNZIPPED_MEGABYTES:,} MB")


def read_binary_cif(source: Source) -> Assembly:
    """A BinaryCIF macromolecule. It holds mmCIF's tables, so once decoded it is read as that is."""
    from biotite.structure.io.pdbx import BinaryCIFFile

    _check_unzipped_size(source.path)
    with (gzip.open if source.path.suffix.lower() == ".gz" else open)(source.path, "rb") as file:
        blocks = BinaryCIFFile.read(io.BytesIO(file.read()))
    document = gemmi.cif.Document()
    block = document.add_new_block("structure")
    for name, table in next(iter(blocks.values())).items():
        if name in _TABLES_DRAWN:
            columns = {column: _cif_values(cells) for column, cells in table.items()}
            block.set_mmcif_category(f"_{name}.", columns, raw=True)
    return _macromolecule(gemmi.make_structure_from_block(block))


def _cif_values(cells: Any) -> list[str]:
    return [text if text in (".", "?") else gemmi.cif.quote(text) for text in cells.as_array(str).tolist()]


def _macromolecule(structure: Any) -> Assembly:
    """Chains as cartoons, ligands as balls and sticks. Water can be measured, but is not drawn."""
    if not len(structure):
        raise ValueError("it has no atoms")
    structure.setup_entities()
    structure.merge_chain_parts()
    model = structure[0]
    facts = {
        "models": len(structure),
        "atoms": model.count_atom_sites(),
        "chains": [chain.name for chain in model],
    }
    structure.remove_alternative_conformations()

    names, elements, positions, drawn, parts = [], [], [], [], []
    for number, chain in enumerate(model):
        backbone = _backbone(chain, structure)
        ribbon: set[str] = set()
        if len(backbone) >= SHORTEST_CARTOON:
            parts.append(Part(chain.name, cartoon(backbone, number, len(model)), kind="chain"))
            ribbon = {backbone[at].name for run in unbroken_runs(backbone) for at in run}
        for residue in chain:
            # What the ribbon cannot pass through, such as a modified residue, is drawn atom by atom.
            in_cartoon = _name(residue) in ribbon
            prefix = f"{chain.name}/{_name(residue)}/"
            for atom in residue:
                names.append(prefix + atom.name)
                elements.append(atom.element.name)
                positions.append(atom.pos.tolist())
            drawn += [not in_cartoon and not residue.is_water()] * len(residue)

    atoms, chosen = Landmarks(names, np.array(positions)), np.flatnonzero(drawn)
    ligands = Landmarks([names[at] for at in chosen], atoms.positions[chosen])
    return Assembly(parts + ball_and_stick(ligands, [elements[at] for at in chosen]), "Y", "Å", facts, atoms)


def _name(residue: Any) -> str:
    return f"{residue.name} {residue.seqid}"


def _backbone(chain: Any, structure: Any) -> list[Residue]:
    recorded: dict[int, int] = {}
    spans = [(helix, HELIX) for helix in structure.helices]
    spans += [(strand, STRAND) for sheet in structure.sheets for strand in sheet.strands]
    for span, form in spans:
        if span.start.chain_name == chain.name:
            recorded |= dict.fromkeys(range(span.start.res_id.seqid.num, span.end.res_id.seqid.num + 1), form)

    def position(residue: Any, *names: str) -> Any:
        atom = next(filter(None, (residue.find_atom(name, "*") for name in names)), None)
        return None if atom is None else np.array(atom.pos.tolist())

    backbone = []
    for residue in chain.get_polymer():
        if (sugar := position(residue, "C3'")) is not None:
            is_purine = residue.find_atom("N9", "*") is not None
            backbone.append(
                Residue(sugar, position(residue, "N1" if is_purine else "N3"), NUCLEIC, _name(residue))
            )
        elif (carbon := position(residue, "CA")) is not None:
            form = recorded.get(residue.seqid.num, COIL)
            backbone.append(Residue(carbon, position(residue, "O"), form, _name(residue)))
    return backbone if spans else guess_structure(backbone)
