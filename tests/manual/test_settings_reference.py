import pytest

from sceneboard.model.settings import SiteConfig
from scripts.settings_reference import DOCS, reference


def test_the_page_of_settings_is_current():
    page = (DOCS / "settings.md").read_text(encoding="utf-8")
    assert page == reference(SiteConfig.model_json_schema()), "run scripts/write-schema"


def test_every_key_of_every_shape_has_a_row():
    schema = SiteConfig.model_json_schema()
    keys = [key for shape in (schema, *schema["$defs"].values()) for key in shape["properties"]]
    rows = [line.split("`")[1] for line in reference(schema).splitlines() if line.startswith("| `")]
    assert sorted(rows) == sorted(keys)


def test_a_setting_needs_a_description():
    schema = SiteConfig.model_json_schema()
    del schema["$defs"]["Camera"]["properties"]["fov"]["description"]
    with pytest.raises(ValueError, match=r"cases\.<id>\.camera\.fov needs a docstring"):
        reference(schema)
