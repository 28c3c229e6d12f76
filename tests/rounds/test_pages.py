import datetime
import json
import re
import shutil

import pytest

import sceneboard
from sceneboard.commands.diff.published import diff
from sceneboard.commands.freeze.storing import freeze as freeze_in
from sceneboard.problems import InputError
from tests.rounds.kinds import every_kind
from tests.rounds.reading import prose, tables, text_of, tracks, tree
from tests.snapshots import write_snapshot

MARCH = "model,case,score\nheron,a,0.9\nheron,b,0.8\ntern,a,0.5\ntern,b,0.4\n"
JUNE = "model,case,score\nheron,a,0.9\nheron,b,0.6\ntern,a,0.95\ntern,b,0.95\nkite,a,0.1\nkite,b,0.2\n"


def moves(page):
    return re.findall(r'class="move \w+" role="img" aria-label="([^"]+)"', page.read_text())


def history(page):
    found = re.search(r'<div class="history-list".*?</ol>', page.read_text(), re.S)
    return [text_of(item) for item in re.findall(r"<li>(.*?)</li>", found[0], re.S)] if found else []


def test_a_rounds_page_and_data_outlive_the_results_and_settings(tmp_path, src, site, freeze, build):
    every_kind(src)
    build()
    shown, data = tables(site / "index.html"), tracks(site / "data/leaderboard.json")
    freeze("v1")
    later = write_snapshot(tmp_path / "later", MARCH, "rounding: nearest")
    shutil.copytree(src / "rounds", later / "rounds")
    assert sceneboard.build(later, site, tmp_path / "cache").notes == []

    page = site / "rounds/v1/index.html"
    assert len(shown) == 6 and tables(page) == shown
    assert tracks(site / "rounds/v1/leaderboard.json") == data
    assert "Sample data" in page.read_text() and "Sample data" not in (site / "index.html").read_text()
    about = json.loads((site / "rounds/v1/leaderboard.json").read_text())["round"]
    assert (about["date"], about["tracks"]["build"]["prices"]["heron"]["output"]) == ("2026-03-01", 10)


def test_every_address_on_a_rounds_page_leads_to_a_file_and_none_to_todays_figures(src, site, freeze, build):
    every_kind(src)
    stored = freeze("v1").round
    build()
    folder = site / "rounds/v1"
    addresses = re.findall(r'(?:href|src)="(?!data:|#)([^"?#]+)', (folder / "index.html").read_text())
    assert len(addresses) > 20 and [own for own in addresses if not (folder / own).is_file()] == []
    assert not [own for own in addresses if "data/" in own]
    assert [own for own in addresses if "tables/" in own]
    secrets = [stored.salt, *stored.tracks[0].cases.private]
    assert not [path for path, data in tree(site).items() if any(own.encode() in data for own in secrets)]


def test_a_site_without_rounds_has_nothing_of_them(src, site, freeze, build):
    write_snapshot(src, MARCH)
    build()
    plain = tree(site)
    assert not [path for path in plain if "rounds" in path] and b"round-picker" not in plain["index.html"]
    stored = freeze("v1").path
    build()
    assert b"round-picker" in tree(site)["index.html"]
    stored.unlink()
    build()
    assert tree(site) == plain


def test_movement_and_history_follow_the_rounds(src, site, freeze, build):
    write_snapshot(src, MARCH, "date: 2026-03-01")
    freeze("v1", name="<b>Spring</b>")
    build()
    assert (moves(site / "index.html"), history(site / "index.html")) == ([], [])

    write_snapshot(src, JUNE, "date: 2026-06-01")
    build()
    moved = ["up 1 place", "down 1 place", "newly ranked"]
    spring = "<b>Spring</b> 1 March 2026 heron 2 ranked, 2 cases 0.850"
    assert moves(site / "index.html") == moved
    assert history(site / "index.html") == ["Latest 1 June 2026 tern 3 ranked, 2 cases 0.950", spring]
    assert "<b>Spring" not in (site / "index.html").read_text()

    # Straight after a freeze, the movement is still that which led to it.
    freeze("v2")
    build()
    for page in (site / "index.html", site / "rounds/v2/index.html"):
        assert moves(page) == moved
        assert history(page) == ["v2 1 June 2026 tern 3 ranked, 2 cases 0.950", spring]
    assert (moves(site / "rounds/v1/index.html"), history(site / "rounds/v1/index.html")) == ([], [])


def test_rounds_stand_in_the_order_of_their_dates_and_then_of_their_freezing(src, site, freeze, build):
    write_snapshot(src, MARCH, "date: 2026-03-01")
    for round_id, date in (("z", None), ("a", None), ("m", datetime.date(2025, 1, 1))):
        freeze(round_id, date=date)
    assert [past.id for past in build().standings.rounds] == ["m", "z", "a"]


