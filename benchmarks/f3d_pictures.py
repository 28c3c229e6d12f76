"""The peer of bench_drawing: four pictures of each model with F3D, on EGL, with FXAA and no shadows.

Usage: python f3d_pictures.py OUT MODEL ...
"""

import os
import sys
from pathlib import Path

# The turn, the height and the zoom of views like ours.
VIEWS = ((35, 30, 1), (-25, 24, 1), (180, 74, 1), (55, 20, 1.8))


def main(out: str, *models: str) -> None:
    os.environ.setdefault("EGL_PLATFORM", "surfaceless")
    import f3d

    f3d.Engine.autoload_plugins()
    engine = f3d.Engine.create_egl()
    engine.options.update({"render.effect.antialiasing.mode": "fxaa", "render.effect.tone_mapping": True})
    engine.window.size = (960, 720)
    camera = engine.window.camera
    Path(out).mkdir(parents=True, exist_ok=True)
    for model in map(Path, models):
        engine.scene.clear()
        engine.scene.add(model)
        for number, (turn, height, zoom) in enumerate(VIEWS, 1):
            camera.reset_to_default().azimuth(turn).elevation(height).reset_to_bounds(0.9).dolly(zoom)
            engine.window.render_to_image(no_background=True).save(Path(out, f"{model.stem}-{number}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
