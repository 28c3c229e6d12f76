"""Good sites, and ways to break their built files."""

from io import BytesIO

from PIL import Image

from sceneboard.pipeline import build
from tests.snapshots import write_snapshot
from tests.viewer.shapes import ball

PLAIN_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta name="viewport" content="width=device-width">
<title>Plain</title>
<style>:root { color-scheme: light dark; background: light-dark(#fff, #111) }</style>
</head>
<body><main>
<h1 id="results">Results</h1>
<p><a href="index.html#results">Go to the results</a></p></main></body>
</html>"""


def plain_site(folder):
    """One page with no scripts, which is quick to check."""
    folder.mkdir()
    (folder / "index.html").write_text(PLAIN_PAGE)
    return folder


def scenic_site(folder):
    """A real build with two tracks, posters, and a featured case that has three states."""
    poster = BytesIO()
    Image.new("RGB", (64, 48), "teal").save(poster, "PNG")
    rows = [
        {"track": track, "model": model, "case": case, "score": score, "cost": score}
        for track in ("edit", "make")
        for model, score in (("heron", 0.8), ("wren", 0.4))
        for case in ("hut", "pier")
    ]
    scenes = {
        "heron": ball(texture_size=16),
        "input": ball(colour=(1, 0, 0)),
        "ground-truth": ball(colour=(0, 0, 1)),
    }
    files = {f"scenes/edit/hut/{name}.glb": scene for name, scene in scenes.items()}
    files |= {f"gallery/img/edit/hut/{name}/view-1.png": poster.getvalue() for name in scenes}
    config = {"title": "Sample", "sample": True, "cases": {"hut": {"featured": True}}}
    build(write_snapshot(folder / "snapshot", rows, config, files), folder / "site", folder / "cache")
    return folder / "site"


def edit_pages(site, old, new):
    for page in site.rglob("*.html"):
        text = page.read_text()
        assert old in text
        page.write_text(text.replace(old, new, 1))


def add_markup(site, markup):
    edit_pages(site, "</main>", f"{markup}</main>")


def messages(outcome):
    return "\n".join(f"{where}: {message}" for where, message in outcome.faults)
