import shutil

import pytest

from sceneboard.bundle import bundle_entry
from sceneboard.commands.qa.inventory import SCENE_LIST, listed_scenes
from sceneboard.commands.qa.runner import check_site
from tests.qa.sites import add_markup, messages, scenic_site

pytestmark = pytest.mark.browser

# Some faults show only by waiting in vain.
TIMEOUT = 20


@pytest.fixture(scope="module")
def good_site(tmp_path_factory):
    return scenic_site(tmp_path_factory.mktemp("scenic"))


@pytest.fixture
def site(good_site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(good_site, tmp_path / "site")


def script(code):
    return f"<script>{code}</script>"


def swallow(event, selector):
    return script(
        f"addEventListener('{event}', e => e.target.closest(`{selector}`) && e.stopPropagation(), true)"
    )


STOP_DRAWING = "CanvasRenderingContext2D.prototype.drawImage = () => {}"

HANG_ON_ERROR = """const ask = fetch;
fetch = async (...given) => {
  const answer = await ask(...given);
  return answer.ok || !answer.url.includes(".glb") ? answer : new Promise(() => {});
}"""

# Leaves the first state's picture on the canvas after the quick round, as a late download would.
STALE_STATE = """let presses = 0;
addEventListener("click", ({ target }) => {
  const view = target.closest("scene-view");
  if (view && ++presses === 3) setTimeout(() =>
    view.setAttribute("src", JSON.parse(view.getAttribute("states"))[0].src));
})"""

BREAKAGES = {
    "nothing is drawn": ("scenes", script(STOP_DRAWING), "shows no pixels"),
    "the canvas is hidden": ("scenes", "<style>canvas { opacity: 0 !important }</style>", "shows no pixels"),
    "scrolling loses the scenes": (
        "scrolling",
        script("onscroll = () => document.querySelector('scene-view')?.setAttribute('src', 'gone.json')"),
        "did not load",
    ),
    "tabs are dead": ("switching", swallow("click", "[role=tab]"), "does not switch"),
    "state buttons are dead": ("switching", swallow("click", "scene-view"), "does not switch its scene"),
    "a switch leaves the view empty": (
        "switching",
        script(
            "addEventListener('click', ({ target }) => {"
            " for (const canvas of target.closest('scene-view')?.querySelectorAll('canvas') ?? [])"
            " canvas.style.opacity = 0 })"
        ),
        "After switching to '",
    ),
    "a stale state wins": ("switching", script(STALE_STATE), "shows another state"),
    "no retry is offered": (
        "http-failures",
        "<style>scene-view button { display: none !important }</style>",
        "no Retry button",
    ),
    "failures spin forever": (
        "http-failures",
        script(HANG_ON_ERROR),
        "still loading",
    ),
    "downloads never time out": (
        "stalls",
        script("const later = setTimeout; setTimeout = (job, ms) => ms >= 20000 ? 0 : later(job, ms)"),
        "still waits",
    ),
    "the retry button is dead": ("retry", swallow("click", "scene-view"), "Retry of its geometry"),
    "context loss is ignored": ("context-loss", swallow("webglcontextlost", "canvas"), "does not pause"),
    "nothing is drawn after context loss": (
        "context-loss",
        script(f"addEventListener('webglcontextlost', () => {{ {STOP_DRAWING} }}, true)"),
        "not drawn again",
    ),
    "posters need webgl": (
        "no-webgl",
        "<style>[data-state=unsupported] img { display: none }</style>",
        "does not show its poster",
    ),
}


@pytest.mark.slow
def test_a_good_site_passes_every_check(site):
    outcomes = check_site(site, viewer=True).outcomes
    assert len(outcomes) == 14
    assert {outcome.name: messages(outcome) for outcome in outcomes if outcome.status != "passed"} == {}


@pytest.mark.slow
@pytest.mark.parametrize(("check", "markup", "fault"), BREAKAGES.values(), ids=BREAKAGES)
def test_a_broken_site_fails(site, check, markup, fault):
    add_markup(site, markup)
    (outcome,) = check_site(site, only=[check], timeout=TIMEOUT).outcomes
    assert fault in messages(outcome)


@pytest.mark.slow
def test_a_file_that_no_page_opens_with_is_still_missed(site):
    (site / SCENE_LIST).unlink()
    (outcome,) = check_site(site, only=["links"]).outcomes
    assert messages(outcome) == f"Files: The build wrote {SCENE_LIST}, but it is missing."


def test_only_the_damaged_scene_fails(site):
    scenes = listed_scenes(site)
    (damaged,) = [scene for scene in scenes if scene.files("textures")]
    (site / damaged.files("textures")[0]).write_bytes(b"cut short")
    (outcome,) = check_site(site, only=["scenes"]).outcomes
    assert [fault.where for fault in outcome.faults] == [damaged.manifest]
    assert "did not load its textures" in messages(outcome)
    assert len(outcome.screenshots) == len(scenes) == 3


def test_a_scene_is_loaded_again_only_if_it_or_the_viewer_has_changed(site):
    def check():
        return check_site(site, only=["scenes"]).outcomes[0]

    assert not check().remembered
    add_markup(site, "<p>New prose</p>")
    assert check().remembered
    (damaged,) = [scene for scene in listed_scenes(site) if scene.files("textures")]
    (site / damaged.files("textures")[0]).write_bytes(b"cut short")
    outcome = check()
    assert ("2 had passed before" in outcome.summary, len(outcome.faults), len(outcome.screenshots)) == (
        True,
        1,
        3,
    )
    add_markup(site, script(STOP_DRAWING))
    assert len(check().faults) == 3


def test_a_damaged_scene_list_fails(site):
    (site / SCENE_LIST).write_text('{"scenes": [')
    assert "is damaged" in messages(check_site(site, only=["scenes"]).outcomes[0])


def test_axe_is_no_part_of_a_site(good_site):
    shipped = {file.name for file in good_site.rglob("*")}
    assert shipped >= set(bundle_entry("explorer.js").files)
    # Every entry shares one chunk of the bundler's own helpers.
    own = [name for name in bundle_entry("axe.js").files if not name.startswith("chunk-")]
    assert len(own) == 2 and shipped.isdisjoint(own)
