"""What the build writes for the two pages."""

import json
import re

from sceneboard.pipeline import build
from tests.explorer.showcase import picture, showcase
from tests.snapshots import crowded_snapshot, write_snapshot


def built(snapshot):
    site = snapshot.with_name(f"{snapshot.name}-site")
    build(snapshot, site, snapshot.with_name("cache"))
    return site


def first_index(site):
    settings = re.search(r'id="settings"[^>]*>(.*?)</script>', (site / "cases.html").read_text())
    return json.loads((site / json.loads(settings[1])["tracks"][0]["index"]).read_text())


def test_a_bare_table_gets_an_explorer_and_no_gallery(tmp_path):
    site = built(write_snapshot(tmp_path / "bare", "model,case,score\na,x,1\nb,x,0\n"))
    assert (site / "cases.html").exists()
    assert not (site / "gallery").exists()


def test_media_of_an_unranked_model_alone_makes_no_gallery(tmp_path):
    rows = "model,case,score\na,x,1\na,y,1\nb,x,0\n"
    site = built(write_snapshot(tmp_path / "unranked", rows, files={"gallery/img/x/b/1.png": picture("red")}))
    assert not (site / "gallery").exists()


def test_private_cases_are_in_no_file(tmp_path):
    files = [
        path for path in built(showcase(tmp_path / "show")).rglob("*") if path.suffix in (".html", ".json")
    ]
    text = "".join(path.read_text() for path in files)
    assert "Build a harbour." in text
    assert not re.search("secret-|hidden words", text)


def test_the_page_does_not_grow_with_the_cases(tmp_path):
    few, many = (built(crowded_snapshot(tmp_path / str(cases), 5, cases)) for cases in (3, 600))
    assert (few / "cases.html").stat().st_size == (many / "cases.html").stat().st_size


def test_every_run_is_filed_under_its_own_case_and_model(tmp_path):
    scores = {
        (f"m{model}", f"c{case:03}"): [
            model * 10_000 + case * 10 + run for run in range(1 + (model + case) % 3)
        ]
        for model in range(7)
        for case in range(320)
    }
    rows = [
        {"model": model, "case": case, "run": run, "score": score}
        for (model, case), runs in scores.items()
        for run, score in enumerate(runs)
    ]
    site = built(write_snapshot(tmp_path / "uneven", rows))
    index = first_index(site)
    assert len(index["blocks"]) > 1
    entries = [entry for block in index["blocks"] for entry in json.loads((site / block).read_text())]
    filed = {
        (model["id"], case): [
            float(text) for text in runs["scores"][runs["starts"][at] : runs["starts"][at + 1]]
        ]
        for case, runs in zip(index["cases"]["ids"], (entry["runs"] for entry in entries), strict=True)
        for at, model in enumerate(index["models"])
    }
    assert filed == scores
