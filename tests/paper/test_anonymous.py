import gzip
import json

import pytest
import yaml
from PIL import Image

from sceneboard.cli import main
from sceneboard.model.settings import SiteConfig
from sceneboard.pipeline import build
from sceneboard.problems import InputError
from tests.artifacts.media_files import encoded, flat_png, mp4
from tests.paper.files import marked_svg, triangle
from tests.snapshots import write_snapshot

TABLE = "model,case,score\na,x,0.75\nb,x,0.5\n"
# Every value that must go has the word `secret` in it, which the build has not been told to look for.
SITE = yaml.safe_load("""
title: Diorama
authors:
  - {name: Ana Secretova, url: "https://secret.example/ana", affiliations: [Secret University], note: secret}
venue: Secret 2027
url: https://huggingface.co/spaces/secret-lab/diorama
links: {code: "https://github.com/secret-lab/diorama"}
bibtex: "@misc{secret, author={Secretova, Ana}}"
logo: logo.png
models:
  a: {url: "https://a.example/secret", links: {paper: "https://b.example/secret"}, method: m}
methods: {m: {links: {code: "https://c.example/secret"}}}
cases: {x: {links: {demo: "https://g.example/secret"}}}
credits: {"scenes/x/b.glb": {author: Ana Secretova, licence: CC0, url: "https://d.example/secret"}}
originals: {download: true, viewer: "https://e.example/secret?{url}"}
space: {models: [secret/m], datasets: [secret/d], tags: ["Secret University"]}
submissions: {repository: "https://f.example/secret"}
sections: [leaderboard, method, acknowledgements, thanks, submit, citation]
review: {leave_out: thanks, links: {code: "https://anonymous.4open.science/r/diorama"}}
""")


def marked_files():
    exif = Image.Exif()
    exif[315] = "secret"
    return {
        "logo.png": flat_png("red"),
        "scenes/x/a.glb": triangle(copyright="secret studio", generator="secret", extras={"by": "secret"}),
        "scenes/x/b.glb": triangle(extras={"author": "secret", "license": "CC0"}),
        "outputs/x/a/view.jpg": encoded(Image.new("RGB", (8, 8)), "JPEG", exif=exif, comment=b"secret"),
        "outputs/x/a/clip.mp4": mp4(secret=b"secret"),
        "content/method.md": "![](ana-secretova.svg) ![](own.glb) ![](../scenes/x/a.glb)",
        "content/ana-secretova.svg": marked_svg(b"secret"),
        "content/own.glb": triangle(copyright="secret too"),
        "content/acknowledgements.md": "Thanks to Secret University.",
        "content/thanks.md": "A secret grant.",
    }


def holders(site, word=b"secret"):
    """The site's files that have the word, found without the product's own search."""
    files = {
        path: path.read_bytes() for path in site.rglob("*") if path.is_file() and path.parent.name != "app"
    }
    plain = {path: gzip.decompress(data) if path.suffix == ".gz" else data for path, data in files.items()}
    return sorted(path.name for path, data in plain.items() if word in data.lower() + path.name.encode())


@pytest.fixture
def anonymous(tmp_path):
    def run(files=None, table=TABLE, **settings):
        site = {"title": "Diorama", "authors": SITE["authors"], "links": SITE["links"]} | settings
        source = write_snapshot(tmp_path / "snapshot", table, site, files)
        return build(source, tmp_path / "site", tmp_path / "cache", anonymous=True)

    return run


def test_a_rebuild_over_the_named_site_leaves_nothing_of_it(tmp_path):
    source, site = write_snapshot(tmp_path / "snapshot", TABLE, SITE, marked_files()), tmp_path / "site"
    build(source, site, tmp_path / "cache")
    named = holders(site)
    assert {"index.html", "models.html", "README.md"} <= set(named)
    assert any(name.endswith(".glb.gz") for name in named)
    before = set(site.glob("assets/media/*/*"))

    result = build(source, site, tmp_path / "cache", anonymous=True)
    assert holders(site) == [] and result.unused == []
    assert len(before - set(site.glob("assets/media/*/*"))) == 1, "the logo"
    page = (site / "index.html").read_text()
    assert "Anonymous authors" in page and "anonymous.4open.science" in page and "75.0" in page
    for manifest in site.glob("assets/scenes/*.json"):
        sizes = json.loads(manifest.read_text())["bytes"]
        assert sizes == {name: (manifest.parent / name).stat().st_size for name in sizes}


def test_the_test_above_sets_every_setting_that_holds_a_link():
    def links(model):
        schema = model.model_json_schema()
        owners = {"SiteConfig": schema, **schema["$defs"]}
        words = ("url", "links", "viewer", "repository", "address", "homepage")
        return {
            f"{name}.{key}"
            for name, own in owners.items()
            for key in own.get("properties", ())
            if key in words
        }

    assert links(SiteConfig) == {
        *("SiteConfig.url", "SiteConfig.links", "Author.url", "ModelConfig.url", "ModelConfig.links"),
        *("MethodConfig.links", "Credit.url", "Originals.viewer", "SubmissionsConfig.repository"),
        *("ReviewConfig.links", "CaseConfig.links"),
    }


