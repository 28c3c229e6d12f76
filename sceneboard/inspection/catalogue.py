"""Makes tools of plain functions: the signature is the schema, and the docstring the description."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

Json = dict[str, Any]
Point = Annotated[list[Annotated[float, Field(ge=-1e15, le=1e15)]], Field(min_length=3, max_length=3)]
Share = Annotated[float, Field(ge=0, le=1)]


class ToolError(Exception):
    """A call that cannot be carried out. The agent gets the message, and the server goes on."""


@dataclass(frozen=True)
class Reply:
    result: Json
    images: list[bytes] = field(default_factory=list)
    """PNG files."""


Function = TypeVar("Function", bound=Callable[..., Json | Reply])


@dataclass(frozen=True)
class Tool:
    """The function may take the `workbench`, and a `session`, which callers name by `session_id`."""

    function: Callable[..., Json | Reply]

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @property
    def takes_session(self) -> bool:
        return "session" in inspect.signature(self.function).parameters

    @property
    def takes_workbench(self) -> bool:
        return "workbench" in inspect.signature(self.function).parameters

    @cached_property
    def arguments(self) -> type[BaseModel]:
        parameters = inspect.signature(self.function).parameters.values()
        rest = [each for each in parameters if each.name not in ("workbench", "session")]
        fields: Json = {"session_id": (str, ...)} if self.takes_session else {}
        fields |= {
            each.name: (each.annotation, ... if each.default is each.empty else each.default) for each in rest
        }
        return create_model(
            self.function.__name__, __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **fields
        )

    def validated(self, given: Json) -> Json:
        """An agent's arguments, checked and with defaults filled in. Raises ToolError for bad ones."""
        # ScienceVision's own server wraps the arguments in one object, so its agents may do the same.
        given = given["args"] if list(given) == ["args"] and isinstance(given["args"], dict) else given
        try:
            return dict(self.arguments.model_validate(given))
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
            raise ToolError("; ".join(faults) + ".") from error


TOOLS: dict[str, Tool] = {}


def tool(function: Function) -> Function:
    """Offer a function to agents as `sv3d_<its name>`. Its docstring is the description that they read."""
    TOOLS[f"sv3d_{function.__name__}"] = Tool(function)
    return function


def folder_tool(function: Function) -> Function:
    """As `tool`, for one that opens no scene. ScienceVision names those `sv_<its name>`."""
    TOOLS[f"sv_{function.__name__}"] = Tool(function)
    return function
