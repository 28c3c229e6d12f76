"""The registry of kinds: what it lists and opens, and that a new kind needs nothing else."""

import json
import re
import shutil
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect

from sceneboard import bundle, pack
from sceneboard.artifacts.kinds import KINDS
from sceneboard.artifacts.kinds.flat import FlatKind
from sceneboard.artifacts.kinds.kind import PackedFile
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.artifacts.listing import artifact_files
from sceneboard.artifacts.source import Source
from sceneboard.browser.host import host
from sceneboard.cache import Entry
from sceneboard.pipeline import build
from sceneboard.problems import InputError, Problems
from sceneboard.site import assets
from tests.explorer.visits import drawn, panel, visit
from tests.snapshots import write_snapshot

REGISTRY = "scripts/artifacts/kinds.js"
TRIANGLE = "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"


class CubeKind(SceneKind):
    id = "cube"
    suffixes = (".cube",)

    def open(self, source):
        return source.use(source.path).read_text()

    def convert(self, source, cache):
        name = cache.add_blob(self.open(source).encode(), ".bin")
        box = {"min": [-1, -1, -1], "max": [1, 1, 1]}
        stages = [{"name": "geometry", "files": [name]}]
        files = {"stages": stages, "detail": [], "bytes": {name: cache.size(name)}}
        return Entry({"kind": self.id, "bounds": box, "focus": box, **files}, (name,))


class ShoutKind(FlatKind):
    id = "shout"
    suffixes = (".shout",)

    def convert(self, data, cache):
        return PackedFile(cache.add_blob(data.decode().upper().encode(), ".bin"))


BROWSER_MODULES = {
    "cube": """
export async function decode([{ bytes }], manifest, { kit }) {
  const material = new kit.MeshBasicMaterial({ color: new TextDecoder().decode(bytes) });
  const root = new kit.Group().add(new kit.Mesh(new kit.BoxGeometry(2, 2, 2), material));
  return { root, applyTextures: async () => {}, measureBytes: () => 0, dispose() {} };
}""",
    "shout": """
export function view({ src }) {
  const words = document.createElement("samp");
  fetch(src).then((reply) => reply.text()).then((text) => words.append(text));
  return words;
}""",
}


@pytest.fixture
def toys(tmp_path, monkeypatch):
    """A snapshot with files of two new kinds, which are in Python's registry."""
    for kind in (CubeKind(), ShoutKind()):
        monkeypatch.setitem(KINDS, kind.id, kind)
    files = {
        "scenes/x/a.cube": "red",
        "scenes/x/a.shout": "beside a scene",
        "scenes/x/b.shout": "alone",
        "scenes/hidden/a.shout": "a secret",
    }
    private = {case: {"private": True} for case in ("hidden", "hidden-too")}
    rows = "".join(f"a,{case},1\nb,{case},0\n" for case in ("x", *private))
    return write_snapshot(tmp_path / "toys", f"model,case,score\n{rows}", {"cases": private}, files=files)


@pytest.fixture
def toy_bundle(tmp_path, monkeypatch):
    """The browser code, with a module and a line in the registry for each new kind."""
    checkout, copy = bundle.SITE_SRC.parent, tmp_path / "checkout"
    shutil.copytree(bundle.SITE_SRC, copy / "site_src", ignore=shutil.ignore_patterns("dist"))
    for name in ("node_modules", "package.json"):
        (copy / name).symlink_to(checkout / name)
    registry = copy / "site_src" / REGISTRY
    for kind, code in BROWSER_MODULES.items():
        registry.with_name(f"{kind}.js").write_text(code)
        line = f'{kind}: () => import("./{kind}.js"),'
        registry.write_text(registry.read_text().replace("KINDS = {", f"KINDS = {{ {line}"))
    subprocess.run(["node", checkout / "scripts/bundle.mjs"], cwd=copy, check=True)
    for module in (bundle, assets):
        monkeypatch.setattr(module, "DIST", copy / "site_src/dist")


