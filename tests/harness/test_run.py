"""The real Inspect AI against a loopback provider. Each run ends in a built site."""

import json
import subprocess
import sys
import threading

import pytest
from playwright.sync_api import expect

import sceneboard
from sceneboard.browser.chromium import chromium
from sceneboard.browser.host import host
from sceneboard.problems import InputError
from tests.harness.conftest import USAGE
from tests.snapshots import write_snapshot

pytestmark = pytest.mark.browser
MODEL = "openai-api/local/heron"
PRICES = "prices: {heron: {input: 1000, cached_input: 500, output: 2000}}\n"
CALL_USD = 0.6 + 0.2 + 0.2
ANSWER = {"content": 'SCI3D_FINAL_JSON: {"length": 86}'}


@pytest.fixture
def snapshot(tmp_path):
    return write_snapshot(tmp_path / "snapshot", None, PRICES)


@pytest.fixture
def run(tasks, snapshot, provider, tmp_path):
    def start(setting="views-1", **options):
        return sceneboard.run(
            tasks,
            MODEL,
            snapshot,
            setting=setting,
            name="heron",
            base_url=provider.url,
            logs=tmp_path / "logs",
            **options,
        )

    return start


def board_of(snapshot):
    (board,) = sceneboard.build(
        snapshot, snapshot.parent / "site", snapshot.parent / "cache"
    ).standings.boards
    return board


def score_and_cost(snapshot):
    (row,) = board_of(snapshot).rows
    return row.score.value, row.cost.figures["mean"].value


def asks_about(request, name):
    return f"the {name}," in json.dumps(request["messages"])


def test_a_views_run_shows_pictures_and_no_gold(run, provider, snapshot, tmp_path):
    provider.reply = lambda request: ANSWER
    result = run("views-3", runs=2, temperature=0.5)
    assert score_and_cost(snapshot) == (0.5, CALL_USD) and result.spent == pytest.approx(4 * CALL_USD)
    for request in provider.requests:
        texts = [part["text"] for part in request["messages"][0]["content"] if part["type"] == "text"]
        assert len(request["messages"][0]["content"]) - len(texts) == 3 and request["temperature"] == 0.5
        assert not any(secret in " ".join(texts) for secret in ("31337", "86", ".step"))
    receipt = result.receipt.read_text()
    assert json.loads(receipt)["coverage"] == {"expected": 4, "answered": 4, "blocked": 0, "pending": 0}
    assert not any(secret in receipt for secret in ("key-that", str(tmp_path), "127.0.0.1"))
    run("views-3", runs=2, temperature=0.5)
    assert len(provider.requests) == 4
    with pytest.raises(InputError, match="another setting or sampling"):
        run("views-3", temperature=1)


def test_a_tools_run_uses_the_allowed_tools_and_can_be_replayed(run, provider, snapshot):
    def reply(request):
        results = [message["content"] for message in request["messages"] if message["role"] == "tool"]
        scene = {"session_id": json.loads(results[1])["session_id"]} if len(results) > 1 else {}
        script = [
            ("open_scene", {"asset_path": "assets/key.step"}),
            ("open_scene", {"asset_path": "assets/bracket.step"}),
            ("render", {"width": 96, "height": 96}),
            ("measure_distance", {"a": "rib left", "b": "rib right"}),
        ]
        if len(results) == len(script):
            assert "can be opened here" in results[0]
            return {
                "content": f'SCI3D_FINAL_JSON: {{"length": {round(json.loads(results[-1])["distance"])}}}'
            }
        name, arguments = script[len(results)]
        call = {"name": f"sv3d_{name}", "arguments": json.dumps(arguments | scene)}
        return {
            "content": None,
            "tool_calls": [{"id": f"c{len(results)}", "type": "function", "function": call}],
        }

    provider.reply = reply
    assert run("tools").failures == []
    offered = {tool["function"]["name"].removeprefix("sv3d_") for tool in provider.requests[0]["tools"]}
    assert offered == {"open_scene", "render", "measure_distance", "measure_angle", "measure_dihedral"}
    assert "image_url" in json.dumps(provider.requests[-1]["messages"])
    assert score_and_cost(snapshot) == (0.5, 5 * CALL_USD)
    site = snapshot.parent / "site"
    assert not list(site.rglob("*.webp")) and not any(
        b"rib left" in path.read_bytes() for path in site.rglob("*.json")
    )

    board_of(write_snapshot(snapshot, None, PRICES + "tracks: {tools: {publish_answers: true}}"))
    with host(site) as address, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{address}cases.html?case=gap")
        page.get_by_text("Replay", exact=True).click()
        expect(page.get_by_alt_text("What the model last saw")).to_have_js_property("naturalWidth", 96)
        page.get_by_role("button", name="Next step").click()
        expect(page.get_by_text("Step 4 of 4: sv3d_measure_distance")).to_be_visible()


