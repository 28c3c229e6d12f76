"""Which other files a glTF file names, since a change to any of them must repack it."""

import pytest

from sceneboard.artifacts.gltf.reading.file import GltfFile


@pytest.mark.parametrize(("key", "links"), [("uri", ["wall.png"]), ("\\u0075ri", ["wall.png"]), ("name", [])])
def test_a_link_is_found_however_json_spells_its_key(tmp_path, key, links):
    path = tmp_path / "scene.gltf"
    path.write_text(f'{{"asset": {{"version": "2.0"}}, "images": [{{"{key}": "wall.png"}}]}}')
    assert GltfFile(path, tmp_path).links() == links
