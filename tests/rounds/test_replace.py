import datetime

import pytest
import yaml

from sceneboard.commands.replace.pinning import pinned
from sceneboard.commands.replace.steps import replace_results
from sceneboard.commands.replace.yaml_editing import with_setting
from sceneboard.problems import InputError
from tests.artifacts.media_files import flat_png
from tests.rounds.kinds import every_kind
from tests.rounds.reading import prose, scores, tracks, tree
from tests.snapshots import write_snapshot

JUNE = datetime.date(2026, 6, 15)
TWO_TRACKS = """\
track,model,case,score,input_tokens,output_tokens
make,heron,a,0.9,1000000,0
make,tern,a,0.5,1000000,0
mend,heron,b,0.3,1000000,0
mend,tern,b,0.6,1000000,0
"""
SITE = """\
date: 2026-03-01 # As in the paper.
prices:
  heron: [{date: 2026-01-01, input: 2, output: 9}, {date: 2026-06-01, input: 1, output: 9}]
"""
RERUN = "model,case,score,input_tokens,output_tokens\nheron,b,0.8,1000000,0\ntern,b,0.7,1000000,0\n"


@pytest.fixture
def replace(tmp_path, src, cache):
    def run(track, table, **options):
        (tmp_path / "rerun.csv").write_text(table)
        return replace_results(track, tmp_path / "rerun.csv", src, cache, **{"date": JUNE} | options)

    return run


def test_one_track_is_replaced_at_new_prices_and_all_else_stays(src, site, replace, build):
    texts = {
        "content/takeaways.make.md": "{{ name rank=1 }} makes best.",
        "content/takeaways.mend.md": "{{ name rank=1 }} mends best, with {{ score rank=1 }}.",
        "content/method.md": "There are {{ models track=mend }} models.",
        "outputs/b/heron/log.txt": "Mended.",
    }
    write_snapshot(src, TWO_TRACKS, SITE, texts)
    build()
    old, files = tracks(site / "data/leaderboard.json"), tree(src)
    result = replace("mend", RERUN)
    assert build().notes == []

    new = tracks(site / "data/leaderboard.json")
    assert list(new) == ["make", "mend"] and new["make"] == old["make"]
    assert scores(new["mend"]) == {"heron": "0.800", "tern": "0.700"}
    assert [own["rows"][0]["cost_text"] for own in new.values()] == ["$2.00", "$1.00"]
    assert tracks(site / "rounds/2026-03-01/leaderboard.json") == old
    assert prose(site / "index.html") == [
        "heron makes best.",
        "Describes an earlier evaluation round: 2026-03-01 . tern mends best, with 0.600.",
        "There are 2 models.",
    ]
    assert "Updated 15 June 2026." in (site / "index.html").read_text()
    changed = {path for path, data in tree(src).items() if files.get(path) != data}
    assert changed == {
        "site.yaml",
        "content/takeaways.mend.md",
        "rounds/2026-03-01.json",
        "reruns/mend-2026-06-15.csv",
    }
    assert (src / "site.yaml").read_text().startswith(SITE)
    assert any(b"Mended." in data for data in tree(site).values())
    assert "heron: rank 2 to 1" in result.changes.as_text()


def test_a_round_that_has_the_old_figures_is_used_again(src, freeze, replace, build):
    write_snapshot(src, TWO_TRACKS, SITE)
    freeze("paper")
    results = [replace("mend", RERUN), replace("make", RERUN.replace(",b,", ",a,"))]
    assert [(own.round_id, own.is_new_round) for own in results] == [("paper", False)] * 2
    again = replace("mend", RERUN.replace("0.8", "0.1"), round_id="june")
    assert (again.round_id, again.is_new_round) == ("june", True)
    result = build()
    assert (result.standings.boards[1].rows[1].score.text, result.notes) == ("0.100", [])


def test_the_only_track_of_a_bare_table_is_replaced(src, replace, build):
    write_snapshot(src, "model,case,score\nheron,a,0.9\ntern,a,0.5\n")
    replace("results", "model,case,score\nkite,a,0.25\n")
    [board] = build().standings.boards
    assert ([row.score.text for row in board.rows], board.excluded) == (["0.250"], [])


