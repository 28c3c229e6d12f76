import os
import threading
import time

import pytest

from tests.publish.hub import TOKEN, Hub


@pytest.fixture(scope="session")
def running_hub(tmp_path_factory):
    hub = Hub()
    threading.Thread(target=hub.server.serve_forever, args=(0.05,), daemon=True).start()
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("HF_", "HUGGING"))]:
            patch.delenv(name)
        patch.setenv("HF_ENDPOINT", hub.url)
        patch.setenv("HF_HOME", str(tmp_path_factory.mktemp("hf-home")))
        patch.setenv("HF_TOKEN", TOKEN)
        patch.setenv("no_proxy", "127.0.0.1")
        for switch in ("XET", "TELEMETRY", "PROGRESS_BARS"):
            patch.setenv(f"HF_HUB_DISABLE_{switch}", "1")
        patch.setenv("HF_XET_DATA_DEFAULT_CAS_ENDPOINT", hub.url)
        patch.setenv("HF_XET_TELEMETRY_ENABLED", "0")
        patch.setenv("HF_XET_XORB_COMPRESSION_POLICY", "none")
        patch.setenv("HF_XET_CLIENT_RETRY_BASE_DELAY", "1ms")

        # The client reads its address once, on import. No test may run against any other.
        from huggingface_hub import constants

        assert hub.url == constants.ENDPOINT, "huggingface_hub was imported before the mock started"
        yield hub
    hub.server.shutdown()
    hub.server.server_close()


@pytest.fixture(autouse=True)
def hub(running_hub):
    running_hub.reset()
    return running_hub


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between tries, which are noted and not sat through."""
    asked = []
    monkeypatch.setattr(time, "sleep", asked.append)
    return asked


@pytest.fixture
def xet(hub, monkeypatch):
    """Large files go by Xet, as they do for users. Otherwise they go by LFS."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_XET", False)
    hub.takes_xet = True


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"
