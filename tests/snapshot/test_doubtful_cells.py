"""A cell or a column that could give a wrong score, or publish a private case, is never read past."""

import pandas as pd
import pytest
import xlsxwriter
from openpyxl import Workbook

from sceneboard.cache import Cache
from sceneboard.problems import InputError, Problems
from tests.snapshots import snapshot_of, standings_of, write_snapshot

ERRORS = "tracks: {t: {better: lower, invalid_score: 10}}"
PRIVATE = [["model", "case", "score", "private"], ["a", "x", 0.5, False], ["a", "y", 0.5, '=B3="y"']]


def scores(folder, rows, site=None):
    boards = standings_of(write_snapshot(folder, rows, site))[0].boards
    return [{row.model.id: row.score.value for row in board.rows} for board in boards]


@pytest.mark.parametrize("word", ["failed", "FAIL", "✗", "false", "no", "invalid"])
@pytest.mark.parametrize(
    "table", ["model,case,score\na,x,3\na,y,{0}\nb,x,2\nb,y,2.5\n", "case,a,b\nx,3,2\ny,{0},2.5\n"]
)
def test_a_word_for_failure_among_measurements_is_an_invalid_trial(tmp_path, table, word):
    assert scores(tmp_path, table.format(word), ERRORS) == [{"b": 2.25, "a": 6.5}]
    with pytest.raises(InputError, match="invalid_score"):
        scores(tmp_path, table.format(word), "tracks: {t: {better: lower}}")


def test_a_model_that_failed_every_case_is_not_first(tmp_path):
    assert scores(tmp_path, "case,a,b\nx,no,2\ny,no,2.5\n", ERRORS) == [{"b": 2.25, "a": 10}]


def test_a_failure_counts_only_on_the_track_of_its_column(tmp_path):
    site = "tracks: {psnr: {}, ate: {better: lower, invalid_score: 9}}"
    assert scores(tmp_path, "model,case,psnr,ate\na,x,20,failed\na,y,30,1.5\n", site) == [
        {"a": 25},
        {"a": 5.25},
    ]


def test_no_is_a_good_score_where_the_scores_are_yes_or_no(tmp_path):
    assert scores(tmp_path, "model,case,score\na,x,no\na,y,no\nb,x,yes\nb,y,no\n", ERRORS) == [
        {"a": 0, "b": 0.5}
    ]


@pytest.mark.parametrize("column", ["cost", "drift"])
def test_a_word_for_failure_is_no_cost_and_no_component(tmp_path, column):
    with pytest.raises(InputError, match=f"row 3, column '{column}': 'failed' is not a number"):
        scores(
            tmp_path,
            f"model,case,score,{column}\na,x,1,0.5\na,y,1,failed\n",
            "tracks: {t: {components: {drift: D}}}",
        )


@pytest.mark.parametrize(
    "table",
    [
        "model,case,score,cost\na,x,0.5,2\na,y,3\n",
        "model,case,score,seconds\na,x,0.5,2\na,y,3\n",
        "model,case,score,seconds,remark\na,x,0.5,2,fine\na,y,3,slow\n",
        "| model | case | score | cost |\n|-|-|-|-|\n| a | y | 3 |\n",
    ],
)
def test_a_row_that_is_one_cell_short_stops_the_build(tmp_path, table):
    with pytest.raises(InputError, match=r"row 3: this row has \d cells"):
        scores(tmp_path, table)


def test_a_row_may_leave_off_a_last_column_of_words(tmp_path):
    assert scores(tmp_path, "model,case,score,status,\na,x,0.5\n\na,y,,invalid\n") == [{"a": 0.25}]


@pytest.mark.parametrize(
    ("header", "public", "secret"),
    [
        ("is_private", "false", "true"),
        ("Private?", "", "x"),
        ("privte", "0", "1"),
        ("held_out", "no", "yes"),
        ("hidden", "0", "1"),
        ("public", "TRUE", "FALSE"),
        ("split", "dev", "private test"),
        ("visibility", "public", "hidden"),
        ("notes", "", "private - do not publish"),
    ],
)
def test_a_column_that_may_mark_private_cases_stops_the_build(tmp_path, header, public, secret):
    rows = f"model,case,score,{header}\n" + "".join(f"{m},x,1,{public}\n{m},y,0,{secret}\n" for m in "ab")
    with pytest.raises(InputError, match="may mark private cases"):
        scores(tmp_path, rows)
    assert scores(tmp_path, rows, {"ignore": {"columns": [header]}}) == [{"a": 0.5, "b": 0.5}]


def test_the_step_that_a_near_miss_offers_keeps_the_cases_private(tmp_path):
    rows = "model,case,score,is_private\na,x,0.9,false\n" + "".join(
        f"a,held-{n},0.{n},true\n" for n in (1, 2, 4)
    )
    with pytest.raises(InputError) as caught:
        scores(tmp_path, rows)
    step = caught.value.problems[0].fix.split("`")[1]
    (board,) = standings_of(write_snapshot(tmp_path, rows, step))[0].boards
    assert [case.id for case in board.results.cases] == ["x"]


