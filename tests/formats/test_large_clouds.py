"""Clouds past the limit or the memory at hand. test_damaged.py has the headers of PLY, OFF and PCD."""

import gzip
import struct
import tracemalloc
from unittest.mock import Mock

import DracoPy
import laspy
import numpy as np
import pytest

from sceneboard import pack
from sceneboard.artifacts.kinds import kind_of
from sceneboard.artifacts.readers import line_counts, structures
from sceneboard.artifacts.source import Source
from sceneboard.problems import InputError
from tests.formats.reading import read, shapes_of
from tests.gltf.models import Model

LAS_RECORD_SIZE_AT, LAS_COUNT_AT = 105, 107


def assert_refused_unread(path, cause):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            read(path)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "count", "record_size", "cause"),
    [
        ("a.las", 2**32 - 1, 34, "the limit is 100,000,000"),
        ("a.laz", 2**32 - 1, 34, "the limit is 100,000,000"),
        ("a.laz", 10**6, 5000, "5,000 MB of points"),
        ("a.las", 90_000_000, 34, "truncated"),
        ("a.las", 11, 34, "ends before the 11 points"),
    ],
)
def test_a_survey_is_refused_from_its_header(tmp_path, name, count, record_size, cause):
    survey = laspy.create(point_format=3, file_version="1.2")
    survey.x = survey.y = survey.z = np.arange(10.0)
    survey.write(tmp_path / name)
    assert len(shapes_of(read(tmp_path / name))[0].positions) == 10
    data = bytearray((tmp_path / name).read_bytes())
    struct.pack_into("<H", data, LAS_RECORD_SIZE_AT, record_size)
    struct.pack_into("<I", data, LAS_COUNT_AT, count)
    (tmp_path / name).write_bytes(data)
    assert_refused_unread(tmp_path / name, cause)


def test_only_the_top_of_an_oversized_off_file_is_read(tmp_path):
    with (tmp_path / "a.off").open("wb") as file:
        file.write(b"OFF 200000000 0 0\n")
        file.truncate(50_000_000)
    assert_refused_unread(tmp_path / "a.off", "the limit is")


@pytest.mark.parametrize(
    ("name", "line"), [("a.xyz", "1 2 3\n"), ("a.xyz", "1 2 3\r"), ("a.obj", "v 1 2 3\r\nvn 0 0 1\r\n")]
)
def test_a_format_with_no_header_has_its_lines_counted(tmp_path, monkeypatch, name, line):
    monkeypatch.setattr(line_counts, "MOST_POINTS", 1000)
    monkeypatch.setattr(line_counts, "_BLOCK_BYTES", 100)
    (tmp_path / name).write_bytes(line.encode() * 1000)
    assert len(shapes_of(read(tmp_path / name))[0].positions) == 1000
    (tmp_path / name).write_bytes(line.encode() * 1001)
    assert_refused_unread(tmp_path / name, "it has 1,001 .*lines, and the limit is 1,000")


def test_a_draco_cloud_is_refused_from_its_accessor(tmp_path):
    model = Model()
    draco = {"bufferView": model.view(DracoPy.encode(np.eye(3))), "attributes": {"POSITION": 0}}
    model.place(model.mesh(np.eye(3), mode=0, extensions={"KHR_draco_mesh_compression": draco}))
    model.json["accessors"][0]["count"] = 2 * 10**9
    assert_refused_unread(model.write(tmp_path / "a.glb"), "over the limit of 100,000,000")


@pytest.mark.parametrize(
    "step", ["readers.points.as_cloud", "converting.assembly_glb", "gltf.writing.geometry.encode_primitive"]
)
def test_running_out_of_memory_names_the_file(tmp_path, monkeypatch, step):
    monkeypatch.setattr(f"sceneboard.artifacts.{step}", lambda *_: np.empty(2**60, np.uint8))
    (tmp_path / "scan.xyz").write_text("1 2 3\n4 5 6\n")
    with pytest.raises(InputError, match=r"scan\.xyz: this needs more memory"):
        pack(tmp_path / "scan.xyz", tmp_path / "out")


@pytest.mark.parametrize(
    ("name", "reader"), [("a.glb", "readers.gltf.read_gltf"), ("a.splat", "splats.reading.splat.read")]
)
def test_a_scene_that_is_opened_for_measuring_is_named_if_memory_runs_out(
    tmp_path, monkeypatch, name, reader
):
    monkeypatch.setattr(f"sceneboard.artifacts.{reader}", Mock(side_effect=MemoryError))
    (path := tmp_path / name).write_bytes(bytes(32))
    with pytest.raises(InputError, match=f"{name}: this needs more memory"):
        kind_of(path).open(Source(path, tmp_path))


@pytest.mark.parametrize("name", ["a.pdb.gz", "a.cif.gz", "a.bcif.gz"])
def test_a_molecule_that_unzips_past_the_limit_is_not_held_in_memory(tmp_path, monkeypatch, name):
    pytest.importorskip("biotite.structure.io.pdbx")  # Or its import would count as memory.
    monkeypatch.setattr(structures, "MOST_UNZIPPED_MEGABYTES", 25)
    (tmp_path / name).write_bytes(gzip.compress(b"\n" * 26_000_000, 1))
    assert_refused_unread(tmp_path / name, "limit of 25 MB")
