"""Reads tables that are lists of objects: JSON, JSON Lines and YAML."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from sceneboard.files import read_text
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.cells import Numeral
from sceneboard.snapshot.site_file import YamlText
from sceneboard.snapshot.tables.layout import MOST_COLUMNS, MOST_MEGABYTES, empty_table
from sceneboard.wording import name_some

# Numbers stay as typed, so that a case named 1.10 is not read as 1.1.
_JSON = json.JSONDecoder(parse_float=Numeral, parse_int=str, parse_constant=str)


def parse_json(text: str, path: Path, first_line: int = 1, decoder: json.JSONDecoder = _JSON) -> Any:
    """Raises InputError with the place of a fault. `first_line` is where `text` starts in the file."""
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        message = f"this is not valid JSON: {error.msg}."
        raise InputError(Problem(path, place, message, "correct it, or export the file again.")) from error
    except RecursionError as error:
        message = "the JSON is nested too deeply."
        raise InputError(Problem(path, f"line {first_line}", message, "flatten it.")) from error


def read_json_lines(path: Path, decoder: json.JSONDecoder = _JSON) -> dict[int, Any]:
    """Each line's value by line number."""
    lines = enumerate(read_text(path, MOST_MEGABYTES).split("\n"), start=1)
    return {number: parse_json(line, path, number, decoder) for number, line in lines if line.strip()}


def read_json(path: Path) -> pd.DataFrame:
    """A table from a JSON array with an object for each row."""
    return _from_array(path, parse_json(read_text(path, MOST_MEGABYTES), path))


def read_jsonl(path: Path) -> pd.DataFrame:
    """A table from a file with one JSON object on each line."""
    return _from_records(path, read_json_lines(path))


def read_yaml(path: Path) -> pd.DataFrame:
    """A table from a YAML list with a mapping for each row."""
    document = YamlText(read_text(path, MOST_MEGABYTES), path)
    if document.problems:
        raise InputError(*document.problems)
    return _from_array(path, document.value)


def _from_array(path: Path, records: Any) -> pd.DataFrame:
    if not isinstance(records, list):
        fix = 'write one object per trial: [{"model": "a", "case": "b", "score": 0.5}].'
        if isinstance(records, dict) and path.suffix.lower() == ".json":
            fix += (
                f" Or give `sceneboard init --from` the keys that lead to the results, as in "
                f"'{path.name}#{{model}}/{{case}}'. Its top has {name_some(records)}."
            )
        raise InputError(Problem(path, "", "the table must be an array of objects.", fix))
    return _from_records(path, dict(enumerate(records, start=1)))


def _from_records(path: Path, records: dict[int, Any]) -> pd.DataFrame:
    if not records:
        raise empty_table(path)
    for number, record in records.items():
        if not isinstance(record, dict):
            fix = 'write each trial as {"model": "a", "case": "b", "score": 0.5}.'
            raise InputError(Problem(path, f"row {number}", "this is not an object.", fix))
    if len({key for record in records.values() for key in record}) > MOST_COLUMNS:
        raise InputError(Problem(path, "", f"it has over {MOST_COLUMNS:,} keys.", "drop the unused ones."))
    return pd.DataFrame(list(records.values()), index=list(records), dtype=object)