@pytest.mark.parametrize(
    ("table", "site"),
    [
        ("case,a,b,held_out\nx,1,0,0\ny,0,1,1\n", None),
        ("model,x,y\na,1,0\nprivate,false,true\n", "tracks: {t: {cases: [x, y]}}"),
        ("model,case,score,private\na,x,1,maybe\n", None),
    ],
)
def test_a_mark_in_another_shape_or_another_word_stops_the_build(tmp_path, table, site):
    with pytest.raises(InputError, match="private"):
        scores(tmp_path, table, site)


def test_ignoring_the_model_whose_rows_bear_the_mark_leaves_the_cases_private(tmp_path):
    rows = "model,case,score,private\nb,x,0.2,\n" + "".join(f"a,h{n},1,x\nb,h{n},0.{n},\n" for n in (1, 2, 4))
    (board,) = standings_of(write_snapshot(tmp_path, rows, "ignore: {models: a}"))[0].boards
    assert ([case.id for case in board.results.cases], board.case_count) == (["x"], 4)


def test_ignoring_every_row_that_bears_a_cases_mark_leaves_it_private(tmp_path):
    rows = "model,case,score,private\nb,x,0.2,\na,held,1,true\n"
    folder = write_snapshot(tmp_path / "src", rows, "ignore: {models: a}")
    assert snapshot_of(folder, Cache(tmp_path / "cache"), Problems()).private_cases == {"held"}


def test_reasoning_that_shows_only_in_a_tables_total_is_priced(tmp_path):
    rows = "model,case,score,input_tokens,output_tokens,total_tokens\na,x,1,1000000,100000,2000000\n"
    (board,) = standings_of(write_snapshot(tmp_path, rows, "prices: {a: {input: 1, output: 10}}"))[0].boards
    assert board.rows[0].cost.figures["mean"].value == 11


def test_a_weak_model_in_percent_is_not_taken_for_a_fraction(tmp_path):
    assert scores(tmp_path, "model,score\na,54.2\nb,31.1\nc,4.9\nd,0.4\n")[0]["d"] == 0.4
    assert "'d' look like fractions" in standings_of(tmp_path)[1][0]


def test_a_yes_or_no_that_differs_by_model_is_only_an_unused_column(tmp_path):
    rows = "model,case,score,compiled,remark\na,x,1,yes,ok\nb,x,0,no,\n"
    (note,) = standings_of(write_snapshot(tmp_path, rows))[1]
    assert "not used, and are never published: compiled, remark" in note
    assert standings_of(write_snapshot(tmp_path, rows, "ignore: {columns: [Compiled, remark]}"))[1] == []


def with_openpyxl(path, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def with_xlsxwriter(path, rows):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


@pytest.mark.parametrize("write", [with_openpyxl, with_xlsxwriter])
def test_a_formula_that_was_never_worked_out_stops_the_build(tmp_path, write):
    write(tmp_path / "data.xlsx", PRIVATE)
    with pytest.raises(InputError, match="no stored value: D3"):
        standings_of(tmp_path)


def test_a_formula_with_its_value_is_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "data.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["model", "score"])
        sheet.write(1, 0, "a")
        sheet.write_formula(1, 1, "=1/4", value=0.25)
    assert scores(tmp_path, None) == [{"a": 0.25}]


@pytest.mark.parametrize(("column", "error"), [(3, "#N/A"), (3, "#REF!"), (2, "#DIV/0!")])
def test_an_error_in_a_cell_is_no_blank(tmp_path, column, error):
    row = ["a", "y", 0.5, False]
    row[column] = error
    with_openpyxl(tmp_path / "data.xlsx", [*PRIVATE[:2], row])
    with pytest.raises(InputError, match=f"row 3, column '{PRIVATE[0][column]}'"):
        standings_of(tmp_path)


def test_a_private_column_with_no_values_is_not_trusted_where_formulas_cannot_be_seen(tmp_path):
    pd.DataFrame({"model": ["a"], "case": ["x"], "score": [1], "private": [None]}).to_excel(
        tmp_path / "data.ods", engine="odf"
    )
    with pytest.raises(InputError, match="no cell has a value"):
        standings_of(tmp_path)


def test_merged_rows_are_refused_where_they_cannot_be_seen(tmp_path):
    table = pd.DataFrame({"private": True, "case": ["x", "y"], "model": "a", "score": 1})
    table.set_index(["private", "case"]).to_excel(tmp_path / "data.ods", engine="odf")
    with pytest.raises(InputError, match="merged across rows"):
        standings_of(tmp_path)


def test_open_weights_are_read_from_the_table_unless_the_settings_say(tmp_path):
    rows = "model,score,open_weights\na,4,yes\nb,3,false\nc,2,1\nd,1,\n"
    (board,) = standings_of(write_snapshot(tmp_path, rows, "models: {c: {open_weights: false}}"))[0].boards
    assert [row.model.config.open_weights for row in board.rows] == [True, False, False, False]
    with pytest.raises(InputError, match="neither true nor false"):
        scores(tmp_path, rows + "e,0,partly\n")
