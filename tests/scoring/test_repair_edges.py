"""Each of Repair F1's tolerances, from just inside and just outside."""

import pytest

from tests.scoring.samples import actor, counts

SHED, KEG = actor("shed", -800, mesh="Shed"), actor("keg", mesh="Keg", extent=(100, 100, 100))


def altered(part, name, values):
    return KEG | {part: KEG[part] | {name: values}}


@pytest.mark.parametrize(
    ("part", "name", "inside", "outside"),
    [
        ("transform", "location_cm", [3, 4, 0], [3, 4.01, 0]),
        ("transform", "rotation_deg", [0, 5, 0], [0, 5.01, 0]),
        ("transform", "scale", [1, 1.05, 0.95], [1, 1.0501, 1]),
        ("bounds", "origin_cm", [0, 0, 105], [0, 0, 105.01]),
        ("bounds", "extent_cm", [105, 95, 100], [100, 94.99, 100]),
    ],
)
def test_a_hit_is_within_5_cm_5_degrees_and_5_percent(part, name, inside, outside):
    assert [counts([], [KEG], [altered(part, name, given)]) for given in (inside, outside)] == [
        (1, 0, 0),
        (0, 1, 1),
    ]


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [
        ("location_cm", [0.1, 0.1, 0.1], [0.101, 0, 0]),
        ("rotation_deg", [0, 0.0099, 0], [0, 0.0101, 0]),
        ("scale", [1.000099, 1, 1], [1.000101, 1, 1]),
    ],
)
def test_a_bystander_is_wrong_once_it_has_moved_past_the_noise(name, inside, outside):
    found = [
        counts([KEG], [KEG, SHED], [altered("transform", name, given), SHED]) for given in (inside, outside)
    ]
    assert found == [(1, 0, 0), (1, 0, 1)]
