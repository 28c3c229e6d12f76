"""Holds an agent's open sessions, and hands each tool call to the right one."""

from contextlib import ExitStack
from pathlib import Path

from sceneboard.artifacts.converting import read_mask
from sceneboard.artifacts.geometry import Volume
from sceneboard.artifacts.source import Source
from sceneboard.inspection.access import Shelf
from sceneboard.inspection.assets import read_for_inspection
from sceneboard.inspection.canvas import Canvas
from sceneboard.inspection.catalogue import TOOLS, Json, Reply, ToolError
from sceneboard.inspection.frames import stated_frame
from sceneboard.inspection.segmenting.models import Segmenter
from sceneboard.inspection.session import Session

MOST_SESSIONS = 4


class Workbench(ExitStack):
    """The sessions on the files of `shelf`, which share one browser. Use it from a single thread."""

    def __init__(self, shelf: Shelf, segmenter: Segmenter | None = None) -> None:
        super().__init__()
        self.shelf, self._segmenter = shelf, segmenter
        self._canvas = self.enter_context(Canvas())
        self._sessions: dict[str, Session] = {}

    @property
    def segmenter(self) -> Segmenter:
        """For the text-prompted tools. Raises ToolError if there is none."""
        if self._segmenter is None:
            raise ToolError("This server was started without --segmentation.")
        return self._segmenter

    def call(self, name: str, arguments: Json) -> Reply:
        """Run a tool, such as `sv3d_render`. Raises ToolError for bad arguments or an unknown session."""
        tool = TOOLS[name]
        given = tool.validated(arguments)
        if tool.takes_session:
            given["session"] = self._renewed(given.pop("session_id"))
        if tool.takes_workbench:
            given["workbench"] = self
        answer = tool.function(**given)
        if tool.takes_session:
            # A model may take longer to answer than the lease lasts.
            given["session"].lease.renew()
        return answer if isinstance(answer, Reply) else Reply(answer)

    def open_session(self, path: Path, mask_path: Path | None, seconds: float) -> tuple[str, Session]:
        """Read a file, and return the id of its session and the session. It closes after `seconds` unused."""
        self._expire()
        if len(self._sessions) >= MOST_SESSIONS:
            raise ToolError(f"{MOST_SESSIONS} scenes are open already. Close one first.")
        source = self.source(path)
        asset, focus = read_for_inspection(source)
        if mask_path and not isinstance(asset, Volume):
            raise ToolError("Only a volume takes a mask.")
        mask = read_mask(mask_path, source) if mask_path else None
        session = Session(self._canvas, path, asset, mask, seconds, focus, source)
        self._sessions[session.lease.id] = session
        return session.lease.id, session

    def source(self, path: Path) -> Source:
        """A file to read, with the up axis and unit that its snapshot gives it."""
        root = self.shelf.root.resolve()
        return Source(path, root, self.shelf.may_read, stated_frame(path, root))

    def close_session(self, session_id: str) -> bool:
        """Returns whether there was such a session."""
        return self._sessions.pop(session_id, None) is not None

    def _renewed(self, session_id: str) -> Session:
        self._expire()
        if session_id not in self._sessions:
            raise ToolError(f"No scene is open as '{session_id[:40]}'. It may have expired; open it again.")
        self._sessions[session_id].lease.renew()
        return self._sessions[session_id]

    def _expire(self) -> None:
        self._sessions = {name: each for name, each in self._sessions.items() if each.lease.remaining >= 0}
