"""Every request of a publish can fail. Visitors must never notice, and another run must finish the job."""

from contextlib import suppress

import pytest

from sceneboard.commands.publish.steps import publish
from sceneboard.problems import SceneboardError
from tests.output.sites import broken_pages, site_files, write
from tests.publish.hub import CLIENT_WARNING, SPACE, Refusal

pytestmark = pytest.mark.filterwarnings(CLIENT_WARNING)

THEIRS = {"style.css": b"/* somebody else's commit */"}


def refuse(status, **headers):
    def fault(hub, answer):
        raise Refusal(status, "Refused", **headers)

    return fault


def gateway_page(hub, answer):
    return 502, b"<html>Bad gateway</html>", {"Content-Type": "text/html"}


def silence(hub, answer):
    return None


def done_then(fault):
    def late(hub, answer):
        answer()
        return fault(hub, answer)

    return late


def moved_head(hub, answer):
    if hub.history:
        hub.push(THEIRS)
    return answer()


# For each: the fault, how many requests in a row meet it, and whether one run must get past it.
FAULTS = {
    "401": (refuse(401), 1, False),
    "401 for good": (refuse(401), 1000, False),
    "429": (refuse(429, Retry_After="7"), 1, True),
    "429 for good": (refuse(429), 1000, False),
    "500": (refuse(500), 1, True),
    "502 page": (gateway_page, 1, True),
    "503 for good": (refuse(503), 1000, False),
    "504 after the work": (done_then(refuse(504)), 1, True),
    "timeout": (silence, 1, True),
    "timeout after the work": (done_then(silence), 1, True),
    "moved head": (moved_head, 1, False),
}


def inject(hub, fault, hits):
    """Apply `fault` to the requests for which `hits(requests so far)` holds."""
    hub.requests.clear()
    hub.interfere = lambda request, answer: fault(hub, answer) if hits(hub.steps()) else answer()


def at_commit(number):
    return lambda steps: steps[-1] == "commit" and steps.count("commit") == number


def lift(hub):
    hub.interfere = lambda request, answer: answer()


@pytest.fixture(autouse=True)
def short_patience(hub, monkeypatch):
    monkeypatch.setattr("sceneboard.commands.publish.failures.SILENCE_SECONDS", 0.4)


@pytest.fixture
def update(hub, site):
    """The Space shows edition one, and the folder holds edition two."""
    write(site_files("one", scenes=1), site)
    publish(site, SPACE)
    write(site_files("two", scenes=1, gallery=False), site, title="Two")
    hub.push({".gitignore": b"*.pyc"})


def sweep(hub, site, name, only_step=None):
    fault, lasts, must_pass = FAULTS[name]
    start = dict(hub.history), dict(hub.storage)
    hub.requests.clear()
    publish(site, SPACE)
    steps, goal = hub.steps(), hub.files
    editions = {files.get("index.html"): files.get("data/edition.txt") for files in hub.history.values()}
    assert set(steps) >= {
        "info",
        "tree",
        "resolve",
        "preupload",
        "batch",
        "put",
        "verify",
        "validate",
        "commit",
    }

    for index in [index for index, step in enumerate(steps) if only_step in (None, step)]:
        hub.history, hub.storage = map(dict, start)
        hub.commits_this_hour = 0
        inject(hub, fault, lambda seen, index=index: index < len(seen) <= index + lasts)
        with suppress(*[] if must_pass else [SceneboardError]):
            publish(site, SPACE)
        if not must_pass:
            lift(hub)
            publish(site, SPACE)

        where = f"{name} at request {index} ({steps[index]})"
        theirs = THEIRS if any(files.items() >= THEIRS.items() for files in hub.history.values()) else {}
        assert hub.files == goal | theirs, where
        for files in hub.history.values():
            assert not broken_pages(files), where
            assert editions[files.get("index.html")] == files.get("data/edition.txt"), where


@pytest.mark.parametrize("name", ["401 for good", "504 after the work", "moved head"])
def test_a_fault_at_any_commit_loses_nothing(hub, site, update, name):
    sweep(hub, site, name, only_step="commit")


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_at_any_request_of_an_update_loses_nothing(hub, site, update, name):
    sweep(hub, site, name)


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_at_any_request_of_a_first_publish_loses_nothing(hub, site, name):
    write(site_files("one", scenes=1), site)
    sweep(hub, site, name)
    assert hub.private


def test_a_switch_that_timed_out_but_landed_is_not_made_twice(hub, site, update):
    inject(hub, done_then(silence), at_commit(2))
    publish(site, SPACE)
    assert hub.steps().count("commit") == 3


def test_a_moved_head_stops_the_switch(hub, site, update):
    inject(hub, moved_head, at_commit(2))
    with pytest.raises(SceneboardError, match="somebody else changed the Space"):
        publish(site, SPACE)
    assert hub.files["data/edition.txt"] == b"one"


def test_a_rate_limit_is_waited_out_for_as_long_as_the_hub_asks(hub, site, update, pauses):
    inject(hub, refuse(429, RateLimit='"api";r=0;t=55'), at_commit(1))
    publish(site, SPACE)
    assert pauses == [55]


def test_a_rate_limit_of_an_hour_is_reported_not_waited_out(hub, site, update, pauses):
    inject(hub, refuse(429, Retry_After="3600"), at_commit(1))
    with pytest.raises(SceneboardError, match="again in 3,600 s"):
        publish(site, SPACE)
    assert pauses == []


def test_the_assets_of_an_abandoned_publish_are_pruned_by_the_next(hub, site, update):
    inject(hub, refuse(401), at_commit(2))
    with pytest.raises(SceneboardError):
        publish(site, SPACE)
    lift(hub)
    write(site_files("three"), site)
    publish(site, SPACE)
    assert {path for path in hub.files if "/" in path} == site_files("three").keys() - {"index.html"}
