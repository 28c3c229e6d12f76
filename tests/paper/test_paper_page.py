import json
import re

import pytest
from playwright.sync_api import expect

from sceneboard.browser.host import host
from sceneboard.pipeline import build
from sceneboard.problems import InputError
from sceneboard.site.figures.arranging import Illustration
from sceneboard.site.markdown import Embedder, markdown
from tests.artifacts.media_files import animation, flat_png, mp4
from tests.pages import watched_page
from tests.paper.files import marked_svg, triangle
from tests.snapshots import write_snapshot

PAPER = "title: Diorama\nabstract: We judge *scenes*.\n"
TABLE = "model,case,score\na,x,0.75\n"


@pytest.fixture
def page(tmp_path):
    def make(files=None, site=PAPER, table=None):
        source = write_snapshot(tmp_path / "snapshot", table, site, files)
        assert build(source, tmp_path / "site", tmp_path / "cache").site.notes == []
        return (tmp_path / "site/index.html").read_text()

    return make


def test_a_snapshot_with_no_results_is_one_page(page, tmp_path):
    html = page(
        {"README.md": "Hello", "t.png": flat_png("red")}, PAPER + "teaser: t.png\nurl: https://a.example"
    )
    assert [path.name for path in (tmp_path / "site").rglob("*.html")] == ["index.html"]
    assert re.findall(r'<section [^>]*id="(\w+)"', html) == ["teaser", "abstract"]
    assert "eaderboard" not in html and "<em>scenes</em>" in html and "lazy" not in html
    assert 'og:image" content="https://a.example/assets/media/' in html


@pytest.mark.parametrize(
    ("files", "settings", "sign"),
    [
        ({"results.csv": TABLE}, "", "rename it data.csv"),
        ({"data.csv.bak": TABLE}, "", "data.csv.bak"),
        ({"data.cvs": TABLE}, "", "data.cvs"),
        ({"table.md": "| model |"}, "", "table.md"),
        ({"tables/final.xlsx": ""}, "", "tables/final.xlsx"),
        ({"content/data.csv": TABLE}, "", "content/data.csv"),
        ({"scenes/x/a.glb": triangle()}, "", "scenes/"),
        ({}, "tracks: {main: {}}", "`tracks`"),
        ({}, "models: [a]", "`models`"),
        ({}, "sections: [leaderboard]", "`leaderboard`"),
    ],
)
def test_a_table_that_has_gone_astray_stops_the_build(page, files, settings, sign):
    with pytest.raises(InputError, match=f"(?s)there is no results table.*{sign}"):
        page(files, PAPER + settings)


def test_an_author_may_say_that_there_are_no_results(page):
    assert "We judge" in page({"prompts.csv": "a,b\n"}, PAPER + "results: false")
    with pytest.raises(InputError, match="this is false, but there are results"):
        page(site=PAPER + "results: false", table=TABLE)


@pytest.mark.parametrize(
    ("files", "site", "message"),
    [
        ({}, "title: Diorama", "there is no results table"),
        ({"content/m.md": "{{score rank=1}}"}, PAPER, "line 1: there are no results to quote"),
        ({"content/abstract.md": "Again"}, PAPER, "stands for the same section"),
        ({}, PAPER + "teaser: lost.png", "teaser: there is no file 'lost.png'"),
        ({"../out.glb": triangle()}, PAPER + "teaser: ../out.glb", "outside"),
    ],
)
def test_faults_are_explained(page, files, site, message):
    with pytest.raises(InputError, match=message):
        page(files, site)


def test_a_teaser_opens_a_leaderboard_in_place_of_its_hero(page):
    files = {"t.mp4": mp4(), "t.poster.png": flat_png("red"), "scenes/x/a.glb": triangle()}
    site = PAPER + "teaser: {file: t.mp4, caption: 'Best: {{score rank=1}}'}\nsections: [leaderboard]\n"
    html = page(files, site, TABLE)
    assert re.findall(r'<section [^>]*id="(\w+)"', html) == ["teaser", "abstract", "leaderboard"]
    assert re.search(r'<video [^>]*width="64" height="48" poster="assets/[^>]* muted loop', html)
    assert "Best: 0.750" in html and "<scene-view" not in html
    assert "<scene-view" in page(files, site + "hero: {case: x}", TABLE)


def test_a_scene_in_prose_has_its_credit_and_its_stated_axis(page, tmp_path):
    files = {"content/m.md": "![A](../figures/a.glb)", "figures/a.glb": triangle(copyright="<Maker>")}
    html = page(files, PAPER + "scenes: {'figures/*': {up: z}}")
    manifest = json.loads(
        (tmp_path / "site" / re.search(r'<scene-view[^>]* src="(.*?)"', html)[1]).read_text()
    )
    assert manifest["frame"]["up"] == "Z" and "Credit: &lt;Maker&gt;" in html


