"""A table as people save it gives the same trials as a clean one, or a message that names the cause."""

import json

import numpy as np
import pandas as pd
import pytest
import xlwt
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.model.spelling import read_date, read_number
from sceneboard.problems import InputError
from tests.snapshots import standings_of, write_snapshot

RECORDS = [
    {"model": "007", "case": "1.10", "score": 0.7, "cost": 1.2},
    {"model": "007", "case": "1.1", "score": 1, "cost": 1200.5},
    {"model": "NA", "case": "1.10", "score": 0.125, "cost": 3},
    {"model": "NA", "case": "1.1", "score": 0, "cost": None},
]
CLEAN = "model,case,score,cost\n007,1.10,0.7,1.2\n007,1.1,1,1200.5\nNA,1.10,0.125,3\nNA,1.1,0,\n"
MARKDOWN = """| Model | Case | **Score** | Cost |
| :-- | --- | --: | --: |
| [007](https://example.org) | 1.10 | 0.7<sup>1</sup> | $1.20 |
| **007** | 1.1 | **1** | 1200.5 |
| `NA` | 1.10 | <u>0.125</u>† | 3 |
| NA | 1.1 | 0 | |
"""
EXPECTED = {"007": (0.85, 600.85), "NA": (0.0625, 3)}


def summary(folder):
    (board,) = standings_of(folder)[0].boards
    assert [case.id for case in board.results.cases] == ["1.10", "1.1"]
    return {row.model.id: (row.score.value, row.cost.figures["mean"].value) for row in board.rows}


def problems(folder):
    with pytest.raises(InputError) as caught:
        standings_of(folder)
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("data.csv", CLEAN),
        ("data.csv", CLEAN.replace("NA", "\x1b[1;32mNA\x1b[0m")),
        ("data.csv", f"```csv\n{CLEAN}```\n"),
        ("data.yml", yaml.safe_dump(RECORDS).replace("'", "")),
        ("DATA.CSV", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("data.tsv", CLEAN.replace(",", "\t")),
        ("data.csv", CLEAN.replace(",", " , ").replace("model", "Model").replace("score", "SCORE")),
        (
            "data.csv",
            "Results, as of May\n\n"
            + CLEAN.replace("NA,1.10", ",,,\n\nmodel,case,score,cost\nNA,1.10")
            + "Total,,1.8,1204.7\n# end\n",
        ),
        (
            "data.csv",
            "sep=;\nmodel;case;score;cost\n007;1.10;0,7;1,2\n007;1.1;1;1.200,5\nNA;1.10;0,125;3\nNA;1.1;0;\n",
        ),
        (
            "data.csv",
            'model,case,score,cost\n007,1.10,70%,$1.20\n007,1.1,TRUE,"$1,200.50"\n'
            "NA,1.10,12.5 %,3 USD\nNA,1.1,false,n/a\n",
        ),
        ("data.csv", pd.DataFrame(RECORDS).to_csv(na_rep="NaN")),
        ("data.csv", pd.DataFrame(RECORDS).set_index("model").rename_axis(None).to_csv()),
        ("data.csv", pd.DataFrame(RECORDS).set_index("case").rename_axis(None).to_csv()),
        ("data.csv", pd.DataFrame(RECORDS).pivot(index="case", columns="model").iloc[::-1].to_csv()),
        (
            "data.csv",
            "model,case,score,cost\n007,1.10,0.7 ± 0.01,1.2\n007,1.1,**1**,1200.5\n"
            "NA,1.10,12.5% +/- 2%,3*\nNA,1.1,$\\mathbf{0} \\pm 0.1$,nan\n",
        ),
        ("data.md", f"# Results\n\n{MARKDOWN}\n\\* Our own run.\n"),
        ("data.csv", MARKDOWN),
        ("data.json", json.dumps(RECORDS).replace('"1.10"', "1.10")),
        ("data.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
    ],
)
def test_text_tables_read_alike(tmp_path, name, text):
    assert summary(write_snapshot(tmp_path, None, files={name: text})) == EXPECTED


def test_a_workbook_with_a_title_and_a_margin_reads_alike(tmp_path):
    pd.DataFrame(RECORDS).to_excel(tmp_path / "data.xlsx", startrow=2, startcol=1, index=False)
    assert summary(tmp_path) == EXPECTED


def test_an_opendocument_sheet_reads_alike(tmp_path):
    pd.DataFrame(RECORDS).to_excel(tmp_path / "data.ods", engine="odf")
    assert summary(tmp_path) == EXPECTED


