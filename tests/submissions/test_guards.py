import pytest

from sceneboard import InputError, build
from tests.snapshots import standings_of, write_snapshot
from tests.submissions.entries import GOOD, TABLE, checked, submit

NAMED = {
    "models": {"heron": {"name": "Heron Pro", "price": "cheap"}},
    "prices": {"cheap": {"input": 1, "output": 1}},
}


def rows_of(src, track=0):
    return {row.model.id: row for row in standings_of(src)[0].boards[track].rows}


def test_a_good_table_joins_as_self_reported_and_the_report_says_who_moves(tmp_path):
    src = write_snapshot(tmp_path, TABLE)
    before = rows_of(src)
    report = checked(submit(src / "submissions"), src).as_markdown()
    assert "accepted" in report and "rank 2 of 4" in report and "`tern` (2 to 3)" in report
    after = rows_of(src)
    assert (after["osprey"].score.text, after["osprey"].provenance) == ("0.600", "self-reported")
    assert after["osprey"].cost.figures["median"].value == 2
    assert all((after[id].score, after[id].provenance) == (row.score, "") for id, row in before.items())


def column(header, value):
    return f"case,score,{header}\n" + "".join(f"{case},0.5,{value}\n" for case in "abc")


BAD = {
    "a new case": ({"results": GOOD + "d,1,1\n"}, "no such case: d"),
    "a case in other letters": ({"results": GOOD.replace("a,0", "A,0")}, "no such case: A"),
    "a missing case": ({"results": "case,score\na,1\n"}, "lacks 2 cases: b, c"),
    "percentages": ({"results": "case,score\na,70\nb,60\nc,50\n"}, "out of range (0 to 1)"),
    "a negative score": ({"results": GOOD.replace("0.7", "-0.7")}, "out of range"),
    "a blank score": ({"results": GOOD.replace("0.7", "")}, "is blank"),
    "a repeated row": ({"results": GOOD + "a,1,1\n"}, "duplicates"),
    "another run": ({"results": column("run", 1) + "a,1,2\n"}, "takes 1 run"),
    "another model": ({"results": column("model", "heron")}, "another model"),
    "a new track": ({"results": column("track", "mine")}, "no such track"),
    "a private mark": ({"results": column("private", "true")}, "columns: private"),
    "a weight": ({"results": column("weight", 9)}, "columns: weight"),
    "a new column": ({"results": column("verified", "true")}, "columns: verified"),
    "a blocked run": ({"results": column("status", "blocked")}, "finished trials only"),
    "a total": ({"results": "score\n0.9\n"}, "not a total"),
    "no results": ({"results": None}, "no results"),
    "a taken id": ({"name": "heron"}, "looks like, 'heron'"),
    "an id in other letters": ({"name": "HER0N"}, "looks like, 'heron'"),
    "the id of a reference": ({"name": "ground_truth"}, "looks like, 'ground-truth'"),
    "an id in another alphabet": ({"name": "hеron"}, "cannot be an entry's id"),
    "a taken name": ({"model": "name: Неron-Pro"}, "looks like, 'Heron Pro'"),
    "a hidden character": ({"model": 'name: "Osprey\\u202e"'}, "invisible"),
    "a mark of its own": ({"model": "verified: true"}, "cannot set this"),
    "a mark in its name": ({"model": "name: Osprey (Verified)"}, "only the maintainers"),
    "the id of another's price": ({"name": "cheap"}, "looks like, 'cheap'"),
    "a price": ({"model": "price: heron"}, "cannot set this"),
    "another's curve": ({"model": "method: heron"}, "cannot set this"),
    "a script as a link": ({"model": "url: 'javascript:alert(1)'"}, "a link must"),
    "settings": ({"files": {"site.yaml": "title: Mine"}}, "no place"),
    "a template": ({"files": {"templates/index.html": "{{ 1 }}"}}, "no place"),
    "votes": ({"files": {"votes.csv": "model_a,model_b,winner"}}, "no place"),
    "gold": ({"files": {"tasks/a.json": "{}"}}, "no place"),
    "rules for Git": ({"files": {"outputs/.gitattributes": "* export-ignore"}}, "no place"),
    "another's output": ({"files": {"outputs/a/heron/log.txt": "x"}}, "no answer or output of this"),
    "a broken scene": ({"files": {"scenes/a/osprey.glb": "x"}}, "osprey.glb"),
    "answers with no scorer": ({"files": {"answers/a/osprey.txt": "x"}}, "no track that scores"),
}


@pytest.mark.parametrize("fault", BAD)
def test_check_and_build_refuse(tmp_path, fault):
    changes, message = BAD[fault]
    src = write_snapshot(tmp_path, TABLE, NAMED)
    report = checked(submit(src / "submissions", **changes), src)
    assert not report.is_accepted and message in report.as_markdown()
    with pytest.raises(InputError) as error:
        standings_of(src)
    assert message in str(error.value)


@pytest.mark.parametrize("link", ["results.csv", "outputs", ""])
def test_no_link_is_followed_even_where_links_are_allowed(tmp_path, link):
    src = write_snapshot(tmp_path / "src", TABLE)
    real = submit(tmp_path / "elsewhere", files={"outputs/a/osprey/log.txt": "x"})
    folder = submit(src / "submissions", None) if link else src / "submissions/osprey"
    folder.parent.mkdir(exist_ok=True)
    (folder / link).symlink_to(real / link)
    assert "this is a link" in checked(folder, src).as_markdown()
    with pytest.raises(InputError, match="this is a link"):
        build(src, tmp_path / "site", tmp_path / "cache", allow_links=tmp_path)


