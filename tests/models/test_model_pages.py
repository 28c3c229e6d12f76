import io
import json
import re
from contextlib import contextmanager

import pytest
from PIL import Image

from sceneboard.browser.host import host
from sceneboard.commands.qa.inventory import first_model_query
from sceneboard.pipeline import build
from tests.snapshots import write_snapshot

ODD_ID = "lab/<b>heron</b> #1 & é?"
SCORES = {ODD_ID: [0.9, 0.8, 0.2, 0.1, 1, 0.6], "tern": [0.5, 0.9, 0.1, 0.3, 0, 1], "wren": [0.4] * 6}
CASES = ["pier", "barn", "mill", "cave", "zebra-1", "zebra-2"]
SITE = {
    "cases": {case: {"private": True} for case in CASES[4:]},
    "models": {
        ODD_ID: {
            "description": "Builds **in layers**. <script>window.ran = true</script>",
            "links": {"paper": "https://example.org/paper"},
            "notes": ["Ran with a longer limit."],
        }
    },
}


def built(folder, scores, site=None, files=None):
    rows = [
        {"model": model, "case": case, "score": score}
        for model, own in scores.items()
        for case, score in zip(CASES, own, strict=False)
    ]
    build(write_snapshot(folder / "in", rows, site, files), folder / "site", folder / "cache")
    return folder / "site"


def standings_in(site):
    """Each model's first track, by the name that the list shows."""
    page = (site / "models.html").read_text()
    settings = json.loads(re.search(r'id="settings">(.*?)</script>', page)[1])
    standings = [own for path in settings["standings"] for own in json.loads((site / path).read_text())]
    return {name: own[0] for name, own in zip(re.findall('data-id="(.*?)"', page), standings, strict=True)}


def ends(standing):
    return [[card["id"] for card in standing.get(end, [])] for end in ("best", "worst")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    picture = io.BytesIO()
    Image.new("RGB", (8, 6), "teal").save(picture, "png")
    files = {"gallery/img/barn/tern/1.png": picture.getvalue()}
    files["votes.csv"] = "model_a,model_b,winner\n" + "".join(
        f"tern,sample-{at},{winner}\n" for at in range(24) for winner in ("a", "a", "tie", "b")
    )
    return built(tmp_path_factory.mktemp("models"), SCORES, SITE, files)


def test_best_and_worst_cases_are_public_and_have_their_pictures(site):
    standings = standings_in(site)
    assert ends(standings["tern"]) == [["barn", "pier"], ["mill", "cave"]]
    assert [card["place"] for card in standings["tern"]["best"]] == [1, 2]
    assert (site / standings["tern"]["best"][0]["picture"]).is_file()
    assert not any(b"zebra" in path.read_bytes() for path in site.rglob("*") if path.is_file())


def test_a_model_that_scores_the_same_everywhere_has_no_best_case(site):
    assert ends(standings_in(site)["wren"]) == [[], []]


def test_best_follows_the_direction_of_the_track(tmp_path):
    site = built(tmp_path, {"tern": [3, 1, 2]}, {"tracks": {"error": {"better": "lower"}}})
    assert ends(standings_in(site)["tern"]) == [["barn"], ["pier"]]


def test_of_equal_cases_the_hardest_is_best_and_the_easiest_is_worst(tmp_path):
    site = built(tmp_path, {"tern": [1, 1, 0, 0], "wren": [1, 0, 0, 1], "kite": [1]})
    standings = standings_in(site)
    assert ends(standings["tern"]) == [["barn", "pier"], ["cave", "mill"]]
    assert "rank" not in standings["kite"] and standings["kite"]["reason"]


def test_a_submitted_row_keeps_its_mark(browser, tmp_path):
    entry = {"model.yaml": "name: Osprey\n", "results.csv": "case,score\npier,0.7\n"}
    site = built(
        tmp_path, {"tern": [0.5]}, files={f"submissions/osprey/{name}": entry[name] for name in entry}
    )
    with opened(browser, site) as page:
        for model, marks in (("osprey", 1), ("tern", 0)):
            page.goto(f"models.html?id={model}")
            page.locator("#view dd").first.wait_for()
            assert page.get_by_text("Self-reported").count() == marks


def test_qa_visits_one_models_page(site):
    assert first_model_query(site) == ("?id=lab%2F%3Cb%3Eheron%3C%2Fb%3E+%231+%26+%C3%A9%3F",)


@contextmanager
def opened(browser, site):
    with browser.new_context(
        viewport={"width": 360, "height": 740}, base_url="https://site.test/"
    ) as context:
        path_of = re.compile(r"https://site\.test/([^?]*)")
        context.route("**/*", lambda route: route.fulfill(path=site / path_of.match(route.request.url)[1]))
        yield context.new_page()


@pytest.fixture
def page(browser, site):
    with opened(browser, site) as page:
        yield page


def test_any_id_leads_from_the_list_to_a_page_where_text_stays_text(page):
    page.goto("models.html")
    page.get_by_label("Find a model").fill("E? HERON")
    page.locator("#directory li:visible > a").click()
    view = page.locator("#view")
    assert view.locator("h1").inner_text() == ODD_ID
    assert view.locator(".prose strong").inner_text() == "in layers"
    assert view.get_by_role("link", name="Paper").get_attribute("href") == "https://example.org/paper"
    for text in ("Ran with a longer limit.", "0.600", "No results on: Votes."):
        assert text in view.inner_text()
    assert page.evaluate("[window.ran, document.documentElement.scrollWidth > innerWidth]") == [None, False]
    view.get_by_role("link", name="pier").click()
    page.wait_for_url("**/cases.html?*case=pier*")


def test_an_unknown_id_shows_the_list_and_says_so(page):
    page.goto("models.html?id=gone")
    assert "no model with the id “gone”" in page.get_by_role("status").inner_text()
    assert page.locator("#directory li:visible").count() == 27


def test_the_hubs_address_for_a_model_leads_to_its_page(page):
    page.goto("index.html?page=models&id=tern", wait_until="commit")
    assert page.locator("#view h1").inner_text() == "tern"


def test_the_matrix_of_win_rates_shows_a_block_at_a_time(page):
    page.goto("index.html")
    page.get_by_role("tab", name="Votes").click()
    page.locator(".win-rates").scroll_into_view_if_needed()
    page.get_by_label("Columns", exact=False).last.select_option("14 to 25")
    first_row = page.locator(".win-matrix tbody tr").first
    assert first_row.locator("a").inner_text() == "tern"
    assert first_row.locator("td").all_inner_texts() == ["62"] * 12
    first_row.locator("td").first.click()
    assert page.get_by_role("tooltip").locator("dd").all_inner_texts() == [
        "62%",
        "2 votes",
        "1 vote",
        "1 vote",
    ]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_list_gives_each_models_rank_and_the_start_of_its_description(tmp_path, browser):
    models = {
        "tern": {
            "description": "# Tern\n\nLifts a photograph.\n\nMore.",
            "links": {"code": "https://example.org"},
        }
    }
    site = built(tmp_path, {"heron": [0.2, 0.3], "tern": [0.8, 0.9], "wren": [0.5]}, {"models": models})
    with host(site) as base, browser.new_context() as context:
        page = context.new_page()
        page.goto(base + "models.html")
        entries = [" ".join(text.split()) for text in page.locator("li[data-id]").all_inner_texts()]
    assert entries == ["heron Rank 2", "tern Rank 1 Lifts a photograph.", "wren"]