def test_an_old_excel_workbook_reads_alike(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Results")
    for row, cells in enumerate([RECORDS[0], *(record.values() for record in RECORDS)]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(tmp_path / "data.xls")
    assert summary(tmp_path) == EXPECTED


def test_a_pivot_in_a_workbook_reads_alike(tmp_path):
    pd.DataFrame(RECORDS).pivot(index="case", columns="model").iloc[::-1].to_excel(tmp_path / "data.xlsx")
    assert summary(tmp_path) == EXPECTED


def test_a_workbook_beside_its_export_is_not_a_second_table(tmp_path):
    assert summary(write_snapshot(tmp_path, CLEAN, files={"data.ods": "", "data.md": ""})) == EXPECTED


def test_what_else_a_file_holds_is_named(tmp_path):
    with pd.ExcelWriter(tmp_path / "data.xlsx", engine="xlsxwriter") as book:
        pd.DataFrame(RECORDS).to_excel(book, sheet_name="Runs", startrow=1, index=False)
        book.sheets["Runs"].write("B1", 0.5)
        pd.DataFrame({"idea": ["more"]}).to_excel(book, sheet_name="Plans")
    sheets, rows = standings_of(tmp_path)[1]
    assert sheets.endswith("Not read: Plans.") and rows.endswith("above the header, and are not read: 1.")


def test_float32_is_read_as_its_shortest_decimal(tmp_path):
    pd.DataFrame(RECORDS).astype({"score": np.float32}).to_parquet(tmp_path / "data.parquet")
    assert summary(tmp_path) == EXPECTED


def test_a_wide_table_has_a_column_per_model_and_its_mean_row_is_no_case(tmp_path):
    wide = "case,a,b,c,remark\nx,0.5,invalid,1,easy\ny,1,1,,hard\nMean,0.75,0.5,1,\n"
    (board,) = standings_of(write_snapshot(tmp_path, wide))[0].boards
    assert {row.model.id: row.score.value for row in board.rows} == {"a": 0.75, "b": 0.5}
    assert ([out.model.id for out in board.excluded], board.case_count) == (["c"], 2)


def test_columns_may_have_other_names_and_each_be_a_track(tmp_path):
    site = "columns: {model: method, case: scene}\ntracks: {psnr: {}, error: {column: LPIPS, better: lower}}"
    boards = standings_of(
        write_snapshot(tmp_path, "method,scene,psnr,lpips\na,x,30,0.3\nb,x,20,0.2\n", site)
    )[0].boards
    assert [(board.id, board.rows[0].model.id) for board in boards] == [("psnr", "a"), ("error", "b")]


def test_components_join_on_their_ids_in_any_order(tmp_path):
    files = {"components.csv": "case,model,track,look\ny,a,t,0.5\nx,a,t,1\n"}
    folder = write_snapshot(
        tmp_path,
        "track,model,case,fit\nt,a,x,0\nt,a,y,1\n",
        "tracks: {t: {weights: {look: 0.5, fit: 0.5}}}",
        files,
    )
    assert standings_of(folder)[0].boards[0].results.score.values.tolist() == [[0.5, 0.75]]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("model,case,score\na,x,NaN\n", "row 2, column 'score': 'NaN' is not a finite number"),
        ("model,case,score\na,x,1\na,y,inf\n", "row 3, column 'score': 'inf' is not a finite"),
        ("model,case,score\na,x,1\n\na,x,1\n", "row 4: this duplicates"),
        ("model,case,score\na,x,0,5\n", "row 2: this row has more cells"),
        ("model,case,score\na,x,1\na,y,0,5,5\n", "row 3: this row has more cells"),
        ('model,case,score\n"a,x,1\n', "quote that is never closed"),
        ("model;case;score\na;x;27,205\n", "could mean 27205 or 27.205"),
        ("model,case,score\na,x,50%\na,y,70\n", "'70' has no % sign"),
        (
            "model,case,score\nGPT 5,x,1\ngpt5,y,1\n",
            "'gpt5' differs from 'GPT 5' only in letter case, spacing or final punctuation",
        ),
        ("model,case,score\nheron,x,1\nheron.,y,1\n", "'heron.' differs from 'heron'"),
        ("model,case,score,status\na,x,1,invaild\n", "did you mean 'invalid'"),
        ("model,case,score,status\na,x,,scored\n", "the score is blank"),
        ("model,case,score,cost\na,x,1,-2\n", "-2 is negative"),
        ("model,case,score\n,x,1\n", "the model is blank"),
        ("method,case,score\na,x,1\n", "there is no model column among method, case, score"),
        ("model,case,psnr\na,x,1\n", "there is no 'score' column"),
        ("model,scene,score\na,x,1\na,y,1\n", "as `case`, or as `variant`"),
        ("model,case,score,Score\na,x,1,0\n", "the same name"),
        ("model,case,score,effort\na,x,1,low\na,y,1,high\n", "another effort"),
        ("model,case,score\n", "no rows"),
        ("", "empty"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull"),
    ],
)
def test_bad_tables_are_explained(tmp_path, table, expected):
    message = problems(write_snapshot(tmp_path, table))
    assert "data.csv" in message and expected in message and "Fix:" in message


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, "there is no results table"),
        ({"results.csv": CLEAN}, "if results.csv holds the results, rename it data.csv"),
        ({"bench/site.yaml": ""}, "give a snapshot's own folder"),
        ({"data/leaderboard.json": "{}"}, "this is a built site"),
        ({"data.yaml": "- {model: a, score: 1, score: 0}"}, "this key appears twice"),
        ({"data.csv": CLEAN.replace("NA", "\x07NA")}, "control characters"),
        ({"data.csv": CLEAN, "data.json": "[]"}, "more than one data table"),
        ({"data.csv": CLEAN.replace("NA", "Né").encode("latin-1")}, "not UTF-8"),
        ({"data.json": '[{"model": "a",}]'}, "line 1, column"),
        ({"data.json": "[" * 100_000}, "nested too deeply"),
        ({"data.json": '{"a": 1}'}, "array of objects"),
        ({"data.json": '[{"model": "a", "case": "x", "score": NaN}]'}, "'NaN' is not a finite"),
        ({"data.json": '[{"model": "a", "case": "x", "score": [1]}]'}, "list or object"),
        ({"data.xlsx": "not a workbook"}, "cannot be read"),
        ({"data.parquet": "not parquet"}, "not Parquet"),
        (
            {"data.csv": CLEAN, "components.csv": "model,case,cost\nzz,1.1,1\n"},
            "model 'zz' and case '1.1', matches no trial",
        ),
        ({"data.csv": CLEAN, "components.csv": "model,cost\nNA,1\n"}, "matches several trials"),
        (
            {"data.csv": CLEAN, "components.csv": "model,case,cost\n007,1.10,9\n"},
            "differs from the data table",
        ),
    ],
)
def test_bad_files_are_explained(tmp_path, files, expected):
    assert expected in problems(write_snapshot(tmp_path, None, files=files))


