"""Writes the JSON Schema of site.yaml, and from it the manual's page of settings."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sceneboard.model.setting_values import Settings

Schema = dict[str, Any]

DOCS = Path(__file__).parents[1] / "docs"
OPENING = """\
<!-- scripts/write-schema writes this page from the docstrings in sceneboard/model/. Edit those. -->

# All settings

This page lists every key of `site.yaml`, the settings file at the top of a [snapshot](snapshot.md).
Write only the keys that you need:

```yaml
title: Blocks
links: {code: https://example.org/blocks}
tracks:
  overlap: {name: Overlap, range: [0, 1]}
models:
  heron: {name: Heron 3, provider: Reedmarsh}
```

A heading such as `tracks.<id>` means the keys under each entry of `tracks`; above, the id is `overlap`.
An unknown key is an error. [`snapshot/site.yaml`](../snapshot/site.yaml) is a full example.

An editor can complete and check the keys from [`site.schema.json`](site.schema.json), if your file starts
with `# yaml-language-server: $schema=path/to/site.schema.json`.

## Top level
"""
GUIDES = {
    "cases": "explorer.md",
    "credits": "explorer.md",
    "hero": "pages.md",
    "ignore": "tables.md",
    "methods": "metrics.md",
    "metrics": "metrics.md",
    "models": "models.md",
    "originals": "explorer.md",
    "prices": "costs.md",
    "review": "paper.md",
    "scenes": "formats.md",
    "space": "publishing.md",
    "submissions": "submissions.md",
    "teaser": "paper.md",
    "tracks": "numbers.md",
}
"""The page that explains each top-level key."""
KEYED_BY_PATTERN = ("credits", "scenes")
_TYPE_NAMES = {"string": "text", "number": "number", "integer": "whole number", "boolean": "`true`, `false`"}


def reference(schema: Schema) -> str:
    return "\n".join([OPENING, *_tables(schema, "", schema["$defs"])])


def _tables(shape: Schema, path: str, shapes: Schema) -> Iterator[str]:
    """The table of one shape's keys, then a section for each key that has keys of its own."""
    sections = []
    yield "| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |"
    for key, field in shape["properties"].items():
        place = f"{path}.{key}".lstrip(".")
        if "description" not in field:
            raise ValueError(f"The setting {place} needs a docstring.")
        if inner := _inner_shape(field):
            if any("additionalProperties" in option for option in _options(field)):
                place += ".<pattern>" if key in KEYED_BY_PATTERN else ".<id>"
            sections.append((place, shapes[inner]))
        value = f"[keys](#{''.join(c for c in place if c not in '.<>')})" if inner else _value(field)
        default = "Required" if key in shape.get("required", ()) else _default(field)
        yield f"| `{key}` | {value} | {default} | {_one_line(field['description'])} |"
    yield ""
    for place, inner_shape in sections:
        yield f"{'###' if path else '##'} `{place}`\n"
        guide = GUIDES.get(place.partition(".")[0]) if not path else None
        words = [_one_line(inner_shape.get("description", "")), guide and f"See [{guide}]({guide})."]
        if any(words):
            yield " ".join(filter(None, words)) + "\n"
        yield from _tables(inner_shape, place, shapes)


def _options(field: Schema) -> list[Schema]:
    """The forms that a value may take, other than being left out."""
    if "anyOf" not in field:
        return [] if field.get("type") == "null" else [field]
    return [form for option in field["anyOf"] for form in _options(option)]


def _inner_shape(field: Schema) -> str:
    for option in _options(field):
        if "$ref" in option:
            return str(option["$ref"]).rpartition("/")[2]
        held = option.get("items") or option.get("additionalProperties")
        if isinstance(held, dict) and (name := _inner_shape(held)):
            return name
    return ""


def _value(field: Schema) -> str:
    options = _options(field)
    if choices := [choice for option in options for choice in option.get("enum", ())]:
        return ", ".join(f"`{choice}`" for choice in dict.fromkeys(map(str.lower, choices)))
    return " or ".join(map(_form, reversed(options)))


def _form(option: Schema) -> str:
    if "prefixItems" in option:
        return f"list of {len(option['prefixItems'])} numbers"
    if option["type"] == "array":
        return "list"
    if option["type"] == "object":
        held = option["additionalProperties"]
        return f"`{{name: {_value(held) if isinstance(held, dict) else 'value'}}}`"
    if option.get("pattern", "").startswith("^#"):
        return '`"#rrggbb"`'
    return option.get("format") or _TYPE_NAMES[option["type"]]


def _default(field: Schema) -> str:
    default = field.get("default")
    if default in (None, "", [], {}):
        return ""
    return f"`{default if isinstance(default, str) else json.dumps(default)}`"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def described_schema() -> Schema:
    """With each setting's docstring. Call it in a new process, before the settings have been imported."""
    # Reading the docstrings would slow the start of every command, so only this script asks for it.
    Settings.model_config["use_attribute_docstrings"] = True
    from sceneboard.model.settings import SiteConfig

    return SiteConfig.model_json_schema()


def main() -> None:
    schema = described_schema()
    (DOCS / "site.schema.json").write_text(json.dumps(schema, indent=2) + "\n", encoding="utf-8")
    (DOCS / "settings.md").write_text(reference(schema), encoding="utf-8")


if __name__ == "__main__":
    main()
