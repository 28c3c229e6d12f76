"""The gallery's order, its labels for runs, and the address that holds all that it shows."""

import pytest
from playwright.sync_api import expect

from tests.explorer.showcase import picture
from tests.explorer.visits import query_of, settled, violations, visit
from tests.random_walk import random_walk
from tests.snapshots import write_snapshot

CASES = [f"c{at:02}" for at in range(52)]
"""More than a model's first file holds."""


def ordered(folder):
    """Heron does better on each case than on the last, and tern worse. Even cases are indoors."""
    rows, files = [], {}
    for at, case in enumerate(CASES):
        for model, score in (("heron", 0.4 + at / 100), ("tern", 0.6 - at / 100)):
            trial = {"model": model, "case": case, "domain": "outdoor" if at % 2 else "indoor"}
            rows.append(trial | {"track": "main", "run": 1, "score": round(score, 2)})
        files[f"gallery/img/main/{case}/heron/1.png"] = picture("red")
    files["gallery/img/main/c00/heron/2.png"] = picture("green")
    files["gallery/img/main/c00/tern/1.png"] = picture("blue")
    for model, runs in {"heron": ("invalid", 0.9, 0.6), "tern": ("invalid", 0.4)}.items():
        for run, score in enumerate(runs, 1):
            result = {"status": score} if score == "invalid" else {"score": score}
            rows.append(
                {"track": "runs", "model": model, "case": "c00", "run": run, "domain": "indoor"} | result
            )
    for name, colour in {"heron@1": "black", "heron@2": "teal", "tern@1": "gray"}.items():
        files[f"gallery/img/runs/c00/{name}/1.png"] = picture(colour)
    site = {"sample": True, "tracks": {"main": {"groups": ["domain"]}, "runs": {}}}
    return write_snapshot(folder, rows, site, files)


@pytest.fixture(scope="module")
def gallery(publish):
    return publish(ordered) + "gallery/index.html"


def pick(page, control, option):
    page.get_by_role("button", name=control).click()
    page.get_by_role("option", name=option).click()
    settled(page)


def test_cases_are_ordered_by_a_models_score_within_a_group(page, gallery):
    visit(page, gallery)
    pick(page, "Group:", "indoor")
    pick(page, "Order:", "tern")
    page.get_by_role("button", name="Worst first").click()
    expect(page.locator("#view header").first).to_have_text("c50indoortern: 0.100")
    expect(page.locator("#view header").nth(1)).to_have_text("c48indoortern: 0.120")
    assert "group=indoor&sort=tern&order=worst" in page.locator(".shot > a").first.get_attribute("href")
    page.get_by_role("button", name="Showing").click()
    expect(page.get_by_role("option").nth(1)).to_have_text("c50indoor0.100")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="By model").click()
    pick(page, "Showing", "tern")
    expect(page.locator(".shot > a").first).to_have_text("c50 Score 0.100")
    pick(page, "Showing", "heron")
    expect(page.locator(".shot > a").first).to_have_text("c00 Score 0.400")
    expect(page.locator(".shot > a").nth(1)).to_have_text("c02 Score 0.420")


def test_a_card_says_whose_picture_it_is_and_that_its_score_is_a_mean(page, gallery):
    visit(page, gallery, track="runs")
    heron, tern = page.locator(".shot").all()
    expect(heron).to_have_text("Run 2: 0.900heron Score 0.500mean of 3 runs")
    expect(tern).to_have_text("Run 1: 0.000 (invalid)tern Score 0.200mean of 2 runs")
    assert "runs=2" in heron.get_by_role("link").get_attribute("href")
    heron.get_by_role("button").click()
    for text in ("0.500 mean of 3 runs", "Run 2: 0.900"):
        expect(page.get_by_role("dialog")).to_contain_text(text)
    assert violations(page) == []


def test_an_unknown_model_or_group_is_named(page, gallery):
    visit(page, gallery, by="model", model="wren", group="urban")
    expect(page.locator("#view .notice")).to_have_text(
        ["This track has no model “wren”.", "The gallery has no group “urban”, so all cases are shown."]
    )


def test_back_closes_the_lightbox_and_keeps_the_place_in_the_gallery(page, gallery):
    visit(page, gallery)
    opener = page.get_by_role("button", name="Enlarge heron, c05")
    opener.dblclick()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("dialog")).to_contain_text("c06")
    assert (query_of(page)["open"], query_of(page)["on"]) == (["heron"], ["c06"])
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(opener).to_be_focused()
    expect(opener).to_be_in_viewport()
    page.go_forward()
    expect(page.get_by_role("dialog")).to_contain_text("c06")


def test_the_lightbox_wraps_only_after_the_last_picture_on_the_page(page, gallery):
    visit(page, gallery, by="model", open="heron", on="c47")
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    for shown in ("heron, c51", "tern, c00", "heron, c00, view 1"):
        expect(page.get_by_role("dialog").get_by_role("img", name=shown)).to_be_visible()
        page.keyboard.press("ArrowRight")


def test_the_lightbox_offers_retry_for_a_picture_and_for_the_next_results(page, gallery):
    visit(page, gallery, by="model", model="heron", open="heron", on="c47")
    dialog = page.get_by_role("dialog")
    page.context.set_offline(True)
    page.keyboard.press("ArrowRight")
    expect(dialog.get_by_role("alert")).to_contain_text("The next results did not download.")
    page.context.set_offline(False)
    dialog.get_by_role("button", name="Retry").click()
    expect(dialog).to_contain_text("c48")

    page.route("**/*.webp", lambda route: route.abort())
    visit(page, gallery, open="tern", on="c00")
    expect(dialog.get_by_role("alert")).to_contain_text("The full picture did not download.")
    page.unroute("**/*.webp")
    dialog.get_by_role("button", name="Retry").click()
    expect(dialog.get_by_role("img", name="tern, c00")).to_have_js_property("naturalWidth", 64)
    expect(dialog.get_by_role("alert")).to_have_count(0)


def shown(page):
    settled(page)
    return page.evaluate("""() => {
      const all = (selector, most) => [...document.querySelectorAll(selector)].slice(0, most);
      return {
        chosen: all('[aria-pressed=true], [aria-selected=true], .gallery-filter')
          .map(part => part.textContent),
        cards: all('.shot', 24).map(card => card.textContent + card.querySelector('a').href),
        pictures: all('dialog img[alt*=","], .player-screen img').map(image => image.alt + image.src),
        text: all('dialog, .notice, figcaption').map(part => part.textContent),
      };
    }""")


def press_a_key(page, chance):
    if not page.locator("dialog").count():
        return False
    page.keyboard.press(chance.choice(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Escape"]))
    return True


CONTROLS = [
    "#tracks button",
    "#views button",
    ".gallery-filter > .picker > button",
    ".case-order button",
    ".shot button:not(.scene-rotate)",  # Like a drag, turning a card's scene is not kept in the address.
    ".player-scenes button",
    "dialog button",
]


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 7))])
def test_reloading_and_back_give_the_same_gallery(page, gallery, site, seed):
    address = gallery if seed % 2 else site + "gallery/index.html"
    steps = 14 if seed == 1 else 40
    walk = random_walk(
        page, address, controls=CONTROLS, moves=[press_a_key], view=shown, seed=seed, steps=steps
    )
    assert len(walk) > steps / 4
