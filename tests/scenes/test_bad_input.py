import copy
import struct
import subprocess
import sys
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard import pack
from sceneboard.cli import main
from sceneboard.problems import InputError
from tests.scenes.models import Model, encoded, noise

PNG = encoded(noise(0, 8))


def sound(image=PNG):
    model = Model()
    model.place(children=[model.place(model.hill(material=model.material(image)), scale=[1, 2, 1])])
    return model


def refusal(path):
    with pytest.raises(InputError) as caught:
        pack(path, path.parent / "out")
    assert path.name in str(caught.value)
    assert not (path.parent / "out").exists()
    return str(caught.value)


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("accessors", {"count": 2**31}, "limit"),
        ("accessors", {"count": 1000}, "needs more than"),
        ("accessors", {"bufferView": 99}, "out of range"),
        ("accessors", {"componentType": 1}, "not valid glTF"),
        ("bufferViews", {"byteLength": 10**9}, "truncated"),
        ("nodes", {"children": [1]}, "cycle"),
        ("nodes", {"mesh": -1}, "out of range"),
        ("textures", {"source": 7}, "out of range"),
    ],
)
def test_a_broken_entry_is_named(tmp_path, kind, change, cause):
    model = sound()
    model.json[kind][0] |= change
    assert cause in refusal(model.write(tmp_path / "a.glb"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-40], "truncated"),
        (lambda data: data[:9], "truncated"),
        (lambda data: b"", "empty"),
        (lambda data: b"solid cube", "neither a GLB"),
        (lambda data: b"[]", "not valid glTF"),
        (lambda data: b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
)
def test_a_file_that_is_no_whole_gltf_is_named(tmp_path, spoil, cause):
    path = sound().write(tmp_path / "a.glb")
    path.write_bytes(spoil(path.read_bytes()))
    assert cause in refusal(path)


@pytest.mark.parametrize(
    ("corner", "index", "cause"), [(0, 3, "index 3 is out of range"), (float("nan"), 2, "NaN")]
)
def test_bad_vertices_are_named(tmp_path, corner, index, cause):
    model = Model()
    model.place(model.mesh([[corner, 0, 0], [1, 0, 0], [0, 1, 0]], [0, 1, index]))
    assert cause in refusal(model.write(tmp_path / "a.glb"))


def png_claiming(side):
    header = b"IHDR" + struct.pack(">II", side, side) + PNG[24:29]
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        ("gone.png", "no such file"),
        ("../outside.png", "outside"),
        ("%2e%2e/outside.png", "outside"),
        ("link.png", "outside"),
        ("https://example.invalid/a.png", "never read"),
        ("C:\\art\\a.png", "never read"),
        (PNG[:80], "cannot be read"),
        (b"not an image", "cannot be read"),
        (png_claiming(12_000), "megapixels"),
        (png_claiming(60_000), "megapixels"),
    ],
    ids=range(10),
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_an_image_that_cannot_be_used_is_named(tmp_path, image, cause):
    (tmp_path / "outside.png").write_bytes(PNG)
    path = sound(image).write(tmp_path / "snapshot" / "a.glb")
    (path.parent / "link.png").symlink_to(tmp_path / "outside.png")
    assert cause in refusal(path)


def test_the_command_exits_2_on_an_unknown_required_extension(tmp_path, capsys):
    model = sound()
    model.json["extensionsRequired"] = ["ACME_voxels"]
    with pytest.raises(SystemExit) as stopped:
        main(["pack", str(model.write(tmp_path / "a.glb")), "--out", str(tmp_path / "out")])
    assert stopped.value.code == 2
    assert "ACME_voxels" in capsys.readouterr().err


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@given(
    st.integers(0, len(list(places(sound().json))) - 1), st.sampled_from([None, -1, 2**40, 0.5, "x", [], {}])
)
def test_any_wrong_value_packs_or_is_refused_without_a_crash(tmp_path_factory, number, wrong):
    model, folder = sound(), tmp_path_factory.mktemp("wrong")
    holder, key = list(places(model.json))[number]
    holder[key] = copy.copy(wrong)
    with suppress(InputError):
        assert pack(model.write(folder / "a.glb"), folder / "out").stage_bytes["geometry"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
@pytest.mark.parametrize("oversized", ["image", "accessor"])
def test_oversized_claims_are_refused_under_a_memory_cap(tmp_path, oversized):
    model = sound(png_claiming(30_000) if oversized == "image" else PNG)
    if oversized == "accessor":
        model.json["accessors"][0] |= {"count": 2**31}
    capped = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)\n"
    capped += "import sceneboard.__main__"
    command = [
        sys.executable,
        "-c",
        capped,
        "pack",
        model.write(tmp_path / "a.glb"),
        "--out",
        tmp_path / "out",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "a.glb" in done.stderr and "limit" in done.stderr
