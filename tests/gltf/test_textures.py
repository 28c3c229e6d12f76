import io

import numpy as np
import pytest
from PIL import Image

from sceneboard import pack
from tests.gltf.models import Glb, Model, encoded, noise, unzipped


def pack_image(folder, data, detail=False, **material):
    model = Model()
    model.place(model.hill(material=model.material(data, **material)))
    return pack(model.write(folder / "in.glb"), folder / "out", detail=detail)


def shown(scene, folder, stage="textures"):
    return Glb.of(scene, folder / "out", stage).images()[0]


def test_cards_get_512_px_and_detail_only_on_request(tmp_path):
    data = encoded(Image.new("RGB", (3000, 1500), "teal"), "JPEG")
    plain = pack_image(tmp_path, data)
    assert (shown(plain, tmp_path).format, shown(plain, tmp_path).size) == ("WEBP", (512, 256))
    assert plain.manifest["detail"] == []
    assert shown(pack_image(tmp_path, data, detail=True), tmp_path, "detail").size == (2048, 1024)


@pytest.mark.parametrize(
    ("mode", "size", "capped"),
    [
        ("RGBA", (700, 350), (512, 256)),
        ("RGB", (300, 600), (256, 512)),
        ("RGB", (1024, 1024), (512, 512)),
        ("RGB", (4000, 1), (512, 1)),
        ("RGB", (100, 50), (100, 50)),
    ],
)
def test_the_longer_side_is_capped_and_never_enlarged(tmp_path, mode, size, capped):
    scene = pack_image(tmp_path, encoded(Image.new(mode, size)), alphaMode="BLEND")
    assert shown(scene, tmp_path).size == capped


def test_an_image_that_a_card_shows_whole_has_no_detail(tmp_path):
    assert pack_image(tmp_path, encoded(Image.new("RGB", (512, 9))), detail=True).manifest["detail"] == []


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA", "P", "I;16"])
def test_mid_grey_stays_mid_grey_in_every_kind_of_png(tmp_path, mode):
    grey = Image.new("L", (600, 700), 128)
    image = Image.new(mode, grey.size, 128 * 257) if mode == "I;16" else grey.convert(mode)
    assert shown(pack_image(tmp_path, encoded(image)), tmp_path).getpixel((9, 9))[:3] == (128, 128, 128)


@pytest.mark.parametrize(("mode", "pixel"), [("OPAQUE", (200, 0, 0)), ("BLEND", (200, 0, 0, 0))])
def test_colour_under_zero_alpha_is_kept(tmp_path, mode, pixel):
    scene = pack_image(tmp_path, encoded(Image.new("RGBA", (1024, 1024), (200, 0, 0, 0))), alphaMode=mode)
    assert shown(scene, tmp_path).getpixel((9, 9)) == pixel


@pytest.mark.parametrize(
    ("side", "options", "is_exact"),
    [(256, {"lossless": True}, True), (64, {"quality": 60}, True), (256, {"quality": 60}, False)],
)
def test_a_small_file_stays_exact_unless_lossy_coding_made_it_small(tmp_path, side, options, is_exact):
    image = noise(0, 16).resize((side, side), Image.NEAREST if "lossless" in options else Image.BICUBIC)
    data = encoded(image, "WEBP", **options)
    scene = pack_image(tmp_path, data)
    assert len(data) < 32_000
    assert (shown(scene, tmp_path).tobytes() == Image.open(io.BytesIO(data)).tobytes()) == is_exact
    assert is_exact or scene.stage_bytes["textures"] < 2 * len(data)


def test_a_flat_normal_map_keeps_its_flat_areas_and_its_detail_exactly(tmp_path):
    normals = Image.new("RGB", (600, 600), (127, 129, 254))
    normals.paste(noise(0))
    model = Model()
    model.place(model.hill(material=model.material(encoded(normals))))
    material = model.json["materials"][0]
    material["normalTexture"] = material["pbrMetallicRoughness"].pop("baseColorTexture")
    scene = pack(model.write(tmp_path / "in.glb"), tmp_path / "out", detail=True)
    card = np.asarray(shown(scene, tmp_path)).astype(int)
    assert (card[120:] == (127, 129, 254)).all()
    assert np.abs(card - np.asarray(normals.resize((512, 512), Image.LANCZOS))).max() == 2
    assert shown(scene, tmp_path, "detail").tobytes() == normals.tobytes()


def test_an_opaque_material_shares_the_image_that_another_needs_with_alpha(tmp_path):
    model = Model()
    data = encoded(Image.new("RGBA", (8, 8), (200, 0, 0, 50)))
    blended, opaque = model.material(data, alphaMode="BLEND"), model.material(data)
    for material in (opaque, blended):
        model.place(model.hill(material=material))
    scene = pack(model.write(tmp_path / "in.glb"), tmp_path / "out")
    (image,) = Glb.of(scene, tmp_path / "out", "textures").images()
    assert image.getpixel((0, 0)) == (200, 0, 0, 50)
    stand_ins = Glb.of(scene, tmp_path / "out").images()
    assert [pixel.getpixel((0, 0)) for pixel in stand_ins] == [(200, 0, 0, 255), (200, 0, 0, 50)]


def test_the_stand_in_colour_comes_from_the_part_of_a_palette_in_use(tmp_path):
    palette = Image.new("RGB", (8, 8), "red")
    palette.paste((0, 100, 200), (4, 0, 8, 4))
    model = Model()
    model.place(model.mesh(np.eye(3), uvs=[[0.8, 0.2]] * 3, material=model.material(encoded(palette))))
    scene = pack(model.write(tmp_path / "in.glb"), tmp_path / "out")
    assert shown(scene, tmp_path, "geometry").getpixel((0, 0)) == (0, 100, 200, 255)


def test_the_most_visible_texture_comes_first(tmp_path):
    model = Model()
    for size, colour in ((1, "red"), (9, "blue"), (3, "lime")):
        material = model.material(encoded(Image.new("RGB", (4, 4), colour)))
        model.place(model.hill(material=material), scale=[size] * 3)
    scene = pack(model.write(tmp_path / "in.glb"), tmp_path / "out")
    images = Glb.of(scene, tmp_path / "out", "textures").images()
    assert [image.getpixel((0, 0)) for image in images] == [(0, 0, 255), (0, 255, 0), (255, 0, 0)]


def test_nothing_private_is_published(tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "secret artist"
    (tmp_path / "secret.jpg").write_bytes(encoded(noise(0), "JPEG", exif=exif))
    model = Model()
    material = model.material("secret.jpg", name="secret.png", extensions={"ACME_notes": {"a": "secret"}})
    model.place(model.hill(material=material), name="C:\\secret\\chair")
    model.place(
        name="/home/secret/set", camera=model.add("cameras", type="perspective", perspective={"yfov": 1})
    )
    model.json["textures"][0]["sampler"] = model.add("samplers")
    model.json["asset"] |= {"copyright": "CC0", "generator": "secret"}
    pbr = model.json["materials"][0]["pbrMetallicRoughness"]
    entries = [entry for kind in model.json.values() if isinstance(kind, list) for entry in kind]
    for entry in (
        *entries,
        model.json["asset"],
        pbr,
        pbr["baseColorTexture"],
        model.json["cameras"][0]["perspective"],
    ):
        entry |= {"extras": {"note": "secret"}, "sourceFile": "secret", "notes": [{"by": "secret"}]}
    scene = pack(model.write(tmp_path / "secret.glb"), tmp_path / "out")
    assert scene.copyright == "CC0"
    for file in (tmp_path / "out").iterdir():
        assert b"secret" not in unzipped(file)