def test_the_old_runs_components_totals_and_logs_give_way_too(src, replace, build):
    old = {
        "components.csv": "model,case,look\nheron,a,0.9\n",
        "totals.csv": "model,score\nheron,0.9\n",
        "usage/a/heron.jsonl": '{"cost": 7, "usage": {"input_tokens": 1, "output_tokens": 1}}\n',
    }
    write_snapshot(src, "model,case,score\nheron,a,0.9\n", "tracks: {main: {components: {look: Look}}}", old)
    assert build().standings.boards[0].rows[0].cost.figures["mean"].text == "$7.00"
    replace("main", "model,case,score,look\nheron,a,0.4,0.2\n")
    [row] = build().standings.boards[0].rows
    assert {name: own.text for name, own in row.figures.items()} == {
        "score": "0.400",
        "component:look": "0.200",
    }


def test_cases_keep_their_weights_and_groups_until_a_table_gives_others(src, replace, build):
    def figures_after(table):
        replace("results", table)
        (row,) = build().standings.boards[0].rows
        return [row.figures[name].value for name in ("score", "group:room:hall", "group:room:den")]

    table = "model,case,score,weight,room\nheron,a,0.2,3,hall\nheron,b,0.4,1,den\n"
    write_snapshot(src, table, {"tracks": {"results": {"groups": ["room"]}}})
    bare = "model,case,score\nheron,a,1\nheron,b,0\n"
    assert figures_after(bare) == [0.75, 1, 0]
    assert figures_after("model,case,score,weight\nheron,a,1,1\nheron,b,0,3\n") == [0.25, 1, 0]
    assert figures_after(bare) == [0.25, 1, 0]
    assert figures_after(bare + "heron,new,1\n") == [0.4, 1, 0]


def test_a_model_added_to_the_old_table_gets_a_note(src, replace, build):
    write_snapshot(src, TWO_TRACKS, SITE)
    replace("mend", RERUN)
    (src / "data.csv").write_text(TWO_TRACKS + "mend,kite,b,0.9,1,0\n")
    (note,) = build().notes
    assert "mend-2026-06-15.csv replaces track 'mend', so the older results of kite are not shown" in note


@pytest.mark.parametrize("round_id", ["1.10", "null"])
def test_an_id_that_yaml_could_misread_still_holds_the_takeaways(src, site, replace, build, round_id):
    write_snapshot(src, TWO_TRACKS, SITE, {"content/takeaways.mend.md": "{{ score rank=1 }}"})
    replace("mend", RERUN, round_id=round_id)
    build()
    assert prose(site / "index.html")[0].endswith("0.600")


def test_a_table_replaces_what_a_scorer_measured(src, replace, build):
    files = {f"outputs/a/{own}/view.png": flat_png("red", (32, 32)) for own in ("ground-truth", "heron")}
    write_snapshot(src, None, {"tracks": {"views": {"scorer": "images", "metrics": ["psnr"]}}}, files)
    replace("views", "model,case,psnr\nheron,a,31.5\n")
    assert build().standings.boards[0].rows[0].score.value == 31.5


def test_a_submission_outlives_the_rerun_with_a_note(src, replace, build):
    entry = {"model.yaml": "name: Osprey\n", "results.csv": "track,case,score\nmend,b,0.75\n"}
    write_snapshot(src, TWO_TRACKS, SITE)
    write_snapshot(src / "submissions/osprey", None, files=entry)
    assert any("against the re-run: osprey" in note for note in replace("mend", RERUN).notes)
    assert [row.model.id for row in build().standings.boards[1].rows] == ["heron", "osprey", "tern"]


def test_cases_stay_private_though_only_the_old_tables_mark_them(src, site, replace, build):
    def table(cases, marked):
        rows = (f"m,{case},0.{at + 1},{case in marked or ''}" for at, case in enumerate(cases))
        return "\n".join(["model,case,score,private", *rows])

    first, second = [f"held-{at}" for at in range(4)], [f"held-{at}" for at in range(4, 8)]
    write_snapshot(src, table(["open", *first], first))
    replace("results", table(["open", *first, *second], second))
    replace("results", table(["open", *second, *first], ()))
    build()
    assert not [path for path, data in tree(site).items() if b"held-" in data]
    assert "8 of them private" in tracks(site / "data/leaderboard.json")["results"]["notes"][0]


