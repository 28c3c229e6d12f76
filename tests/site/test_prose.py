import io

import pytest
from PIL import Image

from sceneboard.pipeline import build
from sceneboard.problems import InputError
from sceneboard.site.markdown import markdown
from tests.artifacts.media_files import mp4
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
    video = mp4(secret=b"taken-at-home")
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
        ("{{ score model=b rank=1 }}", "each choose a model"),
        ("{{ rank model=b part=easy }}", "a sub-score has no rank"),
    ],
)
def test_prose_that_cannot_be_honoured_is_refused(page, text, message):
    with pytest.raises(InputError, match=message):
        page({"content/one.md": text})


@pytest.fixture
def notes(tmp_path):
    def make(files, site=None):
        return build(
            write_snapshot(tmp_path / "s", TABLE, site, files), tmp_path / "site", tmp_path / "c"
        ).notes

    return make


@pytest.mark.parametrize("front", ["round: May", "Round: May", "rounds: May", "round:May"])
@pytest.mark.parametrize("quote", ["{{ score model=b }}", "{{ name rank=1 }}", "{{ date }}"])
def test_prose_about_an_earlier_round_cannot_quote_todays_figures(page, front, quote):
    with pytest.raises(InputError, match=r"a\.md, line 5: .*today's\.\n  Fix: .*or remove `round:`"):
        page({"content/a.md": f"---\n{front}\n---\n\n# Led by {quote}\nText."})


def test_prose_about_an_earlier_round_may_name_a_model(page):
    assert "Then c led." in page({"content/a.md": "---\nround: May\n---\nThen {{ name model=c }} led."})


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("\n---\nround: May\ntitle: Mine\n---\nText.", "a.md, line 4 (title): this key is not used."),
        ("---\nAn opening line\n---\nText.", "is not `key: value`, and is left out."),
        ("# A heading alone\n", "These have no text"),
    ],
)
def test_what_a_prose_file_loses_is_noted(notes, text, note):
    (only,) = notes({"content/a.md": text})
    assert note in only


def test_a_heading_alone_may_title_a_sections_tabs(notes):
    assert notes({"content/a.md": "# Findings", "content/a.p.md": "Text."}) == []


@pytest.mark.parametrize("front", ["round: [May, June]", "round: May\nround: June"])
def test_a_round_is_one_text(page, front):
    with pytest.raises(InputError, match=r"a\.md, line [23] \(round\)"):
        page({"content/a.md": f"---\n{front}\n---\nText."})


def test_the_date_is_the_tracks_own_where_it_has_one(page):
    files = {"content/a.md": "All {{ date }}, or {{ date track=q }}.", "content/b.q.md": "Tab {{ date }}."}
    html = page(files, "date: 2026-10-21\ntracks: {p: {}, q: {date: 2026-05-04}}")
    assert "All 21 October 2026, or 4 May 2026." in html and "Tab 4 May 2026." in html


@pytest.mark.parametrize(
    ("name", "site", "note", "is_shown"),
    [
        ("findings.Q.md", None, "no track 'Q'. Did you mean findings.q.md?", False),
        ("takeaways.repiar.md", None, "no track 'repiar'. The tracks are p, q.", False),
        ("findings.later.md", "tracks: {p: {}, q: {}, later: {}}", "track 'later' has no results.", False),
        ("v1.2.md", None, "is a section of its own", True),
    ],
)
def test_prose_for_a_track_that_is_not_there_is_noted(notes, tmp_path, name, site, note, is_shown):
    assert notes({f"content/{name}": "Marker-text"}, site)[-1].count(note) == 1
    assert ("Marker-text" in (tmp_path / "site/index.html").read_text()) == is_shown


def test_a_dotted_name_is_a_section_once_it_is_listed(notes):
    assert notes({"content/takeaways.old.md": "Text."}, "sections: [takeaways.old]") == []


def problems_of(tmp_path, rows, quote, site=None):
    folder = write_snapshot(tmp_path / "s", f"model,case,score,status\n{rows}", site, {"content/a.md": quote})
    with pytest.raises(InputError) as caught:
        build(folder, tmp_path / "site", tmp_path / "cache")
    return caught.value


@pytest.mark.parametrize("quote", ["{{ score model=wren }}", "{{ name rank=2 }}"])
def test_quoting_a_model_that_is_not_ranked_says_why(tmp_path, quote):
    error = problems_of(tmp_path, "heron,arch,1,\nheron,dome,1,\nwren,arch,1,\n", quote)
    assert "wren" in str(error) and "1 of 2 cases scored" in str(error)


@pytest.mark.parametrize(
    ("rows", "site", "cause"),
    [
        ("heron,arch,1,\nheron,dome,1,\nwren,arch,1,\nwren,dmoe,1,\n", None, "dmoe"),
        ("heron,arch,1,\nwren,arch,1,\n", "tracks: {results: {cases: [arch, dmoe]}}", "dmoe"),
        ("heron,arch,1,\nwren,arch,high,\n", None, "high"),
    ],
)
def test_a_fault_in_the_results_is_not_blamed_on_the_prose(tmp_path, rows, site, cause):
    error = problems_of(tmp_path, rows, "{{ score model=wren }} {{ name rank=2 }}", site)
    assert cause in f"{error} {error.notes}" and "a.md" not in str(error)


def test_no_break_spaces_read_as_spaces(page):
    text = "---\nround: May\n---\n# Heading\n{{ name model=c }}!".replace(" ", "\xa0")
    html = page({"content/a.md": text})
    assert "round: May.</p><p>c!</p>" in html and ">Heading</h2>" in html


def test_a_poster_belongs_to_the_video_of_its_whole_name(page):
    poster = io.BytesIO()
    Image.new("RGB", (8, 8)).save(poster, "PNG")
    files = {"content/rate0.1.mp4": mp4(), "content/rate0.5.mp4": mp4()}
    files |= {"content/rate0.5.poster.png": poster.getvalue()}
    html = page(files | {"content/method.md": "![Slow](rate0.1.mp4) ![Fast](rate0.5.mp4)"})
    assert ["poster=" in video.partition(">")[0] for video in html.split("<video")[1:]] == [False, True]
