"""Reads what a built site shows."""

import html
import json
import re


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def tables(page):
    """The text of each board's table, headings and figures alike."""
    return [
        text_of(table) for table in re.findall(r'<table class="ranking".*?</table>', page.read_text(), re.S)
    ]


def prose(page):
    return [text_of(block) for block in re.findall(r'<div class="prose">(.*?)</div>', page.read_text(), re.S)]


def tracks(path):
    """Those of a leaderboard.json, by id."""
    return {track["id"]: track for track in json.loads(path.read_text())["tracks"]}


def scores(track):
    return {row["model"]: row["score_text"] for row in track["rows"]}


def tree(folder):
    """The bytes of each file but our own locks."""
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