def test_prose_cannot_show_a_private_cases_scene(page):
    files = {"content/m.md": "![A](../scenes/y/a.glb)", "scenes/y/a.glb": triangle()}
    with pytest.raises(InputError, match="private case 'y'"):
        page(files, "cases: {y: {private: true}}", TABLE + "a,y,0.5\na,z,0.1\n")


def outline(text):
    """The figures' HTML in short: a[caption] for a file, and row(...) or grid3(...) around several."""
    embedder = Embedder(lambda name, _, __, row: Illustration(f"{name}{row or ''}"), lambda *_: "7", print)
    html = re.sub(r'<div class="figure-grid[^>]*columns:(\d+)[^>]*>', r"grid\1(", markdown(text, embedder))
    html = re.sub(r'<div class="(?:figure-)?(row|carousel|table)[^>]*>', r"\1(", html)
    html = html.replace("</div>", ")").replace("<figcaption>", "[").replace("</figcaption>", "]")
    return re.sub(r"</?(figure|t)\b[^>]*>|</?t\w+>|\n", "", html)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("![A](a)", "a[A]"),
        ("![A](a)\nOne {{x}}", "a[One 7]"),
        ("![A](a)\n\n*One **b***", "a[One <strong>b</strong>]"),
        ("![A](a)\n\n*One* and *two*", "a[A]<p><em>One</em> and <em>two</em></p>"),
        ("![A](a) among words", "<p>a among words</p>"),
        ('![A](a) ![B](b "<T>")\n*Both*', "row(a[A]b[&lt;T&gt;])[Both]"),
        ("![](a)\n![](b)\n![](c)", "row(abc)"),
        ("![](a) ![](b)\n![](c) ![](d)", "row(ab)row(cd)"),
        ("![](a)\n" * 6, "grid3(aaaaaa)"),
        ("![](a)\n\n![](b)", "ab"),
        ("[![](a)](x.html) ![](b)", 'row(<a href="x.html">a</a>b)'),
        ("::: grid 2\n![](a)\n\n![](b)\n![](c)\n\nAll\n:::\n![](d)", "grid2(abc)[All]d"),
        ("![](z)\n\n::: Carousel\n![](a)\n![](b)\n:::\nText", "zcarousel(ab)<p>Text</p>"),
        ("::: note\nText\n:::", "<p>::: noteText:::</p>"),
        ("| | M |\n|-|-|\n| x | ![A](a) |\n| y | ![](b) |\n\n*All*", "table(Mxa3yb4)[All]"),
    ],
)
def test_figures_are_laid_out_as_they_are_typed(text, expected):
    assert outline(text) == expected


def test_figures_fit_a_phone_and_answer_their_buttons(page, browser, tmp_path):
    files = {
        "content/m.md": "![W](w.svg) ![P](p.png)\n\n::: carousel\n" + "![G](g.gif)\n" * 4 + ":::",
        "content/w.svg": marked_svg(),
        "content/p.png": flat_png("red", (60, 60)),
        "content/g.gif": animation(["red", "blue"], 100),
    }
    page(files)
    with host(tmp_path / "site") as address, watched_page(browser, width=360) as tab:
        tab.goto(f"{address}index.html")
        wide, square = (tab.locator(".figure-row img").nth(at) for at in (0, 1))
        expect(wide).to_have_js_property("complete", True)
        assert wide.bounding_box()["height"] == pytest.approx(square.bounding_box()["height"], abs=1)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360

        square.press("Enter")
        expect(tab.get_by_role("dialog")).to_be_visible()
        tab.keyboard.press("Escape")
        expect(square).to_be_focused()

        expect(tab.get_by_label("Previous")).to_be_disabled()
        tab.get_by_label("Next").click()
        expect(tab.get_by_label("Previous")).to_be_enabled()
        moving = tab.locator(".carousel img").nth(1)
        tab.get_by_label("Play").click()
        expect(moving).to_have_js_property("currentSrc", moving.evaluate("image => image.src"))


@pytest.mark.parametrize(
    ("stated", "size"),
    [('width="240pt" height="1.5in"', (320, 144)), ('width="100%" viewBox="0 0 30 10"', (30_000, 10_000))],
)
def test_a_drawing_has_its_room_before_it_loads(tmp_path, stated, size):
    files = {
        "content/m.md": "![D](d.svg)",
        "content/d.svg": f'<svg xmlns="http://www.w3.org/2000/svg" {stated}/>',
    }
    build(
        write_snapshot(tmp_path / "src", None, {"title": "T"}, files), tmp_path / "site", tmp_path / "cache"
    )
    assert 'alt="D" width="{}" height="{}"'.format(*size) in (tmp_path / "site/index.html").read_text()
