"""Layout faults that can be measured, on every page, with names far longer than usual."""

import json

import pytest
from playwright.sync_api import expect

from sceneboard.model.trial import path_part
from tests.explorer.showcase import picture
from tests.explorer.visits import panel, settled, visit
from tests.scoring.samples import contract, marked
from tests.snapshots import write_snapshot

MODELS = [
    *(f"an-organisation/Great-Crested-Grebe-{size}B-Instruct-2507-FP8-dynamic" for size in (8, 235)),
    "Anunbrokenmodelnamethatgoesonandonwithnowheretobreakit_v2_final",
]
CASES = [f"a_case_identifier_from_the_validation_split__scene_{at:04}_living_room" for at in range(3)]
TRACKS = {"text": "Text to scene under a strict budget of tool calls", "image": "Image to scene"}

# Each finds the elements at fault. A table or a heat map may scroll sideways; nothing else may.
FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const box = (one) => one.getBoundingClientRect();
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const controls = all(":is(button, select, input, nav a, .brand, .sample-tag):not(table *)");
  const name = ".results .model-name > span";
  const faults = {
    "off the screen": all("body *:not(.table-scroll *, .heat-grid *, .sprite *, .visually-hidden)")
      .filter((one) => box(one).right > document.documentElement.offsetWidth + 1),
    "wider than its box": all(`.exhibit-line, .panel-head, .panel-body, .shot, .tabs, ${name}`)
      .filter((one) => one.scrollWidth > one.clientWidth + 1),
    "taller than its box": all(`.panel-head, [role=rowheader], ${name}`)
      .filter((one) => one.scrollHeight > one.clientHeight + 1),
    "score out of sight": all(".ranking tbody th + td, .case-score b")
      .filter((one) => box(one).right > box(one.closest(".table-scroll")).right + 1),
    overlapping: controls
      .filter((one) => controls.some((other) => other !== one && meet(box(one), box(other)))),
  };
  return Object.entries(faults)
    .flatMap(([fault, found]) => found.map((one) => `${fault}: ${one.outerHTML.slice(0, 120)}`));
}"""


def wordy(folder):
    rows = [
        {"track": track, "model": model, "case": case, "score": 0.8 - at / 4, "cost": 3 - at}
        for track in TRACKS
        for at, model in enumerate(MODELS)
        for case in CASES
    ]
    metric = "Normalised composite reconstruction quality"
    site = {
        "title": "A Benchmark for Compositional Three-Dimensional Scene Understanding and Generation",
        "sample": True,
        "tracks": {track: {"name": name, "metric": metric} for track, name in TRACKS.items()},
    }
    files = {f"gallery/img/text/{CASES[0]}/{path_part(model)}/1.png": picture("teal") for model in MODELS}
    return write_snapshot(folder, rows, site, files)


def replayed(folder):
    steps = [{"tool": "render", "frame": "frames/a.png"}, *[{"tool": "measure", "result": "9" * 200}] * 299]
    files = {"tasks/a.json": json.dumps(contract({"n": 3})), "frames/a.png": picture("teal")}
    for model, taken in {"heron": steps, "tern": steps[1:3]}.items():
        files[f"answers/{model}.jsonl"] = json.dumps(
            {"case": "a", "answer": marked({"n": 3}), "steps": taken}
        )
    site = {"tracks": {"main": {"scorer": "fields", "publish_answers": True}}}
    return write_snapshot(folder, None, site, files)


@pytest.fixture(scope="module")
def wordy_site(publish):
    return publish(wordy)


@pytest.mark.parametrize(
    "address",
    [
        "index.html",
        "cases.html",
        "cases.html?view=heat-map",
        "cases.html?view=head-to-head",
        "gallery/index.html",
    ],
)
def test_long_names_neither_overflow_nor_overlap(page, wordy_site, address):
    for width in (360, 768, 1440):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(wordy_site + address)
        if address != "index.html":
            settled(page)
        assert page.evaluate(FAULTS) == [], width


def test_a_tablets_first_screen_reaches_the_ranking(page, site):
    page.set_viewport_size({"width": 768, "height": 900})
    page.goto(site + "index.html")
    expect(page.locator(".hero scene-view")).to_be_in_viewport(ratio=1)
    expect(page.locator(".ranking tbody th + td").nth(2)).to_be_in_viewport(ratio=1)


def test_a_phones_first_screen_holds_a_whole_scene(page, site):
    page.set_viewport_size({"width": 360, "height": 640})
    visit(page, site + "cases.html", case="harbour")
    expect(page.locator(".panel-picture").first).to_be_in_viewport(ratio=1)
    assert page.evaluate(FAULTS) == []


def test_a_long_replay_fits_a_phone_and_one_without_pictures_has_no_frame(page, publish):
    page.set_viewport_size({"width": 360, "height": 640})
    visit(page, publish(replayed) + "cases.html")
    for summary in page.get_by_text("Replay", exact=True).all():
        summary.click()
    heron = panel(page, "heron")
    heron.get_by_role("button", name="Next step").click()
    expect(heron).to_contain_text("Step 2 of 300: measure")
    expect(heron.get_by_alt_text("What the model last saw")).to_be_visible()
    assert heron.locator(".replay-ticks span").last.bounding_box()["width"] > 0
    expect(panel(page, "tern").locator(".replay-picture")).to_have_count(0)
    assert page.evaluate(FAULTS) == []


def test_on_a_tablet_the_stages_icons_stay_beside_its_looks(page, site):
    for width in (660, 700, 740, 768, 800):
        page.set_viewport_size({"width": width, "height": 800})
        visit(page, site + "cases.html", case="harbour")
        looks = page.get_by_role("group", name="Look").bounding_box()
        icon = page.get_by_role("button", name="Full screen").bounding_box()
        assert icon["y"] == pytest.approx(looks["y"], abs=2), width
