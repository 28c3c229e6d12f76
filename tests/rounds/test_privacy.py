"""Readers can subtract a round from today's figures. That must never leave one private case."""

import pytest

from sceneboard.commands.diff.published import diff
from sceneboard.problems import InputError
from tests.rounds.reading import tree
from tests.snapshots import standings_of, write_snapshot

FIVE = ["held-a", "held-b", "held-c", "held-d", "held-e"]
OPEN = ["open-a", "open-b", "open-c"]


def score(model, case):
    return (sum(map(ord, case)) ** 2 * (7 + 4 * len(model)) % 97 + 1) / 100


def write(src, private, public=OPEN, site=None, track="main", models=("heron", "tern"), changes=()):
    rows = [
        {"track": track, "model": model, "case": case, "private": case in private}
        | {"score": dict(changes).get((model, case), score(model, case))}
        for model in models
        for case in (*public, *private)
    ]
    return write_snapshot(src, rows, site or {})


def board(src):
    return standings_of(src)[0].boards[0]


def test_a_freeze_alone_changes_nothing_that_is_published(src, freeze):
    for count in (2, 3, 4, 5):
        write(src, FIVE[:count])
        before = board(src)
        stored = freeze("v1").path
        assert (board(src).rows, board(src).notes) == (before.rows, before.notes)
        stored.unlink()


def test_one_more_private_case_stops_both_the_build_and_a_freeze(src, site, freeze, build):
    write(src, FIVE)
    freeze("v1")
    build()
    good = tree(site)
    write(src, [*FIVE, "held-f"])
    for step in (build, lambda: freeze("v2")):
        with pytest.raises(InputError, match=r"round 'v1'.*private case 'held-f'"):
            step()
    assert tree(site) == good and not (src / "rounds/v2.json").exists()


def test_two_more_private_cases_cost_only_the_intervals(src, freeze):
    write(src, FIVE)
    freeze("v1")
    write(src, [*FIVE, "held-f", "held-g"])
    assert [row.interval for row in board(src).rows] == [None, None]
    write(src, [*FIVE, "held-f", "held-g", "held-h", "held-i", "held-j"])
    assert all(row.interval for row in board(src).rows)


def test_one_private_case_fewer_stops_the_build(src, freeze):
    write(src, FIVE)
    freeze("v1")
    write(src, FIVE[1:])
    with pytest.raises(InputError, match="a private case that has since been removed"):
        board(src)


def test_a_private_case_may_be_made_public_or_swapped_and_public_ones_added(src, freeze):
    write(src, FIVE)
    freeze("v1")
    for private, public in (
        (FIVE[1:], [*OPEN, FIVE[0]]),
        ([*FIVE[1:], "held-f"], OPEN),
        (FIVE, [*OPEN, "new"]),
    ):
        write(src, private, public)
        assert len(board(src).rows) == 2


def test_publishing_all_but_one_of_a_rounds_private_cases_gives_the_last_away(src, freeze):
    write(src, FIVE)
    freeze("v1")
    write(src, [FIVE[0], "held-x", "held-y", "held-z"], [*OPEN, *FIVE[1:]])
    with pytest.raises(InputError, match="private case 'held-a'"):
        board(src)


def test_a_case_that_turns_private_is_given_away_by_the_rounds_mean(src, freeze):
    write(src, [])
    freeze("v1")
    write(src, [*FIVE, "open-a"], OPEN[1:])
    with pytest.raises(InputError, match="private case 'open-a'"):
        board(src)


def test_cases_that_turn_private_together_are_named_nowhere(src, site, freeze, build):
    write(src, [], [*OPEN, *FIVE])
    freeze("v1")
    write(src, FIVE)
    build()
    assert not [path for path, data in tree(site).items() if b"held-" in data]
    assert "held-" not in diff("v1", src).as_text()


def test_a_new_weight_for_one_private_case_gives_it_away(src, freeze):
    write(src, FIVE)
    freeze("v1")
    write(src, FIVE, site={"cases": {"held-c": {"weight": 2}}})
    with pytest.raises(InputError, match="private case 'held-c'"):
        board(src)


def test_two_rounds_together_are_checked_against_today(src, freeze):
    others = [f"other-{at}" for at in "abcde"]
    for round_id, private in (("v1", FIVE), ("v2", others)):
        write(src, private)
        freeze(round_id)
    write(src, [*FIVE, *others, "last"])
    with pytest.raises(InputError, match="private case 'last'"):
        board(src)


def test_a_group_that_gains_one_private_case_is_withheld(src, freeze):
    def grouped(private):
        groups = {case: {"groups": {"room": "b" if case.startswith("b") else "a"}} for case in OPEN + private}
        write(src, private, site={"cases": groups})

    first = [*FIVE, "b1", "b2", "b3"]
    grouped(first)
    assert len(board(src).columns) == 2
    freeze("v1")
    grouped([*first, "b4", "held-w", "held-x", "held-y", "held-z"])
    assert board(src).columns == []


def test_a_renamed_track_is_still_the_same_track(src, freeze):
    write(src, FIVE)
    freeze("v1")
    write(src, [*FIVE, "held-f"], track="main-2")
    with pytest.raises(InputError, match="private case 'held-f'"):
        board(src)


def test_a_round_of_other_models_says_nothing_of_todays(src, freeze):
    write(src, FIVE)
    freeze("v1")
    write(src, [*FIVE, "held-f"], models=("kite", "crake"))
    assert all(row.interval for row in board(src).rows)


def test_a_model_corrected_on_private_cases_alone_loses_its_interval(src, freeze):
    write(src, FIVE)
    freeze("v1")
    write(src, FIVE, changes={("tern", "held-b"): 0.003})
    assert {row.model.id: bool(row.interval) for row in board(src).rows} == {"heron": True, "tern": False}
