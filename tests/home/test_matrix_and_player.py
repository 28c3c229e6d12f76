"""The win rates and the comparison player load apart from the rest of the page, and share its state."""

import io
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.home.sites import built
from tests.snapshots import write_snapshot


def clip():
    frames, saved = [Image.new("RGB", (8, 6), colour) for colour in ("teal", "navy")], io.BytesIO()
    frames[0].save(saved, "GIF", save_all=True, append_images=frames[1:], duration=100)
    return saved.getvalue()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    rows = [
        {"model": model, "case": case, "score": score}
        for model, score in (("tern", 1), ("wren", 0))
        for case in ("barn", "pier")
    ]
    folders = [f"outputs/{row['case']}/{row['model']}" for row in rows]
    files = {f"{folder}/{name}.gif": clip() for folder in folders for name in ("orbit", "walk")}
    files["votes.csv"] = "model_a,model_b,winner\n" + "".join(
        f"tern,sample-{at},{winner}\n" for at in range(24) for winner in ("a", "a", "b")
    )
    settings = {"sections": ["player", "leaderboard"]}
    return built(write_snapshot(tmp_path_factory.mktemp("parts") / "snapshot", rows, settings, files))


def test_the_block_of_win_rates_outlasts_a_reload_and_back_undoes_it(visit, site):
    page = visit(site, "index.html?track=votes&rows=no-such-block")
    places = page.locator(".win-matrix th small")
    page.locator(".win-rates").scroll_into_view_if_needed()
    page.locator(".win-guide select").first.select_option("14 to 25")
    page.locator(".win-guide select").last.select_option("14 to 25")
    assert urlsplit(page.url).query == "track=votes&rows=14&columns=14"
    page.reload()
    page.locator(".win-rates").scroll_into_view_if_needed()
    expect(places).to_have_count(12 + 12)
    page.go_back()
    page.go_back()
    expect(places).to_have_count(13 + 13)
    expect(page.locator(".win-guide select").first).to_have_value("1 to 13")


def test_the_players_video_outlasts_a_reload_and_back_undoes_it(visit, site):
    page = visit(site)
    page.locator(".player-scenes").get_by_role("button", name="pier · walk").click()
    assert urlsplit(page.url).query == "video=pier%2Fwalk"
    page.reload()
    expect(page.locator(".player figcaption h3")).to_have_text("pier · walk")
    page.go_back()
    expect(page.locator(".player figcaption h3")).to_have_text("barn · orbit")
