import io
from collections.abc import Sequence
from typing import Annotated, Literal

from PIL import Image
from pydantic import Field

from sceneboard.inspection.camera import CameraPose, ViewName
from sceneboard.inspection.catalogue import Reply, tool
from sceneboard.inspection.session import Session
from sceneboard.inspection.tools.scene import display_state

BACKGROUND = "#101418"
_TILES_ACROSS = 3


@tool
def render(
    session: Session,
    width: Annotated[int, Field(ge=64, le=2048)] = 768,
    height: Annotated[int, Field(ge=64, le=2048)] = 768,
    background: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] = BACKGROUND,
    return_: Annotated[Literal["png_b64", "url"], Field(alias="return")] = "png_b64",
) -> Reply:
    """Draw the scene as it is set. The picture always comes back as image content."""
    image = session.picture(session.camera, width, height, background)
    session.image_size = (width, height)
    return Reply(
        {"width": width, "height": height, "renderer_used": "sceneboard"} | display_state(session), [image]
    )


@tool
def render_canonical_views(
    session: Session,
    views: Annotated[Sequence[ViewName], Field(min_length=1, max_length=7)] = (
        "front",
        "right",
        "back",
        "left",
        "top",
        "iso",
    ),
    width: Annotated[int, Field(ge=64, le=1024)] = 512,
    height: Annotated[int, Field(ge=64, le=1024)] = 512,
    tile: bool = False,
) -> Reply:
    """Draw named views without moving the camera. `tile` adds them as one picture, three across."""
    cameras = [CameraPose.named(view, session.box, session.up) for view in views]
    images = [view_in_3d(session, camera, width, height) for camera in cameras]
    listed = [{"view": view, "camera": camera.as_json()} for view, camera in zip(views, cameras, strict=True)]
    return Reply({"images": listed}, [*images, _tiled(images, width, height)] if tile else images)


def view_in_3d(session: Session, camera: CameraPose, width: int, height: int) -> bytes:
    """A flat slice looks the same from every side, so a volume is drawn whole."""
    mode = "volume" if session.display.mode.startswith("mpr_") else session.display.mode
    return session.picture(camera, width, height, BACKGROUND, mode=mode)


def _tiled(images: list[bytes], width: int, height: int) -> bytes:
    rows = -(-len(images) // _TILES_ACROSS)
    sheet = Image.new("RGB", (width * min(len(images), _TILES_ACROSS), height * rows), BACKGROUND)
    for number, image in enumerate(images):
        sheet.paste(
            Image.open(io.BytesIO(image)), (number % _TILES_ACROSS * width, number // _TILES_ACROSS * height)
        )
    data = io.BytesIO()
    sheet.save(data, "PNG", compress_level=1)
    return data.getvalue()