def test_prose_with_a_round_quotes_that_round(src, site, freeze, build):
    write_snapshot(src, MARCH)
    freeze("v1", name="Spring")
    texts = {
        "content/a.md": "---\nround: v1\n---\n{{ name rank=1 }} led {{ models }} with {{ score rank=1 }}.",
        "content/b.md": "---\nround: Spring\n---\n{{ score model=tern }}",
        "content/c.md": "From {{ score model=tern round=v1 }} to {{ score model=tern }}.",
    }
    write_snapshot(src, JUNE, files=texts)
    build()
    label = "Describes an earlier evaluation round: Spring ."
    assert prose(site / "index.html") == [
        f"{label} heron led 2 with 0.850.",
        f"{label} 0.450",
        "From 0.450 to 0.950.",
    ]
    assert '<a href="rounds/v1/index.html">Spring</a>' in (site / "index.html").read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("---\nround: v11\n---\n{{ score rank=1 }}", r"would be today's(.|\n)*stored rounds, v1"),
        ("{{ score rank=1 round=v2 }}", "no stored round 'v2'"),
        ("---\nround: v1\n---\n{{ score model=kite }}", "no ranked model 'kite'"),
    ],
)
def test_prose_never_falls_back_on_todays_figures(src, freeze, build, text, message):
    write_snapshot(src, MARCH)
    freeze("v1")
    write_snapshot(src, JUNE, files={"content/a.md": text})
    with pytest.raises(InputError, match=message):
        build()


def test_diff_takes_a_round_by_id_by_file_or_from_a_site(src, site, freeze, build):
    write_snapshot(src, MARCH)
    stored = freeze("v1").path
    assert diff("v1", src=src).as_text() == "The leaderboard is unchanged."
    write_snapshot(src, JUNE)
    freeze("v2")
    build()
    text = diff("v1", "v2", src=src).as_text()
    assert "tern: rank 2 to 1, score 0.450 to 0.950" in text and "heron: 1 case: b (0.8 to 0.6)" in text
    assert diff(stored, src).as_text() == diff("v1", src).as_text() == diff(stored, site).as_text() == text
    for built in ("v1", site / "rounds/v1", site / "rounds/v1/leaderboard.json"):
        assert "kite: rank 3, score 0.150" in diff(built, site).as_text()
    with pytest.raises(InputError, match=r"no such folder or round(.|\n)*v1, v2"):
        diff("v3", src)


def test_a_reader_picks_a_round_and_keeps_the_track(tmp_path, browser):
    from sceneboard.browser.host import host
    from tests.pages import watched_page

    src, site = every_kind(tmp_path / "snapshot"), tmp_path / "site"
    freeze_in("v1", src, tmp_path / "cache")
    sceneboard.build(src, site, tmp_path / "cache")
    with host(site) as url, watched_page(browser, 1280, 900) as page:
        page.goto(f"{url}index.html?track=arena")
        page.click(".round-picker summary")
        page.keyboard.press("Escape")
        assert page.locator(".round-picker nav").is_hidden()
        page.click(".round-picker summary")
        page.click(".round-picker a:has-text('v1')")
        page.wait_for_url("**/rounds/v1/index.html?track=arena")
        page.locator(".win-rates").scroll_into_view_if_needed()
        page.locator(".win-rates-view td:has-text('70')").first.hover()
        page.wait_for_selector("[role=tooltip]:has-text('3')")


def test_a_rounds_prices_name_a_model_as_its_row_does(src, site, freeze, build):
    rows = "model,case,score,input_tokens,output_tokens\nh-1,a,0.9,10,10\nt-2,a,0.5,10,10\n"
    settings = """
models: {h-1: {name: Heron, effort: high}, t-2: {price: shared}}
prices: {h-1: [{date: 2026-01-01, input: 2.5, output: 10}], shared: [{input: 1, cached_input: 0, output: 4}]}
"""
    write_snapshot(src, rows, settings)
    freeze("v1")
    build()
    table = (site / "rounds/v1/index.html").read_text().partition('class="round-prices"')[2]
    cells = re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", table.partition("</table>")[0])
    assert "|".join(map(text_of, cells)) == (
        "Model|Input|Cached input|Output|From|Heron (high)|2.5|–|10|2026-01-01|shared|1|0|4|–"
    )


def test_a_link_in_the_settings_leads_to_the_same_place_from_a_rounds_page(src, site, freeze, build):
    settings = """
credit: See [the models](models.html?id=tern), or [write](mailto:lab@example.org).
tracks: {t: {note: "See [the method](#method)."}}
"""
    write_snapshot(src, MARCH, settings, {"content/method.md": "By eye."})
    freeze("v1")
    assert build().notes == []
    home, past = ((site / page).read_text() for page in ("index.html", "rounds/v1/index.html"))
    for address in ("models.html?id=tern", "#method"):
        assert f'href="{address}"' in home
    for address in ("../../models.html?id=tern", "../../index.html#method", "mailto:lab@example.org"):
        assert f'href="{address}"' in past
