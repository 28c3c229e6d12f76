import json

import pytest
from msgspec.structs import asdict

from sceneboard.commands.publish.claims import CLAIMS_NAME
from sceneboard.commands.publish.steps import publish
from sceneboard.output.card import git_attributes
from sceneboard.output.record import RECORD_NAME, FileFacts
from sceneboard.problems import CheckFailed, InputError, SceneboardError
from tests.output.sites import broken_pages, site_files, tree, write
from tests.publish.hub import CLIENT_WARNING, NEW_SPACE, SPACE, TOKEN

pytestmark = pytest.mark.filterwarnings(CLIENT_WARNING)

READS = {"info", "tree", "resolve"}
OWN_CARD = b"---\ntitle: Mine\nsdk: static\n---\nMy words.\n"


def published(site, edition, **shape):
    write(site_files(edition, **shape), site, title=edition)
    return publish(site, SPACE)


def commits(hub):
    """Each commit that was asked for, as its header and the paths it adds and deletes."""
    for request in hub.requests:
        if request.step == "commit":
            header, *lines = map(json.loads, request.body.splitlines())
            deleted = {line["value"]["path"] for line in lines if line["key"] == "deletedFile"}
            yield (
                header["value"],
                {line["value"]["path"] for line in lines} - deleted - {CLAIMS_NAME},
                deleted,
            )


def test_a_first_publish_creates_a_private_space_and_says_how_to_open_it(hub, site):
    result = published(site, "one")
    expected = tree(site) | {"style.css": NEW_SPACE["style.css"], CLAIMS_NAME: hub.files[CLAIMS_NAME]}
    del expected[RECORD_NAME], expected[".nojekyll"]
    expected[".gitattributes"] = git_attributes(expected).encode()
    assert hub.files == expected
    assert hub.private and result.created
    assert len(result.notes) == 1 and f"{SPACE}/settings" in result.notes[0]


def test_public_applies_only_to_a_new_space(hub, site):
    write(site_files("one"), site)
    assert publish(site, SPACE, public=True).notes == [] and not hub.private
    hub.private = True
    assert "is private" in publish(site, SPACE, public=True).notes[0]
    assert hub.private


def test_assets_come_first_then_one_guarded_switch_then_the_pruning(hub, site):
    published(site, "one", scenes=130)
    hub.requests.clear()
    published(site, "two", scenes=130, gallery=False)

    *additions, switch, first_prune, last_prune = made = list(commits(hub))
    assert [header["parentCommit"] for header, _, _ in made] == list(hub.history)[-6:-1]
    assert [len(added) for _, added, _ in additions] == [100, 31]
    assert all(path.startswith("assets/") for _, added, _ in additions for path in added)
    assert switch[1:] == ({"index.html", "data/edition.txt", "README.md"}, {"gallery/index.html"})
    assert first_prune[2] | last_prune[2] == (
        site_files("one", scenes=130).keys() - site_files("two", scenes=130).keys()
    )
    assert not any(broken_pages(files) for files in hub.history.values())


@pytest.mark.parametrize("storage", [{}, {"git_algorithm": "sha256"}, {"xet_only": True}])
def test_unchanged_input_uploads_nothing(hub, site, storage):
    vars(hub).update(storage)
    published(site, "one")
    hub.requests.clear()
    assert published(site, "one").as_text().endswith("is up to date.")
    assert set(hub.steps()) <= READS


def test_a_file_deleted_or_edited_in_the_space_is_put_back(hub, site):
    published(site, "one")
    whole = hub.files
    scene = next(path for path in whole if path.endswith(".glb"))
    hub.push({scene: None, "index.html": b"x" * len(whole["index.html"])})
    assert publish(site, SPACE).uploaded.keys() == {scene, "index.html"}
    assert hub.files == whole


