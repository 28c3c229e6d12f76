import io

import pytest
from PIL import Image

from sceneboard.pipeline import build
from sceneboard.problems import InputError
from sceneboard.site.markdown import markdown
from tests.snapshots import write_snapshot

TABLE = "track,model,case,score,cost\np,<b>a,x,0.7249,1.5\np,b,x,0.5,\np,c,x,0.5,\nq,b,x,0.25,\n"


@pytest.fixture
def page(tmp_path):
    def make(files, site="date: 2026-10-21"):
        build(
            write_snapshot(tmp_path / "snapshot", TABLE, site, files), tmp_path / "site", tmp_path / "cache"
        )
        return (tmp_path / "site/index.html").read_text()

    return make


def test_prose_quotes_live_figures_as_text(page):
    html = page(
        {
            "content/takeaways.md": "# So far\n{{ name rank=1 }} has {{ score rank=1 }} "
            "at {{ cost rank=1 }}; "
            "{{ name rank=2 }} follow. `{{ code }}` {{ date }}",
            "content/takeaways.q.md": "Here {{ score model=b }} of {{ models }}.",
        }
    )
    assert "&lt;b&gt;a has 0.724 at $1.50; b and c follow." in html
    assert "<code>{{ code }}</code> 21 October 2026" in html
    assert "Here 0.250 of 1." in html and "So far" in html


def test_prose_can_name_the_round_that_it_describes(page):
    assert "earlier evaluation round: May 2026." in page(
        {"content/takeaways.md": "---\nround: May 2026\n---\nOld news."}
    )


def test_sections_follow_the_stated_order(page):
    html = page(
        {"content/one.md": "First-marker", "content/two.md": "Second-marker"},
        "sections: [two, leaderboard, one]",
    )
    assert html.index("Second-marker") < html.index("0.724", html.index("<main")) < html.index("First-marker")


def test_figures_become_webp_without_their_metadata(page, tmp_path):
    picture, exif = io.BytesIO(), Image.Exif()
    exif[270], exif[274] = "taken-at-home", 6
    Image.new("RGB", (40, 20), "teal").save(picture, "JPEG", exif=exif)
    logo = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:i="urn:i" i:file="taken-at-home" onload="x()">
        <script>x()</script></svg>"""
    video = b"\0\0\0\x08ftyp" + b"\0\0\0\x1dmoov" + b"\0\0\0\x15udtataken-at-home"
    files = {
        "content/m.md": "![A *caption*](a.jpg)\n\n![Clip](clip.mp4)",
        "content/a.jpg": picture.getvalue(),
        "clip.mp4": video,
    }
    html = page(files | {"logo.svg": logo}, "logo: logo.svg")
    assert (
        'width="20" height="40"' in html
        and "<figcaption>A <em>caption</em></figcaption>" in html
        and "<video" in html
    )
    published = list((tmp_path / "site/assets/media").rglob("*.*"))
    assert {path.suffix for path in published} == {".webp", ".svg", ".mp4"}
    assert not any(b"taken-at-home" in path.read_bytes() or b"x()" in path.read_bytes() for path in published)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{ score model=bb }}", "no ranked model 'bb'"),
        ("{{ cost model=b }}", "has no such cost"),
        ("{{ scor rank=1 }}", "did you mean 'score'"),
        ("{{ score rank=9 }}", "a rank from 1 to 3"),
        ("![x](https://example.org/a.png)", "load nothing from elsewhere"),
        ("$\\frac{$ and $x^$", "cannot be read"),
    ],
)
def test_faults_in_prose_name_their_line(page, text, expected):
    with pytest.raises(InputError) as caught:
        page({"content/a.md": f"# Title\n\nFirst line\n{text}"})
    assert "a.md, line 4" in str(caught.value) and expected in str(caught.value)


def test_a_figure_cannot_come_from_outside_the_snapshot(page, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "outside.png")
    with pytest.raises(InputError, match="outside the snapshot"):
        page({"content/a.md": "![x](../../outside.png)"})


def test_maths_becomes_mathml_but_prices_do_not():
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in markdown("$x^2$")
    assert markdown("$1.20 or $3") == "<p>$1.20 or $3</p>\n"


@pytest.mark.parametrize(
    "text",
    [
        "<script>x()</script>",
        "[a](javascript:x())",
        r"$\text{<script>x()</script>}$",
        r"$\href{javascript:x()}{a}$",
    ],
)
def test_markup_in_prose_stays_text(text):
    assert "<script" not in markdown(text) and 'href="javascript' not in markdown(text)


def test_one_template_can_be_overridden(page):
    override = """{% extends "original/index.html" %}
        {% block main %}<p>Mine: {{ site.title }}</p>{{ super() }}{% endblock %}"""
    html = page({"templates/index.html": override}, "title: A&B")
    assert "<p>Mine: A&amp;B</p>" in html and "0.724" in html


@pytest.mark.parametrize(
    "source",
    [
        "{{ nothing }}",
        "{% if %}",
        "{{ site.__class__.__init__.__globals__ }}",
        "{{ assets.files }}",
    ],
)
def test_a_bad_template_names_its_line(page, source):
    with pytest.raises(InputError, match=r"templates/index\.html, line 2"):
        page({"templates/index.html": f"<head>\n{source}"})


def test_a_sub_score_that_two_groupings_share_must_be_quoted_with_its_grouping(page):
    site = "cases: {x: {groups: {maths: easy, looks: easy}}}"
    with pytest.raises(InputError, match="group:maths:easy, group:looks:easy"):
        page({"content/one.md": "{{ score rank=1 part=easy }}"}, site)
    assert "Got 0.724" in page({"content/one.md": "Got {{ score rank=1 part=looks:easy }}"}, site)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"![Pasted](data:image/png;base64,{'A' * 400})", "there is no file 'data:image"),
        ("{{ rank model=b part=easy }}", "a sub-score has no rank"),
    ],
)
def test_prose_that_cannot_be_honoured_is_refused(page, text, message):
    with pytest.raises(InputError, match=message):
        page({"content/one.md": text})
