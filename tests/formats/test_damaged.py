"""Damaged and oversized files of the formats that Sceneboard parses itself."""

import random
import re
import struct
import tracemalloc

import pytest

from sceneboard.artifacts.converting import convert_model
from sceneboard.cache import Cache
from sceneboard.problems import InputError
from tests.formats.reading import read, shapes_in
from tests.formats.specimens import CLOUDS, FACES, MESHES, PCD_XYZ, XYZ, pcd, ply
from tests.fuzzing import spoil_text

MANY = 90_000_000
BINARY = "binary_little_endian"
REFUSED = {
    "over.ply": (ply(BINARY, f"element vertex {10**12}|{XYZ}", b""), "the limit is"),
    "short.ply": (ply(BINARY, f"element vertex {MANY}|{XYZ}", bytes(99)), "truncated"),
    "list.ply": (
        ply(BINARY, f"element vertex 1|{XYZ}|{FACES.replace('uchar', 'uint')}", bytes(12) + b"\xff" * 99),
        "has the length",
    ),
    "long.ply": (ply("ascii", f"element vertex 1|{XYZ}", "1 2 3 4"), "1 more numbers"),
    "type.ply": (ply("ascii", "element vertex 1|property real x", "1"), "line 4 of its header"),
    "over.off": (f"OFF {10**12} 0 0\n", "the limit is"),
    "short.off": (f"OFF {MANY} {MANY} 0\n0 0 0\n", "but 1 lines follow"),
    "corners.off": (f"OFF 1 1 0\n0 0 0\n{MANY} 0 0 0\n", "fewer corners"),
    "over.pcd": (pcd(PCD_XYZ, "binary", b"", 10**12), "the limit is"),
    "short.pcd": (pcd(PCD_XYZ, "binary", bytes(99), MANY), "truncated"),
    "bomb.pcd": (pcd(PCD_XYZ, "binary_compressed", struct.pack("<II4x", 4, 12 * MANY), MANY), "damaged"),
    "index.obj": (f"v 0 0 0\nf 1 1 {MANY}\n", "not there"),
    "comma.obj": ("v 0,5 0 0\n", "'0,5' where a number should be. Write decimals"),
    "nan.obj": ("v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n", "not a finite number"),
    "face.obj": ("v 0 0 0\nf" + " 1" * 30_000, "the limit is"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_with_its_cause_in_little_memory(tmp_path, name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=re.escape(cause)):
        shapes_in(tmp_path, {name: content})
    # The first try has imported the reader.
    tracemalloc.start()
    with pytest.raises(InputError, match=name):
        read(tmp_path / name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


@pytest.mark.parametrize("rounds", [40, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", [name for name in MESHES | CLOUDS if not name.endswith(".xyz")])
def test_a_mutated_file_converts_or_gets_one_of_our_own_messages(tmp_path, name, rounds):
    whole, chance, cache = (MESHES | CLOUDS)[name], random.Random(name), Cache(tmp_path / "cache")
    for _ in range(rounds):
        data = spoil_text(whole if isinstance(whole, bytes) else whole.encode(), chance)
        (tmp_path / name).write_bytes(data)
        try:
            assert convert_model(read(tmp_path / name), cache).blobs
        except InputError as error:
            assert re.search(r"cannot be read: (it|its|a|line) |is empty", str(error)), data
