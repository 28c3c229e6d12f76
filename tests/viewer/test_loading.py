"""What a view shows as its files come, fail and go."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from tests.viewer.stage import BLUE, RED, view

OPACITIES = """() => {
  for (const fade of document.getAnimations()) fade.finish();
  return [".scene-poster", "canvas"].map((part) =>
    getComputedStyle(document.querySelector(`scene-view > ${part}`)).opacity);
}"""


def test_the_poster_shows_first_and_the_box_keeps_its_shape(stage):
    stage.hold("red/scene.json")
    page = stage.open(view("red", poster="poster.webp"))
    stage.until(state="loading")
    box = page.locator("scene-view").bounding_box()
    assert page.locator(".scene-poster").bounding_box() == box
    assert page.locator(".scene-progress").is_visible()

    stage.release()
    stage.until_loaded()
    assert stage.share(RED) > 0.2
    assert page.locator("scene-view").bounding_box() == box
    assert not page.locator(".scene-progress").is_visible()


def test_each_stage_is_drawn_before_the_next_arrives_and_the_camera_holds_still(stage):
    stage.hold(*stage.files("globe", "geometry"), *stage.files("globe", "textures"))
    stage.open(view("globe"))
    stage.until(stage="preview")
    camera = stage.camera()
    assert stage.share() > 0.1

    stage.release(*stage.files("globe", "geometry"))
    stage.until(stage="geometry")
    assert stage.share(RED) == 0

    stage.release()
    stage.until_loaded()
    assert stage.share(RED) > 0.02
    assert stage.camera() == camera


def test_textures_are_asked_for_while_the_geometry_is_decoded_and_wait_for_it(stage):
    [geometry], [textures] = stage.files("globe", "geometry"), stage.files("globe", "textures")
    stage.hold(geometry)
    page = stage.open(view("globe"))
    stage.until(stage="preview")
    assert textures not in stage.requested

    page.evaluate("""() => {
      const { arrayBuffer } = Response.prototype;
      const allowed = new Promise((resolve) => { window.allowGunzip = resolve });
      Response.prototype.arrayBuffer = function () { return allowed.then(() => arrayBuffer.call(this)) };
    }""")
    with page.expect_event("requestfinished", lambda request: request.url.endswith(textures)):
        stage.release()
    stage.frames()
    assert page.locator("scene-view").get_attribute("data-stage") == "preview"

    page.evaluate("allowGunzip()")
    stage.until_loaded()
    assert stage.share(RED) > 0.02
    assert stage.requested.count(textures) == 1


def test_a_cut_out_casts_its_own_shadow_once_its_texture_has_come(stage):
    def shade():
        opacity = np.asarray(Image.open(BytesIO(stage.picture())))[..., 3]
        return opacity[opacity < 128].sum(dtype=int)

    stage.hold(*stage.files("bowl", "textures"))
    stage.open(view("bowl"))
    stage.until(stage="geometry")
    stage.release()
    stage.until_loaded()
    as_loaded = shade()

    # A view that appears now has seen no stand-in.
    stage.page.evaluate(
        "markup => { document.body.querySelector('scene-view').outerHTML = markup }", view("bowl")
    )
    stage.until_loaded()
    assert as_loaded == shade() > 0


def test_no_3d_code_or_scene_loads_until_a_view_nears_the_screen(stage):
    page = stage.open('<div style="height: 3000px"></div>' + view("red"))
    stage.frames()
    assert not [path for path in stage.requested if path.endswith((".bin", ".json"))]
    page.locator("scene-view").scroll_into_view_if_needed()
    stage.until_loaded()
    assert [path for path in stage.requested if path.endswith(".bin")]


@pytest.mark.parametrize("leave", ["scrollTo(0, 2000)", "view.style.display = 'none'", "view.remove()"])
def test_a_view_that_leaves_the_screen_aborts_its_request(stage, leave):
    [geometry] = stage.files("red", "geometry")
    stage.hold(geometry)
    page = stage.open(view("red") + '<div style="height: 3000px"></div>')
    stage.until_requested(geometry)
    with page.expect_event("requestfailed") as aborted:
        page.locator("scene-view").evaluate(f"view => {{ {leave} }}")
    assert aborted.value.url.endswith(geometry)


def test_a_late_scene_never_replaces_the_selected_state(stage):
    [slow] = stage.files("red", "geometry")
    stage.hold(slow)
    page = stage.open(view(states=["red", "blue"]) + view("red"))
    stage.until_requested(slow)
    page.get_by_role("button", name="blue").click()
    stage.release()
    stage.until_loaded()
    assert stage.share(BLUE) > 0.1
    assert stage.share(RED) == 0


def test_views_of_one_scene_share_its_download_and_one_webgl_context(stage):
    page = stage.open(view("red") * 3)
    stage.until_loaded()
    assert [stage.share(RED, index) > 0.2 for index in range(3)] == [True] * 3
    assert len(stage.requested) == len(set(stage.requested))
    assert page.locator("canvas[data-scene-renderer]").count() == 1


def test_detail_textures_load_only_on_demand(stage):
    page = stage.open(view("painted"))
    stage.until_loaded()
    assert page.locator("scene-view").evaluate("view => view.hasDetail")
    before = len(stage.requested)
    page.locator("scene-view").evaluate("view => view.toggleAttribute('detail')")
    stage.until(stage="detail")
    assert len(stage.requested) > before


@pytest.mark.parametrize("broken", ["red/scene.json", "engine-*.bin"])
def test_a_failure_is_tried_twice_and_then_offers_retry(stage, broken):
    stage.refuse(broken)
    page = stage.open(view("red", poster="poster.webp"))
    stage.until(state="failed")
    assert len(stage.refused) == 2
    assert not page.locator(".scene-progress").is_visible()

    stage.release()
    page.get_by_role("button", name="Retry").click()
    stage.until_loaded()
    assert stage.share(RED) > 0.2


def test_a_stalled_download_ends_in_retry(stage):
    stage.page.clock.install()
    stage.hold("red/scene.json")
    page = stage.open(view("red"))
    for attempt in (1, 2):
        stage.until_requested("red/scene.json", times=attempt)
        page.clock.fast_forward(20_500)
    stage.until(state="failed")
    assert page.get_by_role("button", name="Retry").is_visible()


def test_a_texture_failure_keeps_the_geometry_and_has_its_own_retry(stage):
    stage.refuse(*stage.files("painted", "textures"))
    page = stage.open(view("painted"))
    stage.until(state="ready", stage="geometry", problem="textures")
    assert stage.share() > 0.1

    stage.release()
    page.get_by_role("button", name="Retry").click()
    stage.until_loaded()
    assert stage.share(RED) > 0.02
    assert stage.requested.count(*stage.files("painted", "geometry")) == 1


@pytest.mark.parametrize("restored_by_browser", [True, False])
def test_drawing_pauses_while_the_context_is_lost_and_comes_back_the_same(stage, restored_by_browser):
    stage.page.clock.install()
    page = stage.open(view("painted"))
    stage.until_loaded()
    before = stage.picture()
    assert stage.share() > 0.2
    page.evaluate("""() => {
      const context = document.querySelector("canvas[data-scene-renderer]").getContext("webgl2");
      window.switcher = context.getExtension("WEBGL_lose_context");
      switcher.loseContext();
    }""")
    stage.until(context="lost")
    assert stage.picture() == before

    page.locator("scene-view canvas").evaluate("canvas => { canvas.width = 1 }")
    if restored_by_browser:
        page.evaluate("switcher.restoreContext()")
    else:
        page.clock.fast_forward(5000)
    page.wait_for_selector("scene-view:not([data-context], [aria-busy])")
    assert stage.picture() == before


def test_without_webgl_the_poster_stays(stage):
    stage.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page = stage.open(view("red", poster="poster.webp"))
    stage.until(state="unsupported")
    assert page.locator(".scene-poster").evaluate("poster => getComputedStyle(poster).opacity") == "1"
    assert not page.locator(".scene-progress").is_visible()
    assert not [path for path in stage.requested if path.endswith((".bin", ".json"))]


@pytest.mark.slow
def test_visiting_scene_after_scene_levels_off_on_the_gpu(stage):
    stage.page.add_init_script("""window.alive = 0;
      for (const kind of ["Buffer", "Texture", "Framebuffer", "VertexArray"]) {
        for (const [verb, change] of [["create", 1], ["delete", -1]]) {
          const original = WebGL2RenderingContext.prototype[verb + kind];
          WebGL2RenderingContext.prototype[verb + kind] = function (...given) {
            alive += change;
            return original.apply(this, given);
          };
        }
      }""")
    page = stage.open(view())
    alive = []
    for visit in range(9):
        # Each holds some 38 MB of texture, so three fill the budget.
        page.locator("scene-view").evaluate(f"""view => view.replaceWith(
          Object.assign(document.createElement("div"), {{
            innerHTML: '<scene-view detail src="painted/scene.json?{visit}"></scene-view>' }}).firstChild)""")
        stage.until(stage="detail")
        alive.append(page.evaluate("alive"))
    assert alive[0] < alive[5] == alive[8]


@pytest.mark.parametrize(
    "goes", ["when the scene is whole", "when the reader moves it", "when loading fails"]
)
def test_a_poster_outlasts_the_rough_stages(stage, goes):
    stage.hold("globe/scene.json", *stage.files("globe", "geometry"))
    page = stage.open(view("globe", poster="poster.webp", eager=True))
    page.locator(".scene-poster").evaluate("poster => poster.decode()")
    stage.release("globe/scene.json")
    stage.until(stage="preview")
    assert page.evaluate(OPACITIES) == ["1", "0"]

    if goes == "when the reader moves it":
        page.mouse.move(100, 40)
        page.mouse.down()
        page.mouse.move(140, 40, steps=2)
    else:
        stage.release()
        if goes == "when loading fails":
            stage.refuse(*stage.files("globe", "textures"))
    page.wait_for_function(f"({OPACITIES})().join() === '0,1'")


@pytest.mark.parametrize(
    ("driver", "most"), [("llvmpipe (LLVM 15.0.6, 256 bits)", 1), ("A graphics card", 4)]
)
def test_only_llvmpipe_goes_without_the_anisotropic_filter(stage, driver, most):
    stage.page.add_init_script(f"""const gl = WebGL2RenderingContext.prototype;
        const {{ getParameter, texParameterf }} = gl, [RENDERER, ANISOTROPY] = [0x9246, 0x84fe];
        gl.getParameter = function (name) {{
          return name === RENDERER ? {driver!r} : getParameter.call(this, name);
        }};
        gl.texParameterf = function (target, name, value) {{
          if (name === ANISOTROPY) window.anisotropy = Math.max(window.anisotropy ?? 0, value);
          else texParameterf.call(this, target, name, value);
        }};""")
    page = stage.open(view("painted"))
    stage.until_loaded()
    assert page.evaluate("window.anisotropy") == most