def test_only_recorded_files_leave_the_top_of_a_checkout(hub, site):
    private = ["README.md", ".gitattributes", ".env", "build.py", "snapshot/data.csv", "build/cache/blob"]
    for path in [*private, ".git/config", "draft.html", "data/raw.csv", "assets/mine.png"]:
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_text("SECRET")
    published(site, "one")
    assert hub.files.keys() == site_files("one").keys() | NEW_SPACE.keys() | {CLAIMS_NAME}
    assert not any(b"SECRET" in data or TOKEN.encode() in data for data in hub.files.values())
    assert hub.files["README.md"].startswith(b"---\ntitle: one\n")
    assert b"*.glb filter=lfs" in hub.files[".gitattributes"]


@pytest.mark.parametrize("card", [OWN_CARD, b"\xef\xbb\xbf" + OWN_CARD.replace(b"\n", b"\r\n")])
def test_a_readme_with_space_front_matter_is_sent_as_it_is(hub, site, card):
    published(site, "one")
    (site / "README.md").write_bytes(card)
    published(site, "two")
    assert hub.files["README.md"] == card


@pytest.mark.parametrize(
    ("card", "complaint"),
    [
        (b"---\nsdk: gradio\n---\n", "sdk: static"),
        (b"---\nsdk: static\napp_file: dist/index.html\n---\n", "app_file: index.html"),
        (b"---\ntitle: A: B\nsdk: static\n---\n", "not valid YAML"),
        (b"---\ntitle: Caf\xe9\nsdk: static\n---\n", "UTF-8"),
    ],
)
@pytest.mark.parametrize("where", ["folder", "space"])
def test_a_card_that_would_not_serve_the_site_stops_the_publish(hub, site, card, complaint, where):
    write(site_files("one"), site)
    if where == "folder":
        (site / "README.md").write_bytes(card)
    else:
        hub.push({"README.md": card})
    with pytest.raises(InputError, match=complaint):
        publish(site, SPACE)
    assert set(hub.steps()) <= READS


def test_a_card_that_the_hub_refuses_is_reported_in_its_words(hub, site):
    write(site_files("one"), site)
    (site / "README.md").write_text(f"---\nsdk: static\nshort_description: {'x' * 61}\n---\n")
    with pytest.raises(SceneboardError, match="longer than 60"):
        publish(site, SPACE)


def test_files_that_no_publish_put_in_the_space_stay(hub, site):
    theirs = {"README.md": OWN_CARD, ".gitattributes": b"mine", "paper.html": b"p", "assets/mine.png": b"m"}
    hub.push(theirs | {"index.html": b"by hand"})
    notes = published(site, "one").notes
    assert "card of its own" in notes[0] and "index.html" in notes[1]
    hub.push({"gallery/index.html": b"rewritten"})
    published(site, "two", gallery=False)
    assert hub.files.items() >= (theirs | {"gallery/index.html": b"rewritten"}).items()


def test_a_card_edited_in_the_space_stays_until_it_is_deleted(hub, site):
    published(site, "one")
    hub.push({"README.md": OWN_CARD})
    published(site, "two")
    assert hub.files["README.md"] == OWN_CARD
    hub.push({"README.md": None})
    publish(site, SPACE)
    assert hub.files["README.md"] == (site / "README.md").read_bytes()


@pytest.mark.parametrize("files", [NEW_SPACE, {"README.md": b"# No front matter"}])
def test_a_space_without_a_card_of_its_own_gets_the_generated_one(hub, site, files):
    hub.push(files)
    published(site, "one")
    assert hub.files["README.md"] == (site / "README.md").read_bytes()


@pytest.mark.parametrize(
    "record", [b"{", json.dumps({"version": 1, "files": {"app.py": FileFacts.of(b"x").sha256}}).encode()]
)
def test_a_damaged_record_in_the_space_deletes_nothing(hub, site, record):
    hub.push({CLAIMS_NAME: record, "app.py": b"x"})
    assert published(site, "one").deleted == []


