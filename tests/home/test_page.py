import re

import pytest

from benchmarks.bench_page_weight import TARGET_KB, kilobytes
from tests.home.sites import built, home_html
from tests.snapshots import crowded_snapshot, write_snapshot

ONE_MODEL = "model,case,score\nheron,a,0.5\nheron,b,0.7\n"


def sections(html):
    return re.findall(r'<section [^>]*id="([^"]+)"', html)


@pytest.fixture
def html(small_site):
    return (small_site / "index.html").read_text()


def test_a_bare_table_gets_a_leaderboard_and_nothing_empty(tmp_path):
    html = home_html(write_snapshot(tmp_path / "bare", ONE_MODEL))
    assert sections(html) == ["leaderboard"]
    for absent in ('role="tab"', 'class="filters', "pareto", "citation_", "head-to-head"):
        assert absent not in html


def test_sections_follow_the_order_given_and_one_template_can_be_replaced(tmp_path):
    site = {"sections": ["citation", "method", "leaderboard"], "bibtex": "@misc{a}"}
    files = {
        "content/method.md": "# Method\n\nText.",
        "templates/home/bars.html": "<p>Own {{ board.rows | length }}</p>",
    }
    html = home_html(write_snapshot(tmp_path / "ordered", ONE_MODEL, site, files))
    assert sections(html) == site["sections"]
    assert "<p>Own 1</p>" in html and 'class="ranking"' in html


def test_the_head_carries_citation_and_preview_tags(html):
    tags = re.findall(r'<meta (?:name|property)="([^"]+)" content="([^"]*)"', html)
    assert [value for name, value in tags if name == "citation_author"] == ["First Author", "Second Author"]
    assert dict(tags)["citation_pdf_url"] == "https://arxiv.org/pdf/2601.00001"
    assert dict(tags)["citation_publication_date"] == "2026/11/02"
    assert re.fullmatch(r"https://example.org/harbours/assets/\S+\.webp", dict(tags)["og:image"])


def test_outside_links_leave_the_hubs_frame(html):
    links = re.findall(r'<a [^>]*href="https:[^>]*>', html)
    assert len(links) == 3 and all('target="_blank"' in link for link in links)


def test_the_hero_shows_the_best_ranked_model_that_has_a_picture(html):
    assert 'alt="Quay, Tern"' in html[: html.index('id="leaderboard"')]


def test_a_board_names_who_is_missing_and_why(html):
    assert "<b>stint</b>: 1 of 4 cases scored" in html
    assert "Not shown: Wren (self-hosted" in html


def test_a_private_case_is_never_featured(tmp_path):
    rows = [{"model": "heron", "case": case, "score": 0.5} for case in ("a", "b", "vault-1", "vault-2")]
    site = {
        "tracks": {"all": {"example": {"instructions": "Build."}}},
        "cases": {f"vault-{at}": {"private": True, "featured": True, "prompt": "The vault"} for at in (1, 2)},
    }
    html = home_html(write_snapshot(tmp_path / "private", rows, site))
    assert "Build." in html and "vault" not in html


def test_a_reported_track_is_marked_and_has_no_whiskers_or_case_links(tmp_path):
    html = home_html(write_snapshot(tmp_path / "reported", "model,score\nheron,0.5\ntern,0.4\n"))
    assert ">Reported<" in html
    assert "--low:" not in html and "cases.html?" not in html


def test_the_page_does_not_grow_with_the_number_of_cases(tmp_path):
    few, many = (len(home_html(crowded_snapshot(tmp_path / f"{cases}", 12, cases))) for cases in (20, 2000))
    assert many < 1.03 * few


def test_text_table_and_charts_fit_the_weight_budget_with_two_hundred_models(tmp_path):
    parts = kilobytes(built(crowded_snapshot(tmp_path / "crowd", models=200, cases=8)))
    assert min(parts) > 5
    assert sum(parts) <= TARGET_KB
