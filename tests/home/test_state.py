"""The home page has one state, which its address keeps: for a reload, for Back, and in the Hub's frame."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sceneboard.browser.host import host
from tests.home.hub import FramedPage, hub
from tests.home.paper import paper_site
from tests.home.probes import settled
from tests.home.sites import built
from tests.random_walk import random_walk
from tests.snapshots import crowded_snapshot

CONTROLS = [
    "[role=tab]",
    ".filters input[type=search]",
    ".filters select, .filters [type=checkbox], .no-match button",
    ".ranking th button",
    "select[name=rank]",
    ".switches button",
    ".fold > button, details[data-name] > summary",
]
# The open menu of columns and the tooltip are no part of the view.
VIEW = """() => {
  const seen = (selector) => [...document.querySelectorAll(selector)].filter((own) => own.checkVisibility());
  const textOf = (own) => own.innerText ?? own.textContent;
  return {
    text: seen("main :is(tr, h3, li, p, .point text):not(.tooltip *)").map(textOf),
    chosen: seen("main :is([aria-selected=true], [aria-pressed=true])").map(textOf),
    order: seen("[aria-sort]").map((own) => [own.dataset.column, own.ariaSort]),
    fields: seen(".filters [name], select").map((own) => (own.type === "checkbox" ? own.checked : own.value)),
    bars: seen("td > i").map((bar) => Number(bar.style.getPropertyValue("--at"))),
    points: seen(".point").map((point) => [point.dataset.row, point.matches(".best")]),
  };
}"""


def view(page):
    return settled(page).evaluate(VIEW)


def choose_a_column(page, chance):
    picker = page.locator(".column-picker:visible")
    if not picker.count():
        return False
    picker.locator("summary").click()
    boxes = settled(page).locator(".column-picker[open] input:enabled")
    boxes.nth(chance.randrange(boxes.count())).click()
    picker.locator("summary").press("Escape")
    return True


def walk(page, address, seed, steps, view=view):
    reached = random_walk(
        page, address, controls=CONTROLS, moves=[choose_a_column], view=view, seed=seed, steps=steps
    )
    assert len(reached) > steps // 3


def choose_much(page):
    page.locator("#leaderboard").get_by_role("tab", name="Repair").click()
    board = page.locator("[data-track=repair]")
    board.get_by_label("Provider").select_option("South")
    board.get_by_role("button", name="Cost").click()
    board.get_by_role("button", name="Mean", exact=True).click()


def assert_much_is_chosen(page):
    board = page.locator("[data-track=repair]")
    expect(board.locator(".ranking tbody tr:visible .model a")).to_have_text(["Kite", "Tern", "Wren"])
    expect(board.locator("[aria-sort]")).to_contain_text("mean per case")
    expect(board.locator(".axis-title:visible")).to_contain_text("Mean cost")


def test_track_filter_order_and_mean_outlast_a_reload_and_back_undoes_them_one_by_one(visit, small_site):
    page = visit(small_site)
    first = view(page)
    choose_much(page)
    assert_much_is_chosen(page)
    assert urlsplit(page.url).query == "track=repair&rank=mean_cost&chart=mean&provider=South"
    page.reload()
    assert_much_is_chosen(page)
    for _ in range(4):
        assert view(page) != first
        page.go_back()
    assert view(page) == first


def test_a_search_is_one_step_for_back(visit, small_site):
    page = visit(small_site)
    field = page.locator("[data-track=all]").get_by_label("Find a model")
    field.press_sequentially("tern")
    expect(page.locator(".ranking tbody tr:visible")).to_have_count(1)
    page.go_back()
    expect(field).to_have_value("")


def test_every_section_follows_one_track_and_the_filters_stay(visit, small_site):
    page = visit(small_site)
    page.locator("[data-track=all]").get_by_label("Find a model").fill("tern")
    page.locator("#leaderboard").get_by_role("tab", name="Repair").click()
    expect(page.get_by_role("tab", selected=True)).to_have_text(["Repair"] * 4)
    expect(page.locator("#takeaways").get_by_role("tabpanel")).to_contain_text("Piers are hard.")
    expect(page.locator(".ranking tbody tr:visible .model a")).to_have_text(["Tern"])

    # Not every browser keeps the reader's place when what is above it changes height.
    page.add_style_tag(content="* { overflow-anchor: none } [data-track=build] { padding-top: 300px }")
    tab = page.locator("#takeaways").get_by_role("tab", name="Build")
    tab.evaluate("tab => tab.scrollIntoView({ block: 'center' })")
    top = tab.bounding_box()["y"]
    tab.click()
    expect(page.get_by_role("tab", selected=True)).to_have_text(["Build"] * 4)
    expect(page.locator("[data-track=build]").get_by_label("Find a model")).to_have_value("tern")
    expect(settled(page).locator(".ranking tbody tr:visible")).to_have_count(1)
    assert tab.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_what_is_done_while_the_controls_load_is_not_lost(visit, small_site):
    waiting = []
    page = visit(small_site, routes={"**/steering-*": lambda route: waiting.append(route)})
    board = page.locator("[data-track=all]")
    board.get_by_label("Find a model").fill("south")
    board.get_by_role("button", name="Model").click()
    board.locator("[data-row='1'] i").hover()
    waiting[0].continue_()
    expect(board.locator(".ranking tbody tr:visible .model a")).to_have_text(["Kite", "Tern", "Wren"])


def test_controls_that_do_not_load_say_so(browser, small_site):
    with host(small_site) as site, browser.new_page() as page:
        page.route("**/steering-*", lambda route: route.abort())
        page.goto(f"{site}index.html?find=tern")
        expect(page.get_by_role("alert")).to_contain_text("Reload the page")


def test_any_walk_over_the_controls_is_kept_by_the_address(browser, small_site):
    with host(small_site) as site, browser.new_context(reduced_motion="reduce") as context:
        walk(context.new_page(), f"{site}index.html", seed=1, steps=8)


def view_in_step_with_the_hub(page):
    page.wait_for_load_state()
    seen = view(page)
    query = page.evaluate("location.search.slice(1)")
    page.outer.wait_for_function("query => location.search.slice(1) === query", arg=query)
    return seen


def test_the_hubs_address_keeps_the_view_of_its_frame(browser, small_site, tmp_path):
    with hub(small_site, tmp_path) as (outer, _), browser.new_context(reduced_motion="reduce") as context:
        page = FramedPage(context, outer)
        page.goto(outer)
        choose_much(page)
        assert_much_is_chosen(page)
        seen = view_in_step_with_the_hub(page)
        page.outer.reload()
        assert_much_is_chosen(page)

        page.locator(".ranking th + td a:visible").first.click()
        page.outer.wait_for_url("**page=cases*")
        page.outer.evaluate("history.back()")
        page.outer.wait_for_url("**provider=South")
        assert view_in_step_with_the_hub(page) == seen


@pytest.mark.slow
@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("kind", ["small", "paper", "crowd"])
def test_long_walks_inside_the_hubs_frame(browser, small_site, tmp_path, kind, width):
    site = {
        "small": lambda: small_site,
        "paper": lambda: paper_site(tmp_path / "paper"),
        "crowd": lambda: built(crowded_snapshot(tmp_path / "crowd", models=45, cases=8)),
    }[kind]()
    screen = {"viewport": {"width": width, "height": 800}, "reduced_motion": "reduce"}
    with hub(site, tmp_path) as (outer, inner), browser.new_context(**screen) as context:
        walk(
            FramedPage(context, outer),
            inner,
            seed=width + len(kind),
            steps=30,
            view=view_in_step_with_the_hub,
        )