def test_a_new_kind_is_shown_with_a_module_and_a_line_in_each_registry(toys, toy_bundle, tmp_path, browser):
    build(toys, tmp_path / "site", tmp_path / "cache")
    with host(tmp_path / "site") as address, browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        visit(page, f"{address}cases.html", models=["a", "b"])
        drawn(page, 1)
        expect(panel(page, "a").locator("samp")).to_have_text("BESIDE A SCENE")
        expect(panel(page, "b").locator(".panel-picture samp")).to_have_text("ALONE")
        panel(page, "a").locator("scene-view").screenshot(path=tmp_path / "cube.png")
        with Image.open(tmp_path / "cube.png") as shot:
            red, green, blue = shot.getpixel((shot.width // 2, shot.height // 2))[:3]
        assert red > 2 * max(green, blue)

        visit(page, f"{address}gallery/index.html")
        drawn(page, 1)
        expect(page.locator(".shot samp")).to_have_text("ALONE")

        page.goto(address)
        drawn(page, 1)


def test_a_new_kind_is_accounted_for_indexed_and_kept_private(toys, tmp_path):
    site = tmp_path / "site"
    assert build(toys, site, tmp_path / "cache").unused == []
    published = {
        path.read_text()
        for folder in ("scenes", "media")
        for path in (site / "assets" / folder).rglob("*.bin")
    }
    assert published == {"red", "BESIDE A SCENE", "ALONE"}
    (scene,) = json.loads((site / "data/progressive-scenes.json").read_text())["scenes"]
    assert (scene["case"], scene["model"]) == ("x", "a")
    assert pack(toys / "scenes/x/a.cube", tmp_path / "packed").manifest["kind"] == "cube"


def test_a_bad_file_of_a_new_kind_is_named(toys, tmp_path):
    (toys / "scenes/x/b.shout").write_bytes(b"\xff")
    with pytest.raises(InputError, match=r"b\.shout.*cannot be read"):
        build(toys, tmp_path / "site", tmp_path / "cache")


def test_both_registries_hold_the_same_kinds():
    assert re.findall(r"^  (\w+): \(\) =>", (bundle.SITE_SRC / REGISTRY).read_text(), re.M) == list(KINDS)


def test_files_are_listed_without_a_table(tmp_path):
    names = (
        "scenes/x/lab%2Fa@2.GLB scenes/t/x/b.nii.gz scenes/t/x/b.mask.nrrd scenes/y/input.dicom/1.dcm "
        "scenes/x/texture.png scenes/loose.glb gallery/img/x/b/1.png grids/x-compare.mp4 grids/x-compare.jpg"
    )
    write_snapshot(tmp_path, None, files=dict.fromkeys(names.split(), ""))
    assert [(file.named_owner, file.role, file.kind) for file in artifact_files(tmp_path, Problems())] == [
        (("t", "x", "b", ""), "output", "volume"),
        (("", "x", "lab/a", "2"), "output", "mesh"),
        (("", "y", "input", ""), "output", "volume"),
        (("", "x", "b", ""), "render", "picture"),
        (("", "x", "", ""), "poster", "picture"),
        (("", "x", "", ""), "comparison", "video"),
    ]


def test_an_artifact_opens_as_its_source_and_not_as_the_published_copy(tmp_path):
    write_snapshot(tmp_path, None, files={"scenes/x/a.obj": TRIANGLE, "gallery/img/x/a/1.png": ""})
    Image.new("I;16", (2000, 1), 40_000).save(tmp_path / "gallery/img/x/a/1.png")
    files = artifact_files(tmp_path, Problems())
    mesh, picture = (KINDS[file.kind].open(Source(file.path, tmp_path)) for file in files)
    assert mesh.parts[0].shapes[0].positions.max(axis=0).tolist() == [2, 3, 0]
    assert (picture.width, picture.getpixel((0, 0))) == (2000, 40_000)
