import pytest

from tests.standings.boards import parts


def test_groups_come_from_columns_or_from_site_yaml(board):
    result = board(
        "model,case,score,domain\na,x,1,in\na,y,0.5,in\na,z,0,out\n",
        "tracks: {t: {groups: domain}}\ncases: {x: {groups: {level: hard}}, z: {groups: {level: hard}}}",
    )
    assert {name: part.value for name, part in result.rows[0].parts.items()} == {
        "group:domain:in": 0.75,
        "group:domain:out": 0,
        "group:level:hard": 0.5,
    }


def test_repeated_runs_give_pass_at_k_only_to_models_with_k_runs_of_every_case(board):
    runs = {
        "a": {"x": "110", "y": "111", "z": "000", "w": "001"},
        "b": {"x": "111", "y": "111", "z": "111", "w": "11"},
    }
    rows = [
        {"model": model, "case": case, "run": run, "score": int(passed)}
        for model, cases in runs.items()
        for case, outcomes in cases.items()
        for run, passed in enumerate(outcomes)
    ]
    assert parts(board(rows)) == {"a": {"mean@3": 0.5, "pass@3": 0.75, "pass^3": 0.25}, "b": {}}


def runs(*cases):
    """One model's rows. Each case is a list of scores, and None is a blocked run."""
    return [
        {"model": "a", "case": case, "run": run, "score": score, "status": "blocked" if score is None else ""}
        for case, outcomes in enumerate(cases)
        for run, score in enumerate(outcomes)
    ]


def test_k_runs_are_drawn_from_the_scored_runs_of_a_case_that_has_more(board):
    found = parts(board(runs([1, 0, 0, 0], [1, 1, None])))
    assert found == {"a": {"mean@2": 0.625, "pass@2": 0.75, "pass^2": 0.5}}


@pytest.mark.parametrize(
    ("settings", "passes"),
    [
        ("name: T", {}),
        ("pass_score: 0.5", {"pass@2": 1, "pass^2": 0}),
        ("pass_score: 0.5, better: lower", {"pass@2": 1, "pass^2": 1}),
    ],
)
def test_graded_runs_pass_only_by_a_stated_mark(board, settings, passes):
    assert parts(board(runs([0.5, 0.25]), f"tracks: {{t: {{{settings}}}}}")) == {
        "a": {"mean@2": 0.375} | passes
    }


def test_a_groups_cases_keep_their_weights(board):
    rows = "model,case,score,weight,domain\na,x,1,3,in\na,y,0,1,in\na,z,0,1,out\n"
    assert parts(board(rows, "tracks: {t: {groups: domain}}"))["a"]["group:domain:in"] == 0.75


def test_a_sub_score_needs_every_case_and_every_scored_run(board):
    rows = "model,case,run,score,look\n"
    rows += "a,x,1,1,1\na,y,1,1,0\nb,x,1,1,1\nb,y,1,1,\nc,x,1,1,1\nc,y,1,1,1\nc,y,2,1,\n"
    found = parts(board(rows, "tracks: {t: {components: {look: Look}}}"))
    assert found == {"a": {"component:look": 0.5}, "b": {}, "c": {}}


def test_an_invalid_trials_weighted_components_score_zero(board):
    result = board("model,case,look,status\na,x,1,\na,y,0.9,invalid\n", "tracks: {t: {weights: {look: 1}}}")
    assert parts(result) == {"a": {"component:look": 0.5}}


def first_row_texts(board):
    row = board.rows[0]
    return [row.score.text, *(part.text for part in row.parts.values())]


def test_reported_totals_are_not_padded_with_digits_that_nobody_gave(board):
    rows = "model,score,single,count,share,fine\na,43,49.4,552,0.5,2.12345\nb,32,37.0,236,0.25,2"
    site = "tracks: {all: {components: {single: S, count: C, share: H, fine: F}}}"
    assert first_row_texts(board(rows, site)) == ["43.0", "49.4", "552", "0.500", "2.123"]


def test_a_component_of_its_scores_size_takes_the_stated_decimals(board):
    rows = "model,case,score,near,small\na,x,43.33,49.44,0.0312"
    site = "metrics: {score: {decimals: 1}}\ntracks: {all: {components: {near: N, small: S}}}"
    assert first_row_texts(board(rows, site))[-2:] == ["49.4", "0.031"]
