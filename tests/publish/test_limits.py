"""The Hub's limits, scaled down alike in the mock and in the product."""

import json

import pytest

from sceneboard.cli import main
from sceneboard.commands.publish.claims import CLAIMS_NAME
from sceneboard.commands.publish.steps import publish
from sceneboard.problems import CheckFailed, SceneboardError
from tests.output.sites import broken_pages, site_files, write
from tests.publish.hub import CLIENT_WARNING, SPACE, sha256

pytestmark = pytest.mark.filterwarnings(CLIENT_WARNING)

# A site of ten scenes fits under each, and two of them do not.
TIGHT = {
    "folder_entries": ("FOLDER_ENTRIES", 15, "assets/scenes/ would hold {} entries", 30),
    "files": ("MOST_FILES", 25, "would hold {} files", 38),
    "storage": ("LARGE_FILE_STORAGE", 3000, "would come to {} kB", 6.4),
}


def edition(site, name, scenes=10):
    write(files := site_files(name, scenes=scenes), site)
    return files


@pytest.fixture
def limit(hub, monkeypatch):
    def lower(name, value):
        setattr(hub.limits, name, value)
        monkeypatch.setattr(f"sceneboard.output.size.{TIGHT[name][0]}", value)

    return lower


@pytest.mark.parametrize("name", TIGHT)
def test_a_site_that_can_never_fit_is_refused_before_the_space_is_made(hub, site, limit, name, capsys):
    limit(name, TIGHT[name][1])
    edition(site, "one", scenes=30)
    with pytest.raises(SystemExit, match="1"):
        main(["publish", str(site), SPACE, "--dry-run"])
    listed, said = capsys.readouterr()
    assert "Commits: 2." in listed and TIGHT[name][2].format(TIGHT[name][3]) in said
    with pytest.raises(CheckFailed, match="Fix: leave out some scenes"):
        publish(site, SPACE, make_room=True)
    assert not hub.history


@pytest.mark.parametrize("name", TIGHT)
def test_the_old_site_is_taken_down_only_on_request(hub, site, limit, name):
    limit(name, TIGHT[name][1])
    edition(site, "one")
    publish(site, SPACE)
    files, head = edition(site, "two"), hub.head
    with pytest.raises(CheckFailed, match=r"with the old site's.*\n  Fix: .*--make-room"):
        publish(site, SPACE)
    rehearsal = publish(site, SPACE, dry_run=True, make_room=True)
    assert not rehearsal.shortfalls and "taken down" in " ".join(rehearsal.notes)
    assert hub.head == head

    def watch(request, answer):
        answered = answer()
        assert not broken_pages(hub.files)
        return answered

    hub.interfere = watch
    publish(site, SPACE, make_room=True)
    assert hub.files.items() >= files.items()
    assert any(b"being updated" in old["index.html"] for old in hub.history.values())


@pytest.mark.parametrize(("name", "advice"), [("files", "leave out"), ("storage", "the Space is full")])
def test_ignoring_the_limits_leaves_it_to_the_hub(hub, site, limit, name, advice):
    limit(name, TIGHT[name][1])
    edition(site, "one", scenes=30)
    with pytest.raises(SceneboardError, match=f"the Hub answered 40.*\n  Fix: {advice}"):
        publish(site, SPACE, ignore_limits=True)
    setattr(hub.limits, name, 10**9)
    assert "index.html" in publish(site, SPACE, ignore_limits=True).uploaded


@pytest.mark.parametrize("xet_only", [False, True])
def test_old_revisions_are_freed_and_nothing_else(hub, site, limit, xet_only):
    hub.xet_only = xet_only
    limit("storage", 5000)
    for name in ("one", "two"):
        edition(site, name)
        publish(site, SPACE)
    theirs = b"\0a paper"
    hub.storage[sha256(theirs)], hub.names[sha256(theirs)] = theirs, "assets/old/paper.pdf"
    files = edition(site, "six")
    (shortfall,) = publish(site, SPACE, dry_run=True).shortfalls
    assert "old revisions hold 2.0 kB" in shortfall and "--make-room" in shortfall

    assert "Freed 2.0 kB" in " ".join(publish(site, SPACE, make_room=True).notes)
    assert hub.files.items() >= files.items() and sha256(theirs) in hub.storage
    assert not any(map(broken_pages, list(hub.history.values())[-4:]))
    assert not any(b"being updated" in old["index.html"] for old in hub.history.values())


@pytest.mark.parametrize("way", ["lfs", "xet"])
def test_a_space_that_only_the_hub_knows_is_full_is_not_told_to_log_in(hub, site, request, way, pauses):
    if way == "xet":
        request.getfixturevalue("xet")
    hub.limits.storage = 0
    edition(site, f"full by {way}")
    with pytest.raises(SceneboardError, match=r"storage limit reached.*\n  Fix: the Space is full"):
        publish(site, SPACE)
    assert pauses == []


def test_a_space_near_its_storage_limit_gets_a_warning(hub, site):
    hub.push({"README.md": b""})
    hub.other_storage = 900_000_000
    edition(site, "one")
    assert "900.0 MB" in " ".join(publish(site, SPACE, dry_run=True).notes)


def test_the_hourly_limit_says_when_to_come_back(hub, site, pauses):
    hub.limits.commits_an_hour = 1
    edition(site, "one")
    with pytest.raises(SceneboardError, match="again in 3,600 s"):
        publish(site, SPACE)
    assert pauses == []


def test_commits_grow_with_the_site_and_shrink_if_the_hub_runs_out_of_time(hub, site):
    scripts = {f"assets/app/{number:020x}.js": b"%d" % number for number in range(2600)}
    write(files := site_files("one") | scripts, site)
    assert publish(site, SPACE, dry_run=True).commits == 26
    hub.limits.files_in_time = 60
    publish(site, SPACE)
    assert hub.files.items() >= files.items()
    edition(site, "one")
    hub.commits_this_hour = 0
    assert publish(site, SPACE).deleted == list(scripts)
    assert hub.files.keys().isdisjoint(scripts)


def test_a_record_with_every_hash_as_0_2_0_wrote_it_is_still_followed(hub, site):
    old = site_files("one")
    record = {"version": 1, "files": {path: sha256(data) for path, data in old.items()}}
    hub.push(old | {CLAIMS_NAME: json.dumps(record).encode()})
    new = edition(site, "two")
    assert set(publish(site, SPACE).deleted) == old.keys() - new.keys()
    assert json.loads(hub.files[CLAIMS_NAME])["version"] == 1
