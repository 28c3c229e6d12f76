"""Each of a track's metrics shows by case, with its own unit, direction and decimals."""

from playwright.sync_api import expect

from tests.artifacts.media_files import flat_png
from tests.explorer.visits import panel, visit
from tests.snapshots import write_snapshot

ROWS = "model,case,psnr,bytes\nheron,a,27.219,12340000\nwren,a,25.5,1010000"
METRICS = {
    "psnr": {"name": "PSNR", "unit": "dB", "decimals": 2},
    "size": {
        "name": "Size",
        "column": "bytes",
        "better": "lower",
        "unit": "MB",
        "scale": 1e-6,
        "decimals": 1,
    },
}


def test_panels_the_table_and_cards_show_every_metric(page, publish):
    files = {"outputs/a/heron/view.png": flat_png("red")}
    site = publish(lambda folder: write_snapshot(folder, ROWS, {"metrics": METRICS}, files))
    visit(page, f"{site}cases.html", models="heron")
    expect(panel(page, "heron").locator(".panel-score")).to_have_text("PSNR 27.21 dB")
    expect(panel(page, "heron").locator(".breakdown :is(dt, dd)")).to_have_text(["Size (MB) ↓", "12.4"])
    expect(page.locator(".case-results thead th")).to_have_text(
        ["Model", "PSNR (dB)", "Size (MB) ↓", "All cases"]
    )

    visit(page, f"{site}gallery/index.html")
    expect(page.locator(".shot").first).to_contain_text("27.21 dB")
    expect(page.locator(".shot .breakdown dd")).to_have_text(["12.4", "1.1"])


def test_scores_far_from_zero_are_dots_on_a_line_that_fits_the_case(page, publish):
    rows = "model,case,psnr,status\nheron,a,29,\nwren,a,26,\ntern,a,25,\nkite,a,,invalid\n"
    rows += "".join(f"{model},b,31,\n" for model in ("heron", "wren", "tern", "kite"))
    site = publish(lambda folder: write_snapshot(folder, rows, {"metrics": {"psnr": {"decimals": 1}}}))
    visit(page, f"{site}cases.html", case="a", models="wren")
    places = "dots => dots.map(dot => dot.style.getPropertyValue('--at'))"
    assert page.locator(".case-results .case-dot").evaluate_all(places) == ["100%", "25%", "0%"]
    assert panel(page, "wren").locator(".case-dot").evaluate_all(places) == ["25%"]
    expect(page.locator(".case-results")).to_contain_text("Dots lie on a line from 25.0 to 29.0.")

    visit(page, f"{site}cases.html", case="b")
    expect(page.locator(".case-results .case-bar")).to_have_count(4)
