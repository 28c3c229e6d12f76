import pytest
from playwright.sync_api import expect

from tests.explorer.answered import answered
from tests.explorer.visits import drawn, panel, violations, visit


@pytest.fixture(scope="module")
def cases(publish):
    return publish(answered) + "cases.html"


def marks(view):
    """The colours of the outlined boxes."""
    return view.evaluate("view => view.overlay.filter(box => !box.solid).map(box => box.color).sort()")


def test_each_field_has_a_verdict_with_its_answer_and_gold(page, cases):
    visit(page, cases, track="fields", case="a")
    fields = panel(page, "heron").get_by_role("listitem")
    expect(fields).to_contain_text(["Failed: rings", "Passed: side", "Passed: gap"])
    expect(fields.first.locator("code")).to_contain_text(['"3"', "3"])
    expect(fields.nth(1)).to_contain_text("<b>left</b>")
    expect(panel(page, "tern").locator(".problem")).not_to_be_empty()
    expect(panel(page, "tern").get_by_role("listitem")).to_contain_text(["Not read"] * 3)
    assert violations(page) == []


def test_verdicts_show_without_answers_by_default(page, cases):
    visit(page, cases, track="hidden", case="a")
    expect(panel(page, "heron").get_by_role("listitem")).to_have_count(3)
    expect(page.locator(".why :is(code, details)")).to_have_count(0)


def test_weights_and_the_gate_account_for_the_score(page, cases):
    visit(page, cases, track="hidden", case="gated")
    heron = panel(page, "heron")
    expect(heron.get_by_role("listitem")).to_contain_text(["weight 3 · required", "weight 0.5"])
    expect(heron).to_contain_text("weigh 0.5 of 3.5, but rings is required, so the score is 0.")
    expect(heron.locator(".panel-score")).to_contain_text("0.000")


def test_a_missing_field_and_a_wrong_type_are_named(page, cases):
    visit(page, cases, track="fields", case="gated")
    expect(panel(page, "tern").locator(".problem")).to_contain_text("lacks “arms”")
    expect(panel(page, "tern").locator(".problem")).to_contain_text("not asked for: “legs”")
    expect(panel(page, "tern").get_by_role("listitem")).to_contain_text(["not read", "missing from"])
    visit(page, cases, track="fields", case="a")
    expect(panel(page, "heron")).to_contain_text("wrong type: text, not an integer")
    expect(panel(page, "heron")).to_contain_text("2 of 3 fields passed.")


def test_a_bad_cell_or_name_is_not_called_unanswered(page, cases):
    visit(page, cases, track="grid", case="slips")
    heron = panel(page, "heron")
    expect(heron.get_by_role("listitem")).to_contain_text(
        ['answered "E9-1", which is not a cell', "no entry has this name", "no entry has this name"]
    )
    expect(heron).to_contain_text('1 entry names no object of the scene: "blue sphere".')
    expect(panel(page, "tern").get_by_role("listitem")).to_contain_text(["not read"] * 3)


def test_the_grid_shows_truth_and_answer_in_3d(page, cases):
    visit(page, cases, track="grid", case="a", models="heron")
    drawn(page, 1)
    expect(page.locator(".verdicts li")).to_contain_text(
        ["A1-1", "B3-4, answered C2-2", "D4-2, not answered"]
    )
    assert marks(page.locator("scene-view")) == ["var(--right)", "var(--wrong)"]
    assert violations(page) == []


def test_actors_are_boxed_over_the_scene_or_alone(page, cases):
    visit(page, cases, track="repair", models=["heron", "tern"])
    drawn(page, 2)
    expect(panel(page, "heron").locator(".verdict-tally")).to_have_text(
        "1 repaired 1 missed 1 wrongly changed"
    )
    over_scene, alone = (panel(page, name).locator("scene-view") for name in ("heron", "tern"))
    assert marks(over_scene) == ["var(--missed)", "var(--right)", "var(--wrong)"]
    assert marks(alone) == ["var(--missed)", "var(--right)"]
    page.get_by_role("button", name="Verdict boxes").click()
    expect(page.get_by_role("button", name="Verdict boxes")).to_have_attribute("aria-pressed", "false")
    assert marks(over_scene) == []
