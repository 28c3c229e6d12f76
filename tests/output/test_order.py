"""The order in which a build's files arrive, and the way they do."""

import os

from tests.output.sites import site_files, write


def test_files_are_renamed_into_place_each_before_what_refers_to_it(tmp_path, monkeypatch):
    out, arrivals, replace = tmp_path / "site", [], os.replace
    files = site_files("one") | {"cases.html": b"<head></head>", "terms.html": b"<head></head>"}
    monkeypatch.setattr(os, "replace", lambda draft, path: arrivals.append(path) or replace(draft, path))
    write(files, out)
    order = [path for arrival in arrivals if (path := arrival.relative_to(out).as_posix()) in files]
    assert all(path.startswith("assets/") for path in order[:4])
    assert order[4:] == ["data/edition.txt", "cases.html", "gallery/index.html", "terms.html", "index.html"]
