"""MOL2, BinaryCIF and CityJSON."""

import gzip
from pathlib import Path

import numpy as np
import pytest

import sceneboard
from sceneboard.artifacts.reading import read_asset
from sceneboard.artifacts.source import Source
from sceneboard.problems import InputError
from tests.formats.specimens import city
from tests.snapshots import write_snapshot

MOL2 = """# Made by hand
@<TRIPOS>MOLECULE
chloromethanol
 4 3 1 0 0
SMALL
NO_CHARGES

@<TRIPOS>ATOM
 1 CA  0.00 0.00 0.00 C.3 1 LIG 0.0
 2 OX  1.43 0.00 0.00 O.3 1 LIG 0.0
 3 CL -0.60 1.66 0.00 Cl  1 LIG 0.0
 4 HO  1.75 0.90 0.00 H   1 LIG 0.0
@<TRIPOS>BOND
 1 1 2 1
 2 1 3 1
 3 2 4 1
"""


def read(folder, name, content):
    write_snapshot(folder, None, files={name: content})
    return read_asset(Source(folder / name, folder))


def facing(shape):
    """The sum of its triangles' areas, each along its normal."""
    a, b, c = shape.positions[shape.faces.T]
    return np.cross(b - a, c - a).sum(axis=0) / 2


def test_mol2_gives_its_first_molecule_by_atom_type(tmp_path):
    molecule = read(tmp_path, "two.mol2", MOL2 + MOL2.replace("1.43", "9.99"))
    assert (
        molecule.landmarks.names == ["C1", "O2", "Cl3", "H4"] and molecule.landmarks.positions[1, 0] == 1.43
    )
    assert (molecule.facts["bonds"], molecule.facts["atoms_per_record"], molecule.unit) == (3, [4, 4], "Å")


def test_cityjson_keeps_holes_winding_and_place(tmp_path):
    house, *trees = read(tmp_path, "a.city.json", city()).parts
    assert (house.name, house.kind) == ("house", "Building")
    assert np.allclose([facing(shape) for shape in house.shapes], [[0, -12, 0], [0, 0, -8]])
    assert np.allclose(
        trees[1].placed(trees[1].shapes[0]), [[85004, 446000, 1], [85006, 446000, 1], [85004, 446000, 3]]
    )


def test_a_site_takes_cityjson_as_a_scene(tmp_path):
    files = {"scenes/town/heron.city.json": city()}
    snapshot = write_snapshot(tmp_path / "snapshot", "model,case,score\nheron,town,1\n", files=files)
    sceneboard.build(snapshot, tmp_path / "site", tmp_path / "cache", strict=True)
    assert list((tmp_path / "site/assets/scenes").iterdir())


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.cityjson", "{}", "not CityJSON"),
        ("a.cityjson", city(vertices=[[0, 0, 0]]), "a vertex that is not there"),
        ("a.cityjson", city(metadata={"referenceSystem": "urn:ogc:def:crs:EPSG::4979"}), "degrees"),
        ("a.cityjson", city().replace("[2, 0, 0, 0,", "[2, Infinity, 0, 0,"), "a part's transform"),
        ("a.mol2", "HEADER", "not a molecule"),
        ("a.bcif", "data_text", "cannot be read"),
    ],
)
def test_a_faulty_file_is_named_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, content)


@pytest.mark.parametrize("name", ["a.bcif", "a.bcif.gz"])
def test_binary_cif_reads_as_its_text_form_does(tmp_path, name):
    import gemmi
    from biotite.structure.io import pdbx

    structure = gemmi.read_structure(str(next(Path(__file__).parents[2].glob("examples/science/**/*.pdb"))))
    structure.setup_entities()
    text = read(tmp_path, "a.cif", structure.make_mmcif_document().as_string())
    tables = {
        name: pdbx.BinaryCIFCategory(
            {
                key: pdbx.BinaryCIFColumn(column.as_array(str), column.mask and column.mask.array)
                for key, column in table.items()
            }
        )
        for name, table in pdbx.CIFFile.read(tmp_path / "a.cif").block.items()
    }
    pdbx.compress(pdbx.BinaryCIFFile({"a": pdbx.BinaryCIFBlock(tables)})).write(tmp_path / "plain")
    data = (tmp_path / "plain").read_bytes()
    binary = read(tmp_path, name, gzip.compress(data) if name.endswith(".gz") else data)
    assert binary.landmarks.names == text.landmarks.names and binary.facts == text.facts
    assert len(binary.parts) == len(text.parts)
    assert np.array_equal(binary.parts[0].shapes[0].positions, text.parts[0].shapes[0].positions)
