import sys

import pytest

from sceneboard.browser.chromium import chromium
from sceneboard.browser.drivers import driver_named, driver_of, flags_to_try
from sceneboard.problems import InputError

CLEAR_TO_RED = """() => {
  const gl = document.createElement("canvas").getContext("webgl2");
  const pixel = new Uint8Array(4);
  gl.clearColor(1, 0, 0, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return [...pixel];
}"""


@pytest.mark.parametrize(
    ("renderer", "kind"),
    [
        ("ANGLE (NVIDIA Corporation, NVIDIA A100/PCIe/SSE2, OpenGL ES 3.2)", "GPU"),
        ("ANGLE (Intel, Mesa Intel(R) UHD Graphics 620 (KBL GT2), OpenGL ES 3.2)", "GPU"),
        ("ANGLE (Mesa/X.org, llvmpipe (LLVM 15.0.6 256 bits), OpenGL ES 3.2)", "Mesa"),
        ("ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)))", "SwiftShader"),
        ("ANGLE (Mesa/X.org, softpipe, OpenGL ES 3.1)", None),
        ("", None),
    ],
)
def test_a_driver_is_known_by_its_own_name(renderer, kind):
    assert getattr(driver_named(renderer), "kind", None) == kind


def test_an_unknown_driver_is_refused(monkeypatch):
    monkeypatch.setenv("SCENEBOARD_WEBGL", "voodoo")
    with pytest.raises(InputError, match="auto or swiftshader"):
        flags_to_try()


@pytest.mark.browser
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux finds its driver through EGL")
@pytest.mark.parametrize("variable", ["SCENEBOARD_WEBGL", "__EGL_VENDOR_LIBRARY_FILENAMES"])
def test_swiftshader_draws_when_asked_to_or_when_the_system_has_no_driver(variable, monkeypatch):
    # As a list of EGL drivers, that word names no file.
    monkeypatch.setenv(variable, "swiftshader")
    with chromium() as browser:
        assert browser.new_page().evaluate(CLEAR_TO_RED) == [255, 0, 0, 255]
        assert driver_of(browser).kind == "SwiftShader"
