import pytest

import sceneboard


@pytest.fixture
def src(tmp_path):
    return tmp_path / "snapshot"


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def build(src, site, cache):
    return lambda **options: sceneboard.build(src, site, cache, **options)


@pytest.fixture
def freeze(src, cache):
    from sceneboard.commands.freeze.storing import freeze

    return lambda round_id, **options: freeze(round_id, src, cache, **options)
