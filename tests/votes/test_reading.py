import json

import pandas as pd
import pytest
import yaml

from sceneboard.commands.init.folder import init
from sceneboard.pipeline import build
from sceneboard.problems import InputError
from tests.snapshots import standings_of, write_snapshot
from tests.standings.boards import scores

HEAD = "model_a,model_b,winner\n"
THREE_TO_ONE = HEAD + "heron,tern,a\n" * 3 + "heron,tern,b\n"
RATINGS = pytest.approx({"heron": 1095.424, "tern": 904.576}, abs=1e-3)


@pytest.mark.parametrize(
    "rows",
    [
        "heron,tern,a\nheron,tern,A\ntern,heron,b\ntern,heron,a\n",
        "heron,tern,Left\ntern,heron,right\nheron,tern,model_a\nheron,tern,model_b\n",
        "heron,tern,heron\ntern,heron,heron\ntern,heron,heron\ntern,heron,tern\n",
        "heron,tern,a\nheron,tern,heron\nheron,tern,tie\nheron,tern,tie (bothbad)\n",
        "heron,tern,a\n" * 3 + "\n" + HEAD + "heron,tern,b\n",
    ],
)
def test_a_winner_is_a_side_a_model_or_a_tie(rated, rows):
    assert scores(rated(HEAD + rows)[0].boards[0]) == RATINGS


def test_a_winner_that_names_a_model_column_means_that_column(rated):
    votes = "left,right,winner\n" + "heron,tern,left\n" * 3 + "heron,tern,right\n"
    assert scores(rated(votes, "columns: {model_a: right, model_b: left}")[0].boards[0]) == RATINGS


@pytest.mark.parametrize(("other", "leader"), [("C,A,C\nC,A,A\n", "A"), ("C,A,left\nC,A,right\n", "B")])
def test_the_other_rows_show_whether_a_is_a_side_or_a_model(rated, other, leader):
    found = scores(rated(HEAD + "B,A,A\n" * 3 + "B,A,B\n" + other)[0].boards[0])
    assert max("AB", key=found.get) == leader


@pytest.mark.parametrize(
    ("votes", "site", "message"),
    [
        (HEAD + "heron,tern,kite\n", None, "row 2, column 'winner': 'kite' is neither a side nor"),
        (HEAD + "heron,tern,\n", None, "row 2, column 'winner': the winner is blank"),
        (HEAD + "heron,tern,a\n,tern,a\n", None, "row 3, column 'model_a': the model is blank"),
        (HEAD + "heron,heron,a\n", None, "'heron' is on both sides"),
        (HEAD + "B,A,A\n", None, "'A' names one side of this vote, and the model on the other"),
        (
            HEAD + "heron,tern,a\ntern,Heron,a\n",
            None,
            "row 2: model 'heron' differs from 'Heron' only in letter case",
        ),
        (HEAD, None, "no votes"),
        ("model_a,model_b,choice\nheron,tern,a\n", None, "no 'winner' column"),
        ("model_a,model_b,winner,case\nheron,tern,a,\n", None, "the case is blank"),
        ("model_a,model_b,winner,private\nheron,tern,a,true\n", None, "no column says which case"),
        ("model_a,model_b,winner,case,hidden\nheron,tern,a,x,true\n", None, "may mark private cases"),
        ("model_a,model_b,winner,case,private\nheron,tern,tie,x,1\n", None, "two or more private cases"),
        (THREE_TO_ONE, "columns: {case: prompt}", "no column 'prompt'"),
        (THREE_TO_ONE, "tracks: {looks: {better: lower}}", "a higher rating is always better"),
        (THREE_TO_ONE, "tracks: {looks: {}, fit: {}}", "add a `track` column"),
        (THREE_TO_ONE, "tracks: {looks: {cases: [x]}}", "no vote is on a case that track 'looks' lists"),
    ],
)
def test_a_bad_vote_is_named_with_its_place(rated, votes, site, message):
    with pytest.raises(InputError) as raised:
        rated(votes, site)
    assert message in str(raised.value)


