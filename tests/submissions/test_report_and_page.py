import json
import random
import re

import pytest
from markdown_it import MarkdownIt

from sceneboard import Problem, build
from sceneboard.cli import main
from sceneboard.commands.check.report import SubmissionReport
from tests.snapshots import write_snapshot
from tests.submissions.entries import GOOD, TABLE, checked, submit

TRICKY = "<img src=x> ![a](b) [c](https://d.example) `|` @all #1 {{ 7*7 }}"
MARKDOWN = MarkdownIt("commonmark").enable("table")


def outside_code(markdown):
    return re.sub(r"<code.*?</code>", "", MARKDOWN.render(markdown), flags=re.DOTALL)


def test_the_command_prints_markdown_and_exits_with_2_for_a_refusal(tmp_path, capsys):
    src = write_snapshot(tmp_path / "src", TABLE)
    for results, code, verdict in ((GOOD, 0, "accepted"), ("case,score\na,1\n", 2, "refused")):
        with pytest.raises(SystemExit) as stop:
            main(["check", str(submit(tmp_path, results)), "--src", str(src), "--cache", str(tmp_path / "c")])
        printed = capsys.readouterr().out
        assert stop.value.code == code and printed.startswith(f"## Submission `osprey`: {verdict}")
        assert str(tmp_path) not in printed


def test_a_teams_text_stays_text_in_the_report_and_on_the_page(tmp_path):
    src = write_snapshot(tmp_path / "src", TABLE)
    model = json.dumps({"name": TRICKY[:56], "description": TRICKY})
    report = checked(submit(src / "submissions", model=model), src).as_markdown()
    assert "accepted" in report and not re.search("img|@all|d.example", outside_code(report))
    build(src, tmp_path / "site", tmp_path / "cache", strict=True)
    pages = b"".join(
        path.read_bytes() for path in (tmp_path / "site").rglob("*") if path.suffix in (".html", ".json")
    )
    assert b"&lt;img src=x&gt; ![a](b) [c](https://d.example) `|` @all #1 {{ 7*7 }}" in pages
    assert not re.search(rb'href=\\?"https://d.example', pages)
    assert ",self-reported" in (tmp_path / "site/data/leaderboard.csv").read_text()
    home = (tmp_path / "site/index.html").read_text()
    assert ">self-reported</span>" in home and "The track has 3 cases: <code>a</code>" in home


def test_no_text_breaks_out_of_a_refusal():
    chance = random.Random(0)
    for _ in range(200):
        text = "".join(
            chance.choices(["`", "```", "\n", "\r", "\u2028", " ", "|", "\\", "<x>", "~~~", "X"], k=12)
        )
        report = SubmissionReport(text, [Problem(text, text, text, text)])
        assert outside_code(report.as_markdown()) == "<h2>Submission : refused</h2>\n<pre></pre>\n"


@pytest.mark.parametrize(
    ("site", "has_section"),
    [
        ({}, False),
        ({"submissions": {"open": False}}, False),
        ({"submissions": {"open": True}, "sections": ["leaderboard"]}, True),
        ({"sections": ["submit", "leaderboard"]}, True),
    ],
)
def test_the_section_is_there_only_when_asked_for(tmp_path, site, has_section):
    build(write_snapshot(tmp_path / "src", TABLE, site), tmp_path / "site", tmp_path / "cache", strict=True)
    assert ('id="submit"' in (tmp_path / "site/index.html").read_text()) == has_section


def test_an_anonymous_build_gains_no_section(tmp_path):
    build(write_snapshot(tmp_path / "src", TABLE), tmp_path / "site", tmp_path / "cache", anonymous=True)
    assert 'id="submit"' not in (tmp_path / "site/index.html").read_text()