def test_the_hubs_card_stays_in_a_space_that_somebody_has_worked_on(hub, site):
    hub.push(NEW_SPACE | {"paper.pdf": b"p"})
    assert "card of its own" in published(site, "one").notes[0]
    assert hub.files["README.md"] == NEW_SPACE["README.md"]


def test_a_space_published_by_a_later_release_is_refused(hub, site):
    hub.push({CLAIMS_NAME: b'{"version": 2}'})
    with pytest.raises(InputError, match="later release"):
        published(site, "one")


@pytest.mark.parametrize(
    ("rule", "named"), [("/assets/", "assets/app"), ("*.glb", ".glb"), ("*.json", CLAIMS_NAME)]
)
def test_a_gitignore_that_would_filter_the_site_stops_the_publish(hub, site, rule, named):
    hub.push({".gitignore": rule.encode()})
    with pytest.raises(CheckFailed, match=f"gitignore: this would filter out .*{named}"):
        published(site, "one")
    assert len(hub.history) == 1


def test_a_harmless_gitignore_is_no_obstacle(hub, site):
    hub.push({".gitignore": b"*.pyc"})
    assert "index.html" in published(site, "one", scenes=260).uploaded


@pytest.mark.parametrize(("dropped", "named"), [(".glb", "assets/scenes"), (".html", "gallery/index.html")])
def test_the_old_site_stays_whole_if_the_hub_dropped_a_file(hub, site, dropped, named):
    published(site, "one")

    def drop(request, answer):
        status, content, headers = answer()
        for file in content["files"] if request.step == "preupload" else ():
            file["shouldIgnore"] = file["path"].endswith(dropped)
        return status, content, headers

    hub.interfere = drop
    with pytest.raises(SceneboardError, match=f"does not hold {named}"):
        published(site, "two")
    assert hub.files["index.html"] == site_files("one")["index.html"]
    assert not broken_pages(hub.files)


@pytest.mark.parametrize("damage", ["edited", "deleted", "linked", "unfinished", "foreign path"])
def test_a_site_that_is_not_as_built_is_refused(hub, site, tmp_path, damage):
    write(site_files("one"), site)
    record = json.loads((site / RECORD_NAME).read_bytes())
    if damage == "edited":
        (site / "index.html").write_bytes(site_files("two")["index.html"])
    elif damage == "deleted":
        (site / "index.html").unlink()
    elif damage == "linked":
        (site / "data").rename(tmp_path / "elsewhere")
        (site / "data").symlink_to(tmp_path / "elsewhere")
    elif damage == "unfinished":
        record["unfinished"] = {"index.html": ["0"]}
    else:
        (site / ".env").write_bytes(b"token")
        record["files"][".env"] = asdict(FileFacts.of(b"token"))
    (site / RECORD_NAME).write_text(json.dumps(record))
    with pytest.raises(InputError, match="build the site again"):
        publish(site, SPACE)
    assert hub.requests == []


def test_a_folder_that_no_build_wrote_is_refused(site):
    with pytest.raises(InputError, match="not a built site"):
        publish(site, SPACE)


@pytest.mark.parametrize("name", ["board", "a/b/c", "lab/my board", "../board", ""])
def test_a_bad_space_name_is_refused(site, name):
    with pytest.raises(InputError, match="OWNER/NAME"):
        publish(site, name)


@pytest.mark.parametrize("token", ["", "expired"])
def test_a_missing_or_wrong_login_says_how_to_log_in(hub, site, monkeypatch, token):
    monkeypatch.setenv("HF_TOKEN", token)
    with pytest.raises(SceneboardError, match="hf auth login"):
        published(site, "one")
    assert not hub.history


def test_a_dry_run_without_a_login_says_that_it_cannot_see_a_private_space(hub, site, monkeypatch):
    published(site, "one")
    monkeypatch.delenv("HF_TOKEN")
    assert "not logged in" in publish(site, SPACE, dry_run=True).notes[0]
