"""A submission's mark follows its figures from the leaderboard into the explorer and the gallery."""

from playwright.sync_api import expect

from tests.explorer.showcase import picture
from tests.explorer.visits import panel, visit
from tests.snapshots import write_snapshot
from tests.submissions.entries import TABLE, submit


def with_a_submission(folder):
    write_snapshot(folder, TABLE, {"sample": True}, {"gallery/img/a/heron/1.png": picture("red")})
    submit(folder / "submissions")
    return folder


def test_only_the_submitted_model_is_marked_self_reported(page, publish):
    site = publish(with_a_submission)
    visit(page, site + "cases.html", case="a", models=["heron", "osprey"])
    expect(panel(page, "Osprey")).to_contain_text("self-reported")
    expect(panel(page, "heron")).not_to_contain_text("self-reported")
    expect(page.locator(".case-results tr:has(.provenance)")).to_contain_text(["Osprey"])

    page.get_by_role("button", name="Head to head").click()
    expect(page.locator(".duel")).to_contain_text("0.800 and 0.600 (self-reported)")
    expect(page.locator(".opponents tr:has(.provenance)")).to_contain_text(["Osprey"])

    visit(page, site + "gallery/index.html")
    expect(page.locator(".shot:has(.provenance)")).to_contain_text(["Osprey"])
    expect(page.locator(".shot .provenance")).to_have_text(["self-reported"])
