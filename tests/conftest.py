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