def test_unused_columns_and_settings_are_noted(rated):
    votes = "model_a,model_b,winner,when\nheron,tern,tie,noon\n"
    _, notes = rated(votes, "tracks: {looks: {pass_score: 1}}")
    assert "never published: when" in notes[0]
    assert "do not use pass_score" in notes[1]


def test_ignored_models_and_cases_leave_with_their_votes(rated):
    votes = "model_a,model_b,winner,case\n" + "heron,tern,a,x\n" * 3 + "heron,tern,b,x\n"
    extra = "heron,kite,tie,x\nheron,tern,b,y\n"
    assert scores(rated(votes + extra, "ignore: {models: [kite], cases: [y]}")[0].boards[0]) == RATINGS


def test_votes_stand_beside_scores_on_a_track_of_their_own(rated):
    standings, notes = rated(THREE_TO_ONE, data="model,case,score\nheron,x,1\nkite,x,0\n")
    assert [(board.id, board.kind) for board in standings.boards] == [
        ("results", "cases"),
        ("votes", "votes"),
    ]
    assert not notes
    with pytest.raises(InputError, match="both votes and other results: votes"):
        rated(THREE_TO_ONE, data="track,model,case,score\nvotes,heron,x,1\n")


@pytest.mark.parametrize("name", ["votes.jsonl", "votes.xlsx", "votes.parquet"])
def test_votes_may_have_any_table_format(tmp_path, name):
    votes = pd.DataFrame(
        {"model_a": "heron", "model_b": "tern", "winner": list("aaab"), "case": [1, 1, 2, 2]}
    )
    if name.endswith("jsonl"):
        votes.to_json(tmp_path / name, orient="records", lines=True)
    else:
        (votes.to_excel if name.endswith("xlsx") else votes.to_parquet)(tmp_path / name, index=False)
    assert scores(standings_of(tmp_path)[0].boards[0]) == RATINGS


def test_a_folder_with_only_votes_builds(tmp_path):
    folder = write_snapshot(tmp_path / "in", None, files={"votes.csv": THREE_TO_ONE})
    assert not build(folder, tmp_path / "site", tmp_path / "cache").notes
    rows = json.loads((tmp_path / "site/data/leaderboard.json").read_text())["tracks"][0]["rows"]
    assert [(row["model"], row["score_text"]) for row in rows] == [("heron", "1095.4"), ("tern", "904.5")]


def test_init_recognises_votes_and_writes_its_guesses_down(tmp_path):
    rows = "".join(
        f"{at},heron,tern,{side},p{at % 2},fit\n" for at, side in enumerate(["left"] * 3 + ["right"])
    )
    (tmp_path / "arena.csv").write_text("id,left,right,choice,prompt,criterion\n" + rows)
    made = init(tmp_path / "new", tmp_path / "arena.csv")
    site = yaml.safe_load((tmp_path / "new/site.yaml").read_text())
    assert sorted(path.name for path in made.files) == ["site.yaml", "votes.csv"]
    guesses = {
        "model_a": "left",
        "model_b": "right",
        "winner": "choice",
        "case": "prompt",
        "track": "criterion",
    }
    assert site["columns"] == guesses
    standings, notes = standings_of(tmp_path / "new")
    assert (scores(standings.boards[0]), notes, made.problems) == (RATINGS, [], [])


def test_init_leaves_a_column_that_may_mark_private_cases_open(tmp_path):
    (tmp_path / "votes.csv").write_text("model_a,model_b,winner,case,held_out\nheron,tern,tie,x,true\n")
    assert "may mark private cases" in init(tmp_path, tmp_path / "votes.csv").problems[0].message


def test_init_keeps_the_order_of_criteria_but_opens_on_the_overall_one(tmp_path):
    rows = "".join(f"heron,tern,tie,{name}\n" for name in ("Texture", "01", "Geometry", "Overall"))
    (tmp_path / "arena.csv").write_text("m1,m2,result,criterion\n" + rows)
    init(tmp_path / "new", tmp_path / "arena.csv")
    boards = standings_of(tmp_path / "new")[0].boards
    assert [board.id for board in boards] == ["Overall", "Texture", "01", "Geometry"]
