import dataclasses
import json
import random

import numpy as np
import pytest

from sceneboard.commands.freeze.storing import freeze as freeze_in
from sceneboard.problems import InputError
from sceneboard.rounds.store import read_round
from sceneboard.rounds.thawing import thaw
from tests.rounds.kinds import every_kind
from tests.snapshots import standings_of, write_snapshot

ROWS = "model,case,score\nheron,a,0.9\nheron,b,0.8\ntern,a,0.5\ntern,b,0.4\n"
NOT_STORED = {"results", "usual_size", "config", "rounds"}


def plain(value):
    if dataclasses.is_dataclass(value):
        names = (field.name for field in dataclasses.fields(value) if field.name not in NOT_STORED)
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return [(key, plain(item)) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value.tolist() if isinstance(value, np.ndarray) else value


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    src = every_kind(tmp_path_factory.mktemp("kinds"))
    freeze_in("v1", src, src / ".cache")
    return src


def test_a_round_gives_back_every_field_of_every_kind_of_board(kinds):
    """A field that is added to a board fails here until rounds store it, or it is listed as not stored."""
    live, _ = standings_of(kinds)
    assert {board.kind for board in live.boards} == {"cases", "reported", "votes", "overall"}
    assert plain(thaw(read_round(kinds, "v1"))) == plain(live)


def test_a_round_has_its_date_rules_and_the_prices_then_in_force(kinds):
    stored = json.loads((kinds / "rounds/v1.json").read_text())
    track = stored["tracks"][0]
    assert (stored["version"], stored["date"]) == (1, "2026-03-01")
    assert track["rules"]["weights"] == {"look": 0.75, "fit": 0.25}
    assert track["prices"] == {"heron": {"input": 2, "output": 10, "date": "2026-01-01"}}


def test_a_round_names_no_author_and_no_private_case(kinds):
    text = (kinds / "rounds/v1.json").read_text().lower()
    assert "open-0" in text
    assert "held" not in text and "quillfeather" not in text and "every kind" not in text


def test_a_round_has_no_private_score_even_where_it_is_the_median(src, freeze):
    rows = [{"model": "m", "case": "open", "score": 0.5, "cost": 1}]
    secrets = (0.11731, 0.23977, 0.61433, 0.70919, 0.83117, 0.94363)
    rows += [
        {"model": "m", "case": f"p{at}", "score": own, "private": True} for at, own in enumerate(secrets)
    ]
    write_snapshot(src, rows)
    text = freeze("v1").path.read_text()
    assert not [own for own in secrets if str(own) in text]


def test_an_id_is_never_written_twice(src, freeze):
    write_snapshot(src, ROWS)
    stored = freeze("v1").path.read_bytes()
    write_snapshot(src, ROWS.replace("0.9", "0.1"))
    for spelling in ("v1", "V1"):
        with pytest.raises(InputError, match="already stored"):
            freeze(spelling)
    assert [path.read_bytes() for path in (src / "rounds").iterdir()] == [stored]


@pytest.mark.parametrize("bad", ["", "..", "../v1", "a/b", "May 2026", ".v1", "v1.", "v1\n", "x" * 65])
def test_an_id_must_fit_in_an_address(src, freeze, bad):
    write_snapshot(src, ROWS)
    with pytest.raises(InputError, match="cannot be a round's id"):
        freeze(bad)


def test_faulty_or_empty_standings_are_not_frozen(src, freeze):
    write_snapshot(src, ROWS + "tern,a,0.5\n")
    with pytest.raises(InputError, match="duplicates"):
        freeze("v1")
    write_snapshot(src, "model,case,score\nheron,a,1\ntern,b,1\n")
    with pytest.raises(InputError, match="nothing to freeze"):
        freeze("v1")
    assert not (src / "rounds").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "not valid JSON"),
        (lambda text: '{"tracks": []}', "not a round"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "upgrade Sceneboard"),
        (lambda text: text.replace('"id": "v1"', '"id": "v0"'), "name it v0.json"),
        (lambda text: text.replace('"id": "v1"', '"id": "../v1"'), "cannot be a round's id"),
        (lambda text: text.replace('"model":"tern"', '"model":"kite"'), "there is no model 'kite'"),
        (lambda text: text.replace('"rank":1', '"rank":"first"'), r"tracks\.0\.rows\.0\.rank"),
        (lambda text: text.replace('"rank":1', f'"rank":{2**64}'), r"tracks\.0\.rows\.0\.rank"),
    ],
)
def test_a_damaged_round_stops_the_build_with_its_name(src, freeze, build, damage, message):
    write_snapshot(src, ROWS)
    path = freeze("v1").path
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=message) as caught:
        build()
    assert "rounds" in str(caught.value)


def test_a_round_that_git_gave_other_line_ends_still_opens(src, freeze):
    write_snapshot(src, ROWS)
    frozen = freeze("v1")
    frozen.path.write_bytes(b"\xef\xbb\xbf" + frozen.path.read_bytes().replace(b"\n", b"\r\n"))
    assert read_round(src, "v1") == frozen.round


@pytest.mark.slow
def test_no_damage_to_a_round_gives_a_traceback(src, freeze, build):
    every_kind(src)
    path, rng = freeze("v1").path, random.Random(0)
    sound = path.read_text()
    for _ in range(150):
        holder = document = json.loads(sound)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            key = "tracks" if holder is document and rng.random() < 0.9 else key
            if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.85):
                break
            holder = holder[key]
        if rng.random() < 0.5:
            del holder[key]
        else:
            holder[key] = rng.choice([None, 0, -1, 1e300, "", "x", [], {}])
        path.write_text(json.dumps(document))
        try:
            build()
        except InputError as error:
            assert "rounds" in str(error)
