"""Each page of the sample in Firefox and WebKit."""

import numpy as np
import pytest
from selenium.webdriver.common.keys import Keys

from tests.compatibility.drivers import ROOT

pytestmark = pytest.mark.slow

# Each page's address, and something that only its script can make.
PAGES = {
    "home": ("index.html", 'scene-view[data-state="ready"]'),
    "models": ("models.html?id=heron-high", ".model-track .standing"),
    "case": ("cases.html", '.case-panel scene-view[data-state="ready"]'),
    "heat-map": ("cases.html?view=heat-map", "#view [role=gridcell]"),
    "head-to-head": ("cases.html?view=head-to-head", "#view .picker"),
    "gallery": ("gallery/index.html?by=model", ".shot button img"),
    "videos": ("gallery/index.html?by=video", ".player-screen video"),
}


@pytest.fixture(scope="module")
def sample(publish):
    return publish(ROOT / "snapshot")


@pytest.mark.parametrize("page", PAGES)
def test_a_page_runs_and_fits(reader, sample, page):
    address, made_by_script = PAGES[page]
    reader.open(sample + address)
    reader.find(made_by_script)
    reader.waits_for_pictures()
    assert reader.value("document.documentElement.scrollWidth <= innerWidth")


def test_the_heat_map_marks_pending_and_invalid_cells(reader, sample):
    reader.open(sample + "cases.html?view=heat-map")
    for letter in "pi":
        cell = reader.picture_of(f'[role=gridcell][data-status="{letter}"]')
        corner = np.asarray(cell.convert("L"), int)[4:20, 4:20]
        assert np.ptp(corner) > 25, letter


def test_a_comparison_video_plays(reader, sample):
    reader.open(sample + "gallery/index.html?by=video")
    reader.find(".player-screen video")
    reader.value("void Object.assign(document.querySelector('video'), {muted: true}).play()")
    reader.until("document.querySelector('video').currentTime > 0.3")


def test_the_theme_button_turns_the_page_dark_and_light(reader, sample):
    reader.open(sample + "cases.html?view=heat-map")
    for _ in range(2):
        reader.click(".theme-switch")
        is_dark = reader.value("document.documentElement.dataset.theme === 'dark'")
        assert (np.median(reader.screenshot()) < 60) == is_dark


def test_the_home_page_keeps_its_track_through_a_reload(reader, sample):
    reader.open(sample + "index.html")
    reader.click('#leaderboard [role=tab][aria-selected="false"]')
    chosen = reader.value("document.querySelector('#leaderboard [role=tab][aria-selected=true]').textContent")
    reader.open(reader.until("location.search && location.href"))
    reader.sees("#leaderboard [role=tab][aria-selected=true]", chosen)
    reader.value("document.getElementById('leaderboard').scrollIntoView({behavior: 'instant'})")


def test_the_hubs_address_leads_to_a_lightbox_that_steps_and_closes(reader, sample):
    reader.open(sample + "index.html?page=gallery&by=model")
    reader.click(".shot button")
    reader.find(".lightbox-picture img")
    reader.find(".lightbox button").send_keys(Keys.ARROW_RIGHT)
    reader.sees(".lightbox", "view 2 of")
    reader.value("history.back()")
    reader.until("!document.querySelector('dialog') && location.search.includes('by=model')")
    reader.value("history.forward()")
    reader.sees(".lightbox", "view 2 of")
    reader.waits_for_pictures()
