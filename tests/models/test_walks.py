"""The list of models and each model's page are kept by their address, alone and in the Hub's frame."""

import pytest

from sceneboard.browser.host import host
from tests.home.hub import FramedPage, hub
from tests.home.sites import built
from tests.random_walk import random_walk
from tests.snapshots import crowded_snapshot

CONTROLS = ["#directory input", "#directory li > a", ".model-heading .eyebrow", ".neighbours a"]
VIEW = """() => {
  const main = document.querySelector("main");
  return [document.title, main.innerText, main.querySelector("input").value];
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built(crowded_snapshot(tmp_path_factory.mktemp("crowd") / "snapshot", models=45, cases=4))


def view(page):
    page.wait_for_selector("#view[aria-busy=false]", state="attached")
    return page.evaluate(VIEW)


def test_a_walk_over_the_models_survives_reloads_and_back(browser, site):
    with host(site) as address, browser.new_context() as context:
        page = context.new_page()
        reached = random_walk(page, f"{address}models.html", controls=CONTROLS, view=view, seed=1, steps=6)
    assert any("id=" in address for address in reached) and len(reached) > 2


def view_in_step_with_the_hub(page):
    seen = view(page)
    own = page.evaluate("location.search.slice(1)")
    query = "&".join(filter(None, ["page=models", own]))
    page.outer.wait_for_function("query => location.search.slice(1) === query", arg=query)
    return seen


@pytest.mark.slow
def test_a_long_walk_over_the_models_inside_the_hubs_frame(browser, site, tmp_path):
    with hub(site, tmp_path) as (outer, inner), browser.new_context() as context:
        page, start = FramedPage(context, outer), f"{inner}models.html"
        reached = random_walk(
            page, start, controls=CONTROLS, view=view_in_step_with_the_hub, seed=2, steps=20
        )
    assert len(reached) > 6
