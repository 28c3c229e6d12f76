import base64
import io
import json
import re

import pytest
from PIL import Image

from tests.harness.conftest import provider  # noqa: F401 - a fixture
from tests.snapshots import write_snapshot

JUDGE = "openai-api/local/owl"
PROMPT = "A quiet quay. Two boats lie beside a red shed."
REQUIREMENTS = [
    {"text": "It is a quay.", "type": "scene_identity", "quote": "a quiet quay"},
    {"text": "There are two boats.", "type": "count", "quote": "Two boats"},
    {"text": "The shed is red.", "type": "attribute", "quote": "words that the prompt lacks"},
]
BRIGHTNESS = {"heron": 200, "tern": 100, "kite": 100}


def picture(level):
    data = io.BytesIO()
    Image.new("RGB", (16, 16), (level,) * 3).save(data, "PNG")
    return data.getvalue()


def asked(request):
    """A request's text, and its pictures."""
    parts = request["messages"][1]["content"]
    urls = [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]
    pictures = [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls]
    return "\n".join(part["text"] for part in parts if part["type"] == "text"), pictures


def fair_reply(request):
    """A judge who likes bright pictures, and prefers the first of two that are alike."""
    text, pictures = asked(request)
    levels = [each.getpixel((0, 0))[0] for each in pictures]
    if not pictures:
        reply = {"requirements": REQUIREMENTS}
    elif '"better"' in text:
        reply = {"better": "A" if levels[0] >= levels[-1] else "B"}
    elif '"integrity"' in text:
        reply = {"issues": [], "views": [], "integrity": 1, "severe": False, "confidence": 0.9}
    elif '"summary"' in text:
        names = re.findall(r'^"(\w+)":', text, re.MULTILINE)
        reply = dict.fromkeys(names, 0.8 if levels[0] > 150 else 0.4) | {"summary": "Some <b>boats</b>."}
    else:
        listed = re.findall(r"^(\d+)\. (.*)", text, re.MULTILINE)
        reply = {number: levels[0] > 150 or "boats" in words for number, words in listed}
    return {"content": f"Let me see {{}}.\n```json\n{json.dumps(reply)}\n```"}


@pytest.fixture
def owl(provider):  # noqa: F811
    provider.reply = fair_reply
    return provider


@pytest.fixture
def snapshot(tmp_path):
    """Three models' pictures of one case. Each request costs $1."""
    site = {
        "tracks": {"looks": {"scorer": "judge"}},
        "cases": {"quay": {"prompt": f"{PROMPT}\n\n=== ASSET PALETTE ===\nSM_Boat"}},
        "prices": {JUDGE: {"input": 1000, "output": 0}},
    }
    files = {f"outputs/quay/{model}/view.png": picture(level) for model, level in BRIGHTNESS.items()}
    return write_snapshot(tmp_path / "snapshot", None, site, files)