def test_a_name_in_prose_stops_the_build_at_its_line(anonymous, tmp_path):
    with pytest.raises(InputError, match=r"method\.md, line 3: 'Ana Secretova' would be given away"):
        anonymous({"content/method.md": "# Method\n\nAs **A. Secretova** showed."})
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("files", "settings", "place"),
    [
        ({}, {"credit": "By Secret University"}, "index.html"),
        ({}, {"space": {"short_description": "By Ana Secretova"}}, "README.md"),
        ({}, {"cases": {"x": {"prompt": "See github.com/secret-lab"}}}, "assets/"),
        ({"scenes/x/a.glb": triangle(name="ana_secretova_final")}, {}, r"\.glb\.gz"),
        ({"outputs/x/a/code.py": "open('/home/ana/x')"}, {}, "assets/media"),
        ({"outputs/x/a/ana-secretova.png": flat_png("red")}, {}, "assets/"),
        ({"content/m.md": "![](a.svg)", "content/a.svg": marked_svg(text="Ana Secretova")}, {}, r"\.svg"),
        ({"templates/parts/head.html": "<!-- Ana&#32;Secretova -->"}, {}, "index.html"),
        (
            {"l.png": flat_png("red"), "copy.png": flat_png("red")},
            {"logo": "l.png", "teaser": "copy.png"},
            "logo",
        ),
        ({"content/m.md": "Write to as9@mail.example."}, {}, "email address"),
        ({"content/m.md": "{as9, bo}@mail.example"}, {}, "email address"),
        ({"content/m.md": "as9 [at] mail [dot] example"}, {}, "email address"),
        ({}, {"models": {"a": {"name": "secret-lab/builder-7b"}}}, "secret-lab/builder"),
        ({}, {"review": {"leave_out": "thnaks"}}, "no section 'thnaks'"),
    ],
)
def test_whatever_else_would_tell_stops_the_build(anonymous, tmp_path, files, settings, place):
    with pytest.raises(InputError, match=place):
        anonymous(files, **settings)
    assert not (tmp_path / "site").exists()


def test_a_name_in_a_published_path_stops_the_build(anonymous, monkeypatch):
    monkeypatch.setattr("sceneboard.pipeline.standings_files", lambda *_: {"data/ana-secretova.json": b"{}"})
    with pytest.raises(InputError, match=r"data/ana-secretova\.json"):
        anonymous()


def test_an_allowed_phrase_stays_and_allows_nothing_else(anonymous):
    review = {"allow": "Secret University Press"}
    assert anonymous(credit="Secret University Press", review=review).notes == []
    with pytest.raises(InputError, match="Secret University"):
        anonymous(credit="Secret University Press, and Secret University", review=review)


def test_a_surname_and_an_unknown_link_are_noted(anonymous):
    notes = anonymous({"content/m.md": "[Secretova et al.](https://papers.example/1)"}).notes
    assert "place: Secretova" in notes[0] and "https://papers.example/1." in notes[1]


def test_the_submit_sections_example_is_no_link(anonymous, tmp_path):
    entry = {"submissions/c/model.yaml": "name: Osprey\n", "submissions/c/results.csv": "case,score\nx,0.6\n"}
    assert anonymous(entry).notes == []
    assert "paper: https://" in (tmp_path / "site/index.html").read_text()


def test_a_surname_or_a_short_affiliation_in_the_settings_is_noted(anonymous):
    authors = [{"name": "Ana Secretova", "affiliations": ["Optics, University of Northfield"]}]
    settings = {"authors": authors, "tagline": "By the SECRETOVA group", "credit": "The Northfield bunny"}
    (note,) = anonymous(**settings).notes
    assert "site.yaml" in note and "Secretova, Northfield" in note
    assert anonymous(**settings, review={"allow": ["Secretova", "Northfield bunny"]}).notes == []


@pytest.mark.parametrize("account", ["diorama", "Diorama-Bench"])
def test_an_account_named_after_the_benchmark_leaves_its_name_free(anonymous, account):
    links = {"code": f"https://github.com/{account}/code"}
    assert anonymous(links=links, tagline="Diorama Bench judges scenes.").notes == []


@pytest.mark.parametrize("name", ["README.md", "cases.html", "paper.pdf", ".git/config", "assets/old.png"])
def test_a_folder_that_would_keep_anything_else_is_refused(anonymous, tmp_path, name):
    anonymous()
    (tmp_path / "site" / name).parent.mkdir(exist_ok=True)
    (tmp_path / "site" / name).write_text("by the authors")
    with pytest.raises(InputError, match=f"would stay beside the anonymous site.*{name.split('/')[0]}"):
        anonymous({"content/m.md": "Text"}, table="model,score\na,0.5\n")


def test_the_command_takes_the_flag(tmp_path):
    source = write_snapshot(tmp_path / "snapshot", TABLE, {"authors": ["Ana Secretova"]})
    with pytest.raises(SystemExit, match="0"):
        main(
            ["build", "--anonymous", f"--src={source}", f"--out={tmp_path}/site", f"--cache={tmp_path}/cache"]
        )
    assert (tmp_path / "site/index.html").exists() and holders(tmp_path / "site") == []