@pytest.mark.parametrize(
    ("track", "table", "message"),
    [
        ("papr", "model,score\nheron,0.5\n", "no track 'papr'"),
        ("both", "model,score\nheron,0.5\n", "only combines"),
        ("arena", "model,score\nheron,0.5\n", "rated from votes"),
        ("paper", "model,score\nheron,much\n", r"rerun\.csv, row 2"),
        ("paper", "model,marks\nheron,0.5\n", r"rerun\.csv.*no model would rank"),
        ("paper", "track,model,score\nbuild,heron,0.5\n", "has rows for build"),
        ("build", None, "would give away"),
    ],
)
def test_a_refused_replacement_changes_nothing(src, replace, track, table, message):
    every_kind(src)
    write_snapshot(src, None, files={"content/takeaways.paper.md": "{{ name rank=1 }} leads."})
    extra = "".join(f"{model},held-x,a,true,0.5,0.5,,,\n" for model in ("heron", "tern", "kite"))
    before = tree(src)
    with pytest.raises(InputError, match=message):
        replace(track, table or (src / "build.csv").read_text() + extra)
    assert tree(src) == before and not (src / "reruns").exists()


def test_a_paper_page_has_no_track_to_replace(src, replace):
    write_snapshot(src, None, "title: Marsh\n", {"content/about.md": "A marsh."})
    with pytest.raises(InputError, match="there is no track 'mend'"):
        replace("mend", RERUN)


def test_an_abstract_in_the_settings_cannot_be_tied_to_a_round_and_gets_a_note(src, replace, build):
    write_snapshot(src, TWO_TRACKS, "abstract: The best is {{ name rank=1 track=mend }}.\n")
    result = replace("mend", RERUN)
    assert result.pinned == [] and "`abstract`" in result.notes[0]
    assert build().notes == []


def test_settings_shared_by_an_alias_are_not_edited(src, replace):
    write_snapshot(src, TWO_TRACKS, "tracks:\n  make: &same\n    cost: mean\n  mend: *same\n")
    with pytest.raises(InputError, match="alias"):
        replace("mend", RERUN)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Only a comment",
        "\ufefftitle: Café # note\r\ntracks:\r\n    t:\r\n        name: T\r\n",
        "tracks:\n",
        "tracks:\n  t:\ntitle: x",
        "tracks: {}\n",
        "tracks: {s: {name: S}, t: {name: T, },}\n",
        "tracks:\n  t:\n    date: 2020-01-01 # note\n\n  # note\n  u: {}\n",
        "tracks:\n  t:\n    date:\n    - a\n    - b\n    name: T\n",
        "tracks:\n  t:\n    note: >-\n      Long\n\n      text.\n\n# note\ntitle: x\n",
        "tracks:\n  t:\n    example:\n      case: a # note\n  u:\n    name: U\n",
        "---\ntracks:\n  s:\n    groups:\n    - a\n",
    ],
)
def test_a_setting_is_added_however_the_file_is_laid_out(text):
    expected = yaml.safe_load(text) or {}
    expected["tracks"] = listed = expected.get("tracks") or {}
    listed["t"] = (listed.get("t") or {}) | {"date": "new"}
    edited = with_setting(text, ("tracks", "t", "date"), "new")
    assert yaml.safe_load(edited) == expected
    assert list(yaml.safe_load(edited)["tracks"]) == list(listed)
    assert edited.count("# note") == text.count("# note")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Text.\n", "---\nround: v1\n---\nText.\n"),
        ("\ufeff# Title\r\n", "\ufeff---\r\nround: v1\r\n---\r\n# Title\r\n"),
        ("---\nother: 1\n---\nText.", "---\nround: v1\nother: 1\n---\nText."),
        ("---\nAfter a rule.", "---\nround: v1\n---\n---\nAfter a rule."),
    ],
)
def test_prose_gains_its_round_and_keeps_the_rest(text, expected):
    assert pinned(text, "v1") == expected
