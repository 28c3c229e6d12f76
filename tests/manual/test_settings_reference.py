import json
import subprocess
import sys

import pytest

from scripts.settings_reference import DOCS, reference


def stored_schema():
    return json.loads((DOCS / "site.schema.json").read_text(encoding="utf-8"))


def test_the_schema_is_current():
    code = "import json, scripts.settings_reference as script; print(json.dumps(script.described_schema()))"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=DOCS.parent)
    assert stored_schema() == json.loads(printed), "run scripts/write-schema"


def test_the_page_of_settings_is_current():
    page = (DOCS / "settings.md").read_text(encoding="utf-8")
    assert page == reference(stored_schema()), "run scripts/write-schema"


def test_every_key_of_every_shape_has_a_row():
    schema = stored_schema()
    keys = [key for shape in (schema, *schema["$defs"].values()) for key in shape["properties"]]
    rows = [line.split("`")[1] for line in reference(schema).splitlines() if line.startswith("| `")]
    assert sorted(rows) == sorted(keys)


def test_a_setting_needs_a_description():
    schema = stored_schema()
    del schema["$defs"]["Camera"]["properties"]["fov"]["description"]
    with pytest.raises(ValueError, match=r"cases\.<id>\.camera\.fov needs a docstring"):
        reference(schema)
