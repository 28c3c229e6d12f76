"""The kinds of value that site.yaml holds, read as people type them."""

import datetime
import math
import re
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from sceneboard.model.spelling import fold, read_date, read_number

UNKNOWN = "?"
"""What `init` writes where it cannot tell. The build stops until the author has replaced it."""


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _any_spelling_of_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        names = {fold(name): name for name in cls.model_fields if name not in value}
        return {names.pop(fold(str(key)), key): item for key, item in value.items()}


def _web_address(text: str) -> str:
    parts = urlsplit(text.strip())
    if parts.scheme not in ("http", "https", "mailto"):
        raise ValueError("a link must start with https://, http:// or mailto:")
    return text.strip()


def _sums_to_one(weights: dict[str, float]) -> dict[str, float]:
    total = math.fsum(weights.values())
    if weights and abs(total - 1) > 1e-6:
        raise ValueError(f"the weights sum to {total:.6g}, not 1")
    return weights


def listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _spelled_number(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    # Thirds have no decimal, and three of 0.333 do not sum to 1.
    fraction = re.fullmatch(r"\s*(\d{1,9})\s*/\s*([1-9]\d{0,8})\s*", value)
    return int(fraction[1]) / int(fraction[2]) if fraction else read_number(value)


def _spelled_date(value: Any) -> Any:
    return read_date(value) if isinstance(value, str) else value


def _settled(better: Any) -> Any:
    if better == UNKNOWN:
        raise ValueError("which way is better is still open. Write higher or lower in place of the ?")
    return better


Number = Annotated[float, BeforeValidator(_spelled_number)]
Date = Annotated[datetime.date, BeforeValidator(_spelled_date)]
Link = Annotated[str, AfterValidator(_web_address)]
Colour = Annotated[str, Field(pattern=r"^#(?:[0-9a-fA-F]{3}){1,2}$")]
Amount = Annotated[float, Field(ge=0), BeforeValidator(_spelled_number)]
_Fraction = Annotated[str, Field(pattern=r"^\d+/\d+$")]
_Weight = Annotated[
    float, Field(ge=0), BeforeValidator(_spelled_number, json_schema_input_type=Amount | _Fraction)
]
Weights = Annotated[dict[str, _Weight], AfterValidator(_sums_to_one)]
Point = tuple[float, float, float]
Texts = Annotated[list[str], BeforeValidator(listed, json_schema_input_type=list[str] | str)]
AnyCase = BeforeValidator(_lowered)
Better = Annotated[Literal["higher", "lower"], AnyCase, BeforeValidator(_settled)]