@given(st.decimals(-(10**9), 10**9, places=4))
def test_numbers_survive_their_usual_spellings(number):
    grouped = f"{number:,f}"
    assert (
        read_number(grouped) == read_number(f"${number}") == read_number(f"{number * 100}%") == float(number)
    )
    assert read_number(grouped.translate(str.maketrans(",.", ".,")), ",") == float(number)


@given(st.lists(st.lists(st.text('ab01.,;"%- \n', max_size=4), max_size=5), max_size=5))
def test_no_table_causes_a_traceback(tmp_path_factory, rows):
    folder = write_snapshot(
        tmp_path_factory.mktemp("s"), "model,case,score,cost\n" + "\n".join(map(",".join, rows))
    )
    try:
        assert standings_of(folder)[0].boards
    except InputError as error:
        assert error.problems


@pytest.mark.parametrize(
    "text", ["2026-10-21", "2026/10/21", "21 October 2026", "Oct 21, 2026", "21.10.2026", "10/21/2026"]
)
def test_dates_may_be_spelled_freely(text):
    assert read_date(text).isoformat() == "2026-10-21"


@pytest.mark.parametrize("text", ["01/02/2026", "October 2026", "soon"])
def test_a_date_that_names_no_single_day_is_refused(text):
    with pytest.raises(ValueError, match="YYYY-MM-DD"):
        read_date(text)


def test_faults_with_one_fix_give_it_once(tmp_path):
    message = problems(write_snapshot(tmp_path, "model,case,score\na,x,oops\na,y,oops\n"))
    assert "row 2" in message and "row 3" in message and message.count("Fix:") == 1


def test_yaml_files_beside_a_csv_table_are_not_read(tmp_path):
    files = {"data.yaml": "- {model: b, case: x, score: 1}", "components.yaml": "theme: dark"}
    standings, _ = standings_of(write_snapshot(tmp_path, "model,case,score\na,x,0.5\n", files=files))
    assert [row.model.id for row in standings.boards[0].rows] == ["a"]