def test_rate_limits_are_waited_out(run, provider, snapshot):
    provider.reply = lambda request: 429 if len(provider.requests) <= 2 else ANSWER
    assert run().failures == []
    assert score_and_cost(snapshot) == (0.5, CALL_USD) and len(provider.requests) == 4


@pytest.mark.parametrize(
    "fault", [b"<html>not JSON", pytest.param(b'{"choices": []}', marks=pytest.mark.slow), 401]
)
def test_a_providers_fault_is_blocked_and_retried_but_a_bad_answer_is_zero(run, provider, snapshot, fault):
    provider.reply = lambda request: fault if asks_about(request, "gap") else {"content": "No idea."}
    result = run()
    assert (result.coverage["blocked"], result.coverage["answered"]) == (1, 1) and result.failures
    assert sum(asks_about(request, "gap") for request in provider.requests) >= 3
    assert "1 case blocked for every model left the track." in board_of(snapshot).notes

    provider.reply = lambda request: ANSWER
    run()
    assert score_and_cost(snapshot) == (0.5, CALL_USD)
    assert sum(asks_about(request, "span") for request in provider.requests) == 1


def test_a_killed_run_resumes_without_paying_twice(run, provider, snapshot, tasks, tmp_path):
    fourth_asked, killed = threading.Event(), threading.Event()

    def reply(request):
        if len(provider.requests) == 4:
            fourth_asked.set()
            killed.wait(120)
        return ANSWER

    provider.reply = reply
    options = [
        "--model",
        MODEL,
        "--name",
        "heron",
        "--setting",
        "views-1",
        "--runs",
        "3",
        "--concurrency",
        "1",
    ]
    command = [
        sys.executable,
        "-m",
        "sceneboard",
        "run",
        tasks,
        "--out",
        snapshot,
        "--base-url",
        provider.url,
        *options,
    ]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        was_asked = fourth_asked.wait(120)
        process.kill()
    killed.set()
    assert was_asked and [out.reason for out in board_of(snapshot).excluded] == ["3 trials pending"]
    run(runs=3)
    assert score_and_cost(snapshot) == (0.5, CALL_USD) and len(provider.requests) == 4 + 3


def test_the_spending_limit_stops_new_trials_and_needs_a_price(run, provider, snapshot):
    provider.reply = lambda request: ANSWER
    assert run(runs=3, max_cost=1.5, concurrency=1).coverage["pending"] == 4
    assert run(runs=3, max_cost=1.5).coverage["pending"] == 4 and len(provider.requests) == 2
    (snapshot / "site.yaml").write_text("")
    with pytest.raises(InputError, match="needs the model's price"):
        run(max_cost=1)


def test_replies_with_usage_and_no_choices_count_toward_the_limit_but_not_the_cost(run, provider, snapshot):
    provider.reply = lambda request: json.dumps({"model": "heron", "choices": [], "usage": USAGE}).encode()
    result = run(max_cost=1.5, concurrency=1)
    assert (len(provider.requests), result.spent) == (2, pytest.approx(2 * CALL_USD))
    assert "the reply held no message" in result.failures[0]

    provider.reply = lambda request: ANSWER
    assert run(max_cost=1.5).coverage["answered"] == 0
    assert run().spent == pytest.approx(4 * CALL_USD) and score_and_cost(snapshot) == (0.5, CALL_USD)


def test_a_limit_that_cannot_be_kept_stops_the_run(run, provider):
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", **ANSWER}}
    provider.reply = lambda request: json.dumps({"model": "heron", "choices": [choice]}).encode()
    result = run(max_cost=100, concurrency=1)
    assert result.coverage["pending"] == 1 and "reports no usage" in result.failures[0]
