"""One table across tracks and metrics, and its trade-offs, in a real browser."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.home.paper import paper_site
from tests.home.probes import SHIFTS, audit, settled

SIZE = "kitchen:size"
LETTERING = """mark => {
  const { fontWeight, textDecorationLine, textDecorationStyle } = getComputedStyle(mark);
  return [fontWeight, textDecorationLine, textDecorationStyle].join();
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return paper_site(tmp_path_factory.mktemp("paper") / "snapshot")


def overall(page):
    return page.locator("[data-track=all]")


def query(page):
    return parse_qs(urlsplit(page.url).query)


def test_thirty_rows_of_sixteen_figures_fit_with_the_best_three_marked_without_colour(visit, site):
    page = visit(site, width=1360)
    board = overall(page)
    assert page.evaluate(SHIFTS) == []
    expect(board.locator("tbody tr:visible")).to_have_count(30)
    expect(board.locator(".families th")).to_have_text(["Garden", "Kitchen", "Harbour", "Meadow"])
    expect(board.get_by_role("button", name="Size MB lower is better")).to_have_count(4)
    assert board.locator(".table-scroll").evaluate("box => box.scrollWidth <= box.clientWidth")

    looks = set()
    for place, psnr, size in ((1, "27.70", "2.0"), (2, "27.50", "3.1"), (3, "27.45", "4.5")):
        marked = board.locator(f"td .place-{place}")
        texts = marked.all_inner_texts()
        assert (len(texts), texts.count(psnr), texts.count(size)) == (16, 4, 4)
        looks.add(marked.first.evaluate(LETTERING))
    assert len(looks) == 3
    heard = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    names = [node.get("name", {}).get("value", "").replace(" ", "") for node in heard]
    assert names.count("27.70,best") == 4
    expect(board.locator("tbody .tag")).to_have_text(["reported"])
    expect(board.locator("td sup")).to_have_text(["a"])
    expect(board.locator(".footnotes em")).to_have_text("paper")

    board.get_by_text("Columns", exact=True).click()
    settled(page)
    assert audit(page) == []


def test_readers_choose_columns_and_what_to_rank_by_and_the_address_brings_them_back(visit, site):
    page = visit(site, "index.html")
    board = overall(page)
    board.get_by_label("Rank by").select_option(label="Kitchen PSNR")
    board.get_by_text("Columns", exact=True).press("Enter")
    board.get_by_role("checkbox", name="Garden", exact=True).uncheck()
    board.get_by_role("checkbox", name="Meadow SSIM").press("Space")
    page.keyboard.press("Escape")
    expect(board.get_by_text("Columns", exact=True)).to_be_focused()

    for _ in ("as chosen", "from the address"):
        expect(board.locator(".families th:visible")).to_have_text(["Kitchen", "Harbour", "Meadow"])
        expect(board.locator(".families th").last).to_have_attribute("colspan", "3")
        best = board.locator("tbody tr").first
        expect(best.locator("td:visible")).to_have_count(2 + 11)
        expect(best.locator("td:first-child, .ranked")).to_have_text(["1", "27.70"])
        expect(board.locator("[aria-sort=descending]")).to_contain_text("PSNR")
        page.reload()


def test_a_phone_keeps_the_rank_the_name_and_the_score_in_sight_whatever_ranks_the_rows(visit, site):
    page = visit(site, width=360)
    board = overall(page)
    pinned = board.locator("tbody tr").first.locator("td:first-child, th, th + td")
    for ranked_by in ("score", SIZE):
        board.get_by_label("Rank by").select_option(ranked_by)
        expect(board.locator(".ranking")).to_have_attribute("data-ranked-by", ranked_by)
        if ranked_by == SIZE:
            score, size = pinned.last.bounding_box(), board.locator("th.ranked").bounding_box()
            assert score["x"] + score["width"] <= size["x"] <= 360 - size["width"]
        for left in (0, 2000):
            board.locator(".table-scroll").evaluate("(box, left) => box.scrollTo({ left })", left)
            rank, name, figure = (cell.bounding_box() for cell in pinned.all())
            assert 0 <= rank["x"] <= name["x"] - rank["width"] + 1
            assert name["x"] + name["width"] - 1 <= figure["x"] <= 280 - figure["width"]


def test_each_method_is_a_curve_on_whichever_pair_the_reader_chooses(visit, site):
    page = visit(site)
    board = overall(page)
    frame = board.locator(".pareto-frame:visible")
    board.get_by_role("button", name="Harbour", exact=True).click()
    board.locator(".switches").get_by_role("button", name="LPIPS").click()
    settled(page)
    page.reload()
    expect(board.locator(".pareto h3")).to_have_text("LPIPS against size on Harbour")
    expect(frame.locator(".score-title")).to_have_text("LPIPS, lower at the top")
    expect(frame.locator(".curve")).to_have_count(15)
    expect(frame.locator("[data-variant]")).to_have_count(15)

    board.get_by_label("Find a model").fill("number_0 low")
    expect(frame.locator(".curve:not([hidden])")).to_have_count(1)
    expect(frame.locator(".point.best")).to_have_count(2)
    frame.locator("[data-variant]:visible circle").focus()
    for fact in ("Codec_number_0 middle", "0.299", "3.0 MB"):
        expect(page.get_by_role("tooltip")).to_contain_text(fact)


def test_a_chart_that_does_not_load_says_so_and_can_be_tried_again(visit, site):
    page = visit(site, routes={"**/assets/charts/*": lambda route: route.fulfill(body="<p>Sign in")})
    board = overall(page)
    board.get_by_role("button", name="Harbour", exact=True).click()
    expect(board.locator(".chart-fault")).to_contain_text("did not load")
    expect(board.locator(".pareto h3")).to_have_text("PSNR against size on Garden")
    page.unroute("**/assets/charts/*")
    board.get_by_role("button", name="Harbour", exact=True).click()
    expect(board.locator(".pareto h3")).to_have_text("PSNR against size on Harbour")


def test_one_tracks_plot_follows_the_ranking_and_an_outdated_address_shows_the_default(visit, site):
    page = visit(site, "index.html?track=meadow&rank=constructor&hide=gone&chart=gone&provider=Gone")
    board = page.locator("[data-track=meadow]")
    table = board.locator(".ranking")
    expect(table.locator("tbody tr:visible")).to_have_count(30)
    expect(table).to_have_attribute("data-form", "dots")
    table.get_by_role("button", name="Size").click()
    expect(table).to_have_attribute("data-form", "bars")
    expect(table.locator(".plot-axis em")).to_have_text("Size in MB, lower is better")
    expect(board.locator(".pareto-frame:visible .curve")).to_have_count(15)
    page.get_by_role("tab").first.click()
    assert "track" not in query(page)
    expect(overall(page).get_by_label("Rank by")).to_have_value("score")
