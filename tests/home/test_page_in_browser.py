import pytest
from playwright.sync_api import expect

from tests.home.probes import SHIFTS, audit


def test_a_section_that_lacks_the_track_shows_its_first_and_arrow_keys_move_on(visit, small_site):
    page = visit(small_site)
    task = page.locator("#task")
    expect(task.get_by_role("tabpanel")).to_contain_text("A stone quay at dawn.")
    task.get_by_role("tab", selected=True).press("ArrowRight")
    expect(task.get_by_role("tab", name="Repair")).to_be_focused()
    for text in ("Mend the pier.", "A broken pier.", "Kite", "Actors are matched."):
        expect(task.get_by_role("tabpanel")).to_contain_text(text)
    expect(page.locator("#leaderboard").get_by_role("tab", selected=True)).to_have_text("Repair")


def test_every_track_is_readable_without_scripts(visit, small_site):
    page = visit(small_site, java_script_enabled=False)
    for part in (".ranking td > i", ".ranking tbody tr"):
        expect(page.locator(f"{part}:visible")).to_have_count(15)
    expect(page.locator(".point text:visible")).to_have_count(12)
    expect(page.locator(":is(input, select, [role=tab]):visible")).to_have_count(0)


def test_the_copy_button_copies_the_bibtex(visit, small_site):
    page = visit(small_site, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy BibTeX").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "@misc{harbours, title = {Harbours & <Ports>}}"


def test_the_chosen_theme_outlasts_a_reload(visit, small_site):
    page = visit(small_site, color_scheme="light")
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.get_by_role("button", name="Dark theme")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("width", [360, 1920])
def test_the_page_neither_shifts_nor_scrolls_sideways(visit, small_site, width):
    page = visit(small_site, width=width)
    assert page.evaluate(SHIFTS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_even_with_a_pale_accent(visit, small_site, theme):
    page = visit(small_site, color_scheme=theme)
    page.locator("#leaderboard").get_by_role("tab", name="Build").click()
    page.get_by_text("Domain as bars").click()
    page.locator(".ranking td a:visible").first.focus()
    assert audit(page) == []


def test_a_query_from_the_hub_is_routed_to_the_page_it_names(visit, small_site):
    page = visit(small_site, "index.html?page=cases&track=build&models=tern&models=kite")
    page.wait_for_url("**/cases.html?track=build*models=tern&models=kite*")
    page = visit(small_site, "index.html?page=//example.org")
    expect(page.locator("#leaderboard")).to_be_visible()
