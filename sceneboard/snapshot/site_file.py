"""Reads site.yaml, and says on which line each fault is."""

import re
from pathlib import Path
from typing import Any
from unicodedata import normalize

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sceneboard.files import contained, read_text
from sceneboard.model.setting_values import Settings
from sceneboard.model.settings import SiteConfig
from sceneboard.model.spelling import fold, suggestion
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.wording import name_some

MOST_MEGABYTES = 20
MOST_VALUES = 2_000_000
DEEPEST = 20
_KEYED_BY_ID = (("models",), ("cases",), ("tracks",), ("metrics",), ("methods",))
_COLOUR_KEYS = ("accent", "color", "colour")
_BARE_COLOUR = re.compile(r" +(#(?:[0-9a-fA-F]{3}){1,2})[ \t]*(?:#|\r?$)", re.MULTILINE)

Address = tuple[str | int, ...]


def site_file(folder: Path) -> Path:
    """The snapshot's settings file, or where it would be."""
    return next(iter(_site_files(folder)), folder / "site.yaml")


def _site_files(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*")) if path.name.lower() in ("site.yaml", "site.yml")]


def read_site_config(folder: Path, problems: Problems | None = None) -> SiteConfig:
    """Given `problems`, faults go there and the sound settings come back, so that reading can go on."""
    path = site_file(folder)
    if not path.exists() and not path.is_symlink():
        return SiteConfig()
    texts = {file: read_text(contained(file, folder), MOST_MEGABYTES) for file in _site_files(folder)}
    if len(set(texts.values())) > 1:
        message = f"there is more than one settings file: {name_some(file.name for file in texts)}."
        raise InputError(Problem(folder, "", message, "merge them into site.yaml, and remove the rest."))
    document = YamlText(texts[path], path)
    try:
        config = SiteConfig.model_validate(document.value or {})
    except ValidationError as error:
        document.problems += [_explain(detail, document) for detail in error.errors()]
        config = _without_faults(document, error)
    if problems is None and document.problems:
        raise InputError(*document.problems)
    if problems:
        problems.found += document.problems
    return config


def _without_faults(document: "YamlText", error: ValidationError) -> SiteConfig:
    # All are found before any is removed, since two faults may lie in one setting.
    faulty = [_setting_at(detail["loc"], document.value) for detail in error.errors()]
    for holder, key in faulty:
        holder.pop(key, None)
    try:
        return SiteConfig.model_validate(document.value)
    except ValidationError:
        raise InputError(*document.problems) from error


def _setting_at(address: Address, value: Any) -> tuple[dict[str, Any], str]:
    """The innermost mapping that `address` leads into, and the key there as the author spelled it."""
    holder: dict[str, Any] = {}
    key = ""
    for part in map(str, address):
        if not isinstance(value, dict):
            break
        name = part if part in value else {fold(own): own for own in value}.get(fold(part))
        if name is None:
            break
        holder, key, value = value, name, value[name]
    return holder, key


class YamlText:
    """YAML with every scalar kept as text, so that ids such as 007, 1.10 and NO stay names."""

    def __init__(self, text: str, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self._lines: dict[Address, int] = {}
        self._count = 0
        self._text = text
        try:
            roots = [root for root in yaml.compose_all(text, Loader=yaml.CSafeLoader) if root.value != ""]
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            message = f"this is not valid YAML: {getattr(error, 'problem', None) or error}."
            fix = "indent with spaces, and put quotes around text that holds ': ' or starts with a symbol."
            raise InputError(Problem(path, f"line {mark.line + 1}" if mark else "", message, fix)) from error
        if len(roots) > 1:
            place, message = f"line {roots[1].start_mark.line + 1}", "a second YAML document starts here."
            raise InputError(Problem(path, place, message, "remove the `---` above it, and merge the two."))
        self.value = self._plain(roots[0], ()) if roots else None

    def place(self, address: Address) -> str:
        dotted = ".".join(map(str, address))
        folded = tuple(fold(str(key)) for key in address)
        lines = (self._lines.get(folded[:length]) for length in range(len(address), 0, -1))
        line = next(filter(None, lines), None)
        return f"line {line} ({dotted})" if line else dotted

    def _report(self, address: Address, message: str, fix: str) -> None:
        self.problems.append(Problem(self.path, self.place(address), message, fix))

    def _plain(self, node: yaml.Node, address: Address) -> Any:
        self._count += 1
        if len(address) > DEEPEST or self._count > MOST_VALUES:
            message = f"it is nested over {DEEPEST} deep or expands to over {MOST_VALUES:,} values."
            raise InputError(Problem(self.path, "", message, "flatten it, and remove aliases of aliases."))
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, address)
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*address, index)) for index, item in enumerate(node.value)]
        return None if node.tag.endswith(":null") else normalize("NFC", node.value)

    def _mapping(self, node: yaml.MappingNode, address: Address) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key_node, value_node in node.value:
            key = (
                normalize("NFC", key_node.value.strip()) if isinstance(key_node, yaml.ScalarNode) else "[...]"
            )
            here = (*address, key)
            self._lines[tuple(fold(str(part)) for part in here)] = key_node.start_mark.line + 1
            value = self._plain(value_node, here)
            bases = value if isinstance(value, list) else [value]
            if key_node.tag.endswith(":merge") and all(isinstance(base, dict) for base in bases):
                for base in bases:
                    merged = base | merged
                continue
            if key in own:
                self._report(here, "this key appears twice.", "keep one of them.")
            # A blank value counts as absent, which here would publish the case.
            if value is None and _is_private_mark(here):
                self._report(here, "this has no value.", "write `private: true`, or false.")
            # YAML takes an unquoted #2f6f5e for a comment.
            if value is None and key.lower() in _COLOUR_KEYS:
                colour = _BARE_COLOUR.match(self._text, value_node.end_mark.index)
                value = colour and colour[1]
            own[key] = {} if value is None and address in _KEYED_BY_ID else value
        return {key: value for key, value in (merged | own).items() if value is not None}


def _is_private_mark(address: Address) -> bool:
    """Whether this is `cases.<id>.private`, in any spelling."""
    return len(address) == 3 and fold(str(address[0])) == "cases" and "private" in fold(str(address[2]))


def _explain(error: ErrorDetails, document: YamlText) -> Problem:
    place = document.place(error["loc"])
    if error["type"] == "extra_forbidden":
        key = str(error["loc"][-1])
        known = (name for shape in Settings.__subclasses__() for name in shape.model_fields if name != key)
        fix = f"{suggestion(key, known)}remove it, or check its indentation. docs/settings.md lists the keys."
        return Problem(document.path, place, f"unknown key '{key}'.", fix)
    if error["type"] == "missing":
        return Problem(document.path, place, "this is required.", "add it.")
    if error["type"] == "value_error":
        message = error["msg"].removeprefix("Value error, ")
    elif error["type"] in ("model_type", "dict_type"):
        message = "this should be a set of `key: value` lines"
    else:
        found = f", not {error['input'][:60]!r}" if isinstance(error["input"], str) else ""
        message = error["msg"].replace("Input should", "this should") + found
    return Problem(
        document.path, place, f"{message}.", "correct the value. docs/settings.md describes each key."
    )
