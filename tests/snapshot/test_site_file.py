import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from sceneboard.problems import InputError
from sceneboard.snapshot.site_file import read_site_config
from tests.snapshots import standings_of, write_snapshot

ROOT = Path(__file__).parents[2]
TABLE = "track,model,case,score\nt,a,x,1\n"


def test_ids_stay_text_and_keys_and_values_may_be_spelled_freely(tmp_path):
    site = """
Title: 2027
authors: The maintainers
models:
  007: &base {Open-Weights: yes, provider: NO}
  1.10: {<<: *base, provider: ON}
  bare:
tracks:
  t: {Better: Lower, weights: {a: 20%, b: .8}, description: }
"""
    config = read_site_config(write_snapshot(tmp_path, None, site))
    assert (config.title, config.authors[0].name) == ("2027", "The maintainers")
    assert {name: (model.provider, model.open_weights) for name, model in config.models.items()} == {
        "007": ("NO", True),
        "1.10": ("ON", True),
        "bare": ("", False),
    }
    assert (config.tracks["t"].better, config.tracks["t"].weights) == ("lower", {"a": 0.2, "b": 0.8})


@pytest.mark.parametrize(
    ("site", "expected"),
    [
        ("title: A\ntitel: B", "line 2 (titel): unknown key 'titel'.\n  Fix: did you mean 'title'?"),
        (
            "tracks:\n  t:\n    weights: {a: 0.5, b: 0.4}",
            "line 3 (tracks.t.weights): the weights sum to 0.9, not 1",
        ),
        ("tracks: {t: {weights: {a: .nan}}}", "is not a number"),
        ("tracks: {t: {better: more}}", "should be 'higher' or 'lower', not 'more'"),
        ("title: A\ntitle: B", "line 2 (title): this key appears twice"),
        ("title: A: B", "line 1: this is not valid YAML"),
        ("- a", "key: value"),
        ("links: {paper: 'javascript:alert(1)'}", "must start with https://"),
        ("tracks: {T: {better: lower}}", "did you mean 't'?"),
        ("tracks: {t: {components: {look: Look}}}", "no table has a column 'look'"),
        ("tracks: {t: {range: [2, 3]}}", "outside the track's range"),
        ("tracks: {t: {}, all: {combine: {u: 1}}}", "no results for track 'u'"),
        ("cases: {xx: {private: true}}", "no results for case 'xx'"),
        ("columns: {method: model}", "our name first"),
        ("a: " + "[" * 50_000, "nesting depth"),
        ("- " * 200_000, "nesting depth"),
        ("a: &a [*a]", "nested over 20 deep"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_settings_are_explained(tmp_path, site, expected):
    with pytest.raises(InputError) as caught:
        standings_of(write_snapshot(tmp_path, TABLE, site))
    assert expected in str(caught.value) and "site.yaml" in str(caught.value)


def test_the_published_schema_accepts_every_example():
    schema = json.loads((ROOT / "docs/site.schema.json").read_text())
    examples = [*ROOT.glob("snapshot/site.yaml"), *ROOT.glob("examples/*/site.yaml")]
    assert examples
    for path in examples:
        jsonschema.validate(json.loads(json.dumps(yaml.safe_load(path.read_text()), default=str)), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"titel": "A"}, schema)


def test_a_remark_in_place_of_a_colour_is_no_colour(tmp_path):
    (tmp_path / "site.yaml").write_text("accent: #add one later\n")
    assert read_site_config(tmp_path).accent is None


def test_a_colour_needs_no_quotes(tmp_path):
    text = "title: Ünï 🧱\ntagline: #123 to do\naccent: #2f6f5e\nmodels:\n  heron:\n    color: #a00 # red\n"
    (tmp_path / "site.yaml").write_text(text, encoding="utf-8")
    config = read_site_config(tmp_path)
    assert (config.tagline, config.accent, config.models["heron"].color) == ("", "#2f6f5e", "#a00")


def test_ids_read_as_a_table_reads_them_in_either_unicode_form(tmp_path):
    (tmp_path / "site.yaml").write_text("cases: {cafe\u0301: {}}\nhero: {case: cafe\u0301}", encoding="utf-8")
    config = read_site_config(tmp_path)
    assert [*config.cases, config.hero.case] == ["caf\xe9", "caf\xe9"]


def test_two_faults_in_one_setting_do_not_cost_its_track(tmp_path):
    site = "tracks: {t: {range: [low, high]}, all: {combine: {t: 1}}}"
    with pytest.raises(InputError) as error:
        standings_of(write_snapshot(tmp_path, "model,case,score\na,x,1\n", site))
    assert [problem.place for problem in error.value.problems] == [
        "line 1 (tracks.t.range.0)",
        "line 1 (tracks.t.range.1)",
    ]
