"""The pixels that a splat gives in real Chromium, and what an agent can do with one."""

import io

import numpy as np
import pytest
from PIL import Image

from sceneboard.artifacts.splats.placing import basis
from sceneboard.browser.studio import decoded
from sceneboard.inspection import tools  # noqa: F401
from sceneboard.inspection.access import Shelf
from sceneboard.inspection.camera import CameraPose
from sceneboard.inspection.workbench import Workbench
from tests.splats.cubes import GREEN, RED, green_and_red_rows, two_tone
from tests.splats.writers import invented, ply

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def workbench(tmp_path_factory):
    with Workbench(Shelf(tmp_path_factory.mktemp("assets"))) as workbench:
        yield workbench


@pytest.fixture
def opened(workbench):
    ids = []

    def opened(rows):
        (workbench.shelf.root / "scene.ply").write_bytes(ply(rows))
        session_id, session = workbench.open_session(workbench.shelf.root / "scene.ply", None, 600)
        ids.append(session_id)
        return session

    yield opened
    for session_id in ids:
        workbench.close_session(session_id)


def pixels(session, position, size=33, field=None):
    eye = {"position": position, "target": [0, 0, 0], "up": [0, -1, 0], "fov_deg": 30, "field": field}
    state = session.view_state(session.camera) | {"eye": eye}
    url = session.ask("inspect", state=state, width=size, height=size, background="#000")
    return np.asarray(Image.open(io.BytesIO(decoded(url))).convert("RGB")) / 255


def test_the_colour_from_each_side_is_what_the_harmonics_give(opened):
    rows = invented(1, each=15)
    rows["position"][:], rows["scale"][:], rows["opacity"][:], rows["colour"][:] = 0, 0, 1, 0.5
    # Greys at whole steps of the packing, so that rounding does not hide a wrong term.
    rows["rest"][:] = np.array([2, -3, 1, 2, -2, 1, 3, -1, 2, -2, 1, -1, 2, 3, -2])[:, None] * 0.13 / 3**0.5
    session = opened(rows)
    for position in ([4, 2, 4], [-2, -4, 4], [4, -4, -2], [-4, 2, -4]):
        wanted = 0.5 + basis(-np.array([position]) / 6) @ rows["rest"][0]
        assert pixels(session, position)[16, 16] == pytest.approx(wanted[0], abs=0.015)


def test_a_gaussian_is_drawn_with_its_own_size_and_turn(opened):
    rows = invented(1, each=0)
    rows["position"][:], rows["opacity"][:], rows["colour"][:] = 0, 0.8, 1
    rows["scale"][:], rows["rotation"][:] = np.log([0.6, 0.2, 0.2]), [0.5, 0, 0, 0.75**0.5]
    brightness = pixels(opened(rows), [0, 0, -6], size=64, field=6.4)[..., 0]
    down, right = np.indices(brightness.shape).reshape(2, -1) / 10
    along = np.array([-0.5, 0.75**0.5])
    wanted = 0.04 * np.eye(2) + 0.32 * np.outer(along, along)
    assert brightness.max() == pytest.approx(0.8, abs=0.05)
    assert np.cov([right, down], aweights=brightness.ravel()) == pytest.approx(wanted, rel=0.15)


def test_a_pixel_at_the_rim_of_a_gaussian_gets_all_of_it(opened):
    rows = invented(200, each=0)
    rows["position"][:], rows["opacity"][:], rows["colour"][:] = 0, 0.99, 1
    # With the blur of 3DGS, each reaches 2.1 pixels to the side. Together they make a faint rim solid.
    rows["scale"][:], rows["rotation"][:] = np.log([0.05, 0.02, 0.02]), [1, 0, 0, 0]
    row = pixels(opened(rows), [0, 0, -6], field=3.3)[16, 13:20, 0]
    assert row == pytest.approx([0, 1, 1, 1, 1, 1, 0], abs=0.1)


def test_an_agent_can_count_see_pick_and_cut_a_splat(workbench, opened):
    rows = two_tone()
    rows["position"][0] = 500
    session = opened(rows)

    def call(tool, **arguments):
        return workbench.call(f"sv3d_{tool}", {"session_id": session.lease.id, **arguments})

    summary = call("summary").result
    assert summary["gaussians"] == 3000
    assert np.abs(summary["bbox"]).max() < 1.5
    session.camera = CameraPose.named("front", session.box, session.up)
    green, red = green_and_red_rows(session.picture(session.camera, 64, 64, "#fff"))
    assert green < red
    assert np.abs(session.pick(32, 32, 64, 64)["point"]).max() == pytest.approx(1, abs=0.15)

    session.display.clip |= {"enabled": True, "origin": [0, 0, 0], "normal": [0, -1, 0]}
    assert (pixels(session, [0, -6, 1])[16, 16] > 0.5).tolist() == [True, False, False]


@pytest.mark.slow
def test_a_splat_of_several_parts_is_whole(opened):
    session = opened(two_tone(count=270_000))
    assert pixels(session, [0, -6, 1])[16, 16] == pytest.approx(GREEN, abs=0.03)
    assert pixels(session, [0, 6, 1])[16, 16] == pytest.approx(RED, abs=0.03)
    assert (pixels(session, [0, 0, 9], field=1.8).max(2) > 0.3).all()
