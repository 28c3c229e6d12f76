import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from sceneboard.browser.chromium import chromium

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for name in {"browser", "corpus"} & set(item.fixturenames):
            item.add_marker(name)


def pytest_collection_finish():
    # Every library is loaded by now, and searching them for garbage again and again would find none.
    gc.freeze()
    gc.set_threshold(100_000, 50)


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's files."""
    if not os.environ.get("SCENEBOARD_CORPUS"):
        pytest.skip("SCENEBOARD_CORPUS is not set")
    return Path(os.environ["SCENEBOARD_CORPUS"])


@pytest.fixture(scope="module")
def browser():
    # Per module, because a thread can run only one Playwright and some commands start their own.
    with chromium() as started:
        yield started
