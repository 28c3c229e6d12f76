"""The text-prompted tools. A segmenter that knows colours stands in for the models, but for the last test."""

import base64
import io
import os

import nibabel
import numpy as np
import pytest
import trimesh
from PIL import Image
from scipy import ndimage

from sceneboard.inspection.access import Shelf
from sceneboard.inspection.segmenting.models import Detection, PretrainedSegmenter, Segmenter, box_around
from sceneboard.inspection.workbench import Workbench
from tests.inspection.conftest import Agent

BALLS = [(-2, 0, 0), (2, 0, 1)]
BRIGHT_BALL = (30, -6, 24)


class ByColour(Segmenter):
    """Finds red, magenta and white patches. As SAM does, it outlines something in a box that has none."""

    def patches(self, picture):
        red, green, blue = np.asarray(picture).astype(int).transpose(2, 0, 1)
        is_ball = (red > 2 * green + 30) | (green > 240)
        (reds, count), (others, more) = (
            ndimage.label(is_ball & side) for side in (red > 1.5 * blue, red <= 1.5 * blue)
        )
        return np.where(others, others + count, reds), count + more

    def detect(self, picture, text, min_score):
        patches, count = self.patches(picture)
        masks = [patches == number + 1 for number in range(count if text == "a ball" else 0)]
        # Each twice, as detectors do.
        return [Detection(0.9, box_around(mask)) for mask in masks * 2 if mask.sum() > 200]

    def outline(self, picture, boxes):
        patches, _ = self.patches(picture)
        masks = []
        for left, top, right, bottom in boxes:
            box = np.zeros(patches.shape, bool)
            box[top:bottom, left:right] = True
            inside = patches[box & (patches > 0)]
            masks.append(patches == np.bincount(inside).argmax() if inside.size else box)
        return masks


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prompted")
    things = {
        f"ball {at}": trimesh.creation.icosphere(3, 0.8).apply_translation(centre)
        for at, centre in enumerate(BALLS)
    }
    things["wall"] = trimesh.creation.box([6, 2, 0.2]).apply_translation([0, 0, -2])
    for name, mesh in things.items():
        colour = {"wall": [40, 60, 160], "ball 0": [200, 5, 5], "ball 1": [200, 5, 200]}[name]
        material = trimesh.visual.material.PBRMaterial(baseColorFactor=colour, metallicFactor=0)
        mesh.visual = trimesh.visual.TextureVisuals(material=material)
    trimesh.Scene(things).export(folder / "balls.glb")

    # Its axes are out of order, and one runs backward.
    affine = np.array([[0, 0, 2, 0], [-1, 0, 0, 10], [0, 3, 0, 0], [0, 0, 0, 1.0]])
    places = np.indices((48, 16, 24)).transpose(1, 2, 3, 0) @ affine[:3, :3].T + affine[:3, 3]
    inside = np.linalg.norm(places - BRIGHT_BALL, axis=3) < 10
    nibabel.save(nibabel.Nifti1Image(inside * np.float32(100), affine), folder / "scan.nii")
    return folder


@pytest.fixture(scope="module")
def agent(folder):
    with Workbench(Shelf(folder), ByColour()) as workbench:
        yield Agent(workbench)


@pytest.mark.browser
def test_each_thing_in_a_mesh_is_found_once_and_placed(agent):
    agent.open("balls.glb")
    reply = agent.reply("segment_2d", text_prompt="a ball", view="front")
    left, right = sorted(reply.result["masks"], key=lambda mask: mask["bbox_2d"])
    assert left["bbox_2d"][2] < 384 < right["bbox_2d"][0] and len(reply.images) == 1
    assert np.asarray(Image.open(io.BytesIO(base64.b64decode(left["mask_b64"])))).sum() == left["area_px"]

    segments = agent("segment_3d_mesh", text_prompt="a ball")["segments"]
    segments.sort(key=lambda segment: segment["main_part"])
    assert [segment["main_part"] for segment in segments] == ["ball 0", "ball 1"]
    for segment, centre in zip(segments, BALLS, strict=True):
        assert np.array(segment["bbox_world"]) == pytest.approx(np.add(centre, [[-0.8], [0.8]]), abs=0.15)


@pytest.mark.parametrize("plane", ["axial", "coronal", "sagittal"])
def test_a_thing_in_a_volume_is_followed_to_its_ends_and_no_further(agent, plane):
    agent.open("scan.nii")
    agent("set_slice", axis=plane)
    assert agent("segment_3d_volume", text_prompt="a cat") == {"masks": []}
    (found,) = agent("segment_3d_volume", text_prompt="a ball", show=True)["masks"]
    assert found["centroid_world"] == pytest.approx(BRIGHT_BALL, abs=0.5)
    assert agent("get_state")["masks_info"][0]["voxel_count"] == found["voxel_count"]
    (whole,) = agent("segment_threshold", low=50)["masks"]
    assert found["voxel_count"] == pytest.approx(whole["voxel_count"], rel=0.05)


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.skipif("SCENEBOARD_SEGMENTER" not in os.environ, reason="set it to 'DETECTOR MASK_MODEL'")
def test_real_models_outline_the_balls(folder):
    segmenter = PretrainedSegmenter(*os.environ["SCENEBOARD_SEGMENTER"].split())
    with Workbench(Shelf(folder), segmenter) as workbench:
        agent = Agent(workbench)
        agent.open("balls.glb")
        found = agent("segment_2d", text_prompt="a round ball", view="front")["masks"][:2]
        workbench._segmenter = ByColour()
        expected = agent("segment_2d", text_prompt="a ball", view="front")["masks"]
    areas = [sorted(mask["area_px"] for mask in masks) for masks in (found, expected)]
    assert areas[0] == pytest.approx(areas[1], rel=0.1)
