"""The real Xet client, against the mock's own store."""

import random

import pytest

from sceneboard.cache import content_hash
from sceneboard.commands.publish.steps import publish
from sceneboard.problems import SceneboardError
from tests.output.sites import broken_pages, site_files, write
from tests.publish.hub import SPACE, Refusal

pytestmark = pytest.mark.usefixtures("xet")


@pytest.mark.parametrize("xet_only", [False, True], ids=["by SHA-256", "by Xet hash"])
def test_every_byte_arrives_and_is_not_sent_again(hub, site, xet_only):
    hub.xet_only = xet_only
    many_chunks = b"\0" + random.Random(xet_only).randbytes(400_000)
    large = {f"assets/scenes/{content_hash(many_chunks)}.glb": many_chunks}
    for edition in (f"one {xet_only}", f"two {xet_only}"):
        write(files := site_files(edition) | large, site)
        hub.requests.clear()
        publish(site, SPACE)
        assert hub.files.items() >= files.items()
        assert {"xorb", "shard"} <= set(hub.steps()) and "put" not in hub.steps()
    assert not any(map(broken_pages, hub.history.values()))
    assert publish(site, SPACE).as_text().endswith("is up to date.")


@pytest.mark.parametrize(
    ("step", "status", "advice"),
    [("xet_token", 403, "hf auth login"), ("xorb", 500, "again later"), ("shard", 503, "again later")],
)
def test_a_failed_upload_is_explained_and_the_next_run_finishes(hub, site, step, status, advice):
    def refuse(request, answer):
        if request.step == step:
            raise Refusal(status, "Refused")
        return answer()

    write(files := site_files(f"refused at {step}"), site)
    passing, hub.interfere = hub.interfere, refuse
    with pytest.raises(SceneboardError, match=advice):
        publish(site, SPACE)
    assert len(hub.history) == 1
    hub.interfere = passing
    publish(site, SPACE)
    assert hub.files.items() >= files.items()