def test_size_is_limited(tmp_path):
    src = write_snapshot(tmp_path, TABLE, {"submissions": {"most_megabytes": 1}})
    assert "limit of 1 MB" in checked(submit(tmp_path, files={"README.md": "x" * 10**6}), src).as_markdown()


def test_fractions_are_refused_on_a_track_of_percentages(tmp_path):
    src = write_snapshot(tmp_path, TABLE.replace("0.", "4"), {"tracks": {"t": {"range": [0, 100]}}})
    assert "multiply them by 100" in checked(submit(tmp_path), src).as_markdown()


def test_a_case_that_is_blocked_for_all_stays_off_the_track(tmp_path):
    table = TABLE + "".join(f"{model},d,blocked\n" for model in ("heron", "tern", "wren"))
    src = write_snapshot(tmp_path, table)
    submit(src / "submissions", GOOD + "d,1,1\n")
    assert [row.score.text for row in rows_of(src).values()] == ["0.800", "0.600", "0.500", "0.200"]


def test_partial_credit_cannot_change_the_intervals_of_a_track_of_passes(tmp_path):
    src = write_snapshot(tmp_path, "model,case,score\nheron,a,1\nheron,b,1\nheron,c,0\n")
    assert "change the interval of 'heron'" in checked(submit(src / "submissions"), src).as_markdown()
    with pytest.raises(InputError, match="change the interval"):
        standings_of(src)


def test_a_merged_entry_is_replaced_only_when_the_maintainer_says_so(tmp_path):
    src = write_snapshot(tmp_path / "src", TABLE)
    submit(src / "submissions")
    assert checked(submit(tmp_path / "same"), src).is_accepted
    other = submit(tmp_path, GOOD.replace("0.7", "0"))
    assert not checked(other, src).is_accepted and checked(other, src, replace=True).is_accepted
    assert "looks like" in checked(submit(tmp_path, name="kite"), src).as_markdown()


def test_only_site_yaml_verifies_and_only_the_files_that_were_seen(tmp_path):
    src = write_snapshot(tmp_path, TABLE)
    stamp = checked(submit(src / "submissions"), src).fingerprint
    write_snapshot(
        src, None, {"submissions": {"verified": {"osprey": stamp}}, "models": {"osprey": {"name": "O"}}}
    )
    assert (rows_of(src)["osprey"].provenance, rows_of(src)["osprey"].model.name) == ("verified", "O")
    assert standings_of(src)[1] == []
    submit(src / "submissions", GOOD.replace("0.7", "1"))
    assert rows_of(src)["osprey"].provenance == "self-reported"
    assert "not shown as verified" in standings_of(src)[1][0]


def test_totals_with_several_metrics_under_the_benchmarks_own_headers(tmp_path):
    site = {
        "columns": {"model": "Method"},
        "metrics": {"psnr": {"column": "PSNR dB"}, "size": {"better": "lower", "unit": "MB"}},
        "tracks": {"overall": {"combine": {"all": 1}}, "all": {"rank_by": {"psnr": 1, "size": 1}}},
    }
    src = write_snapshot(tmp_path, "Method,PSNR dB,size\nheron,27,90\ntern,25,40\n", site)
    assert "needs the column 'size'" in checked(submit(tmp_path, "psnr\n28\n"), src).as_markdown()
    assert "0 or more" in checked(submit(tmp_path, "psnr,size\n28,-1\n"), src).as_markdown()
    submit(src / "submissions", "Method,PSNR dB,size\nosprey,28,10\n")
    assert next(iter(rows_of(src))) == "osprey"


def test_an_overall_row_carries_the_mark_and_votes_take_no_submission(tmp_path):
    table = "model,case,fit,look\n" + "".join(f"{line},0.5\n" for line in TABLE.splitlines()[1:])
    site = {"tracks": {"all": {"combine": {"fit": 0.5, "look": 0.5}}, "fit": {}, "look": {}, "arena": {}}}
    votes = "track,model_a,model_b,winner\narena,heron,tern,a\narena,heron,tern,b\n"
    src = write_snapshot(tmp_path, table, site, {"votes.csv": votes})
    assert "no such track" in checked(submit(tmp_path, column("track", "arena")), src).as_markdown()
    submit(src / "submissions", "case,fit,look\na,1,1\nb,1,0.9\nc,0.9,1\n")
    assert rows_of(src)["osprey"].provenance == "self-reported"


def test_groups_stay_the_benchmarks_and_an_unused_metric_is_noted(tmp_path):
    site = {"tracks": {"t": {"groups": ["domain"]}}, "metrics": {"time": {"better": "lower"}}}
    table = "model,case,score,domain,time\n" + "".join(f"{line},in,\n" for line in TABLE.splitlines()[1:])
    src = write_snapshot(tmp_path, table, site)
    assert checked(submit(tmp_path, column("domain", "in")), src).is_accepted
    assert "another group" in checked(submit(tmp_path, column("domain", "out")), src).as_markdown()
    assert "has time, so it is not used" in checked(submit(tmp_path, column("time", 3)), src).as_markdown()
