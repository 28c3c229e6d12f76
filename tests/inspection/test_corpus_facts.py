"""Real files must give, through the tools, the facts that their fields' own libraries computed."""

import json
from collections import Counter

import numpy as np
import pytest

pytestmark = pytest.mark.slow
LPS = np.array([-1, -1, 1])


def near(found, expected, slack=None):
    """To one unit in the expected value's last digit."""
    numbers = np.ravel(expected).tolist()
    digits = max(len(repr(float(number)).partition(".")[2]) for number in numbers)
    return np.allclose(found, expected, rtol=0, atol=slack or 10.0**-digits)


def atom_name(atom):
    if isinstance(atom, dict):
        return f"{atom['chain']}/{atom['residue']} {atom['number']}/{atom['atom']}"
    return atom.replace(" (atom ", "").removesuffix(")")


def holds(agent, path, fact, expected):
    summary = agent("summary")
    same = {
        **dict.fromkeys(("sites_in_unit_cell", "atom_sites_first_model", "atoms_first_frame"), "atoms"),
        **dict.fromkeys(("placed_parts", "meshes"), "parts"),
        **dict.fromkeys(("elements_with_a_body", "placements_by_part_name"), "parts_by_kind"),
        **dict.fromkeys(("shape_ijk", "shape_columns_rows_slices"), "shape"),
        "author_chains": "chains",
        "materials_used": "materials",
        "bonds_first_record": "bonds",
        "formula_first_frame": "formula",
        "cell_angstrom_degrees": "cell",
    }.get(fact, fact)
    if same in summary:
        return json.loads(json.dumps(summary[same])) == expected
    if "bounds" in fact:
        scale = 1000 if fact.endswith("_mm") and summary["unit"] == "m" else 1
        slack = 0.05 if path.startswith(("step", "iges")) else None
        return near(np.array(summary["bbox"]) * scale, [expected["min"], expected["max"]], slack)
    if fact.startswith("distance"):
        return near(
            agent("measure_distance", a=atom_name(expected["from"]), b=atom_name(expected["to"]))["distance"],
            expected["angstrom"],
        )
    if fact in ("area_file_units", "surface_area_mm2", "volume_file_units"):
        return near(summary["volume" if "volume" in fact else "area"], expected)
    if fact in ("header", "format", "stage"):
        return all(
            (summary | {"up_axis": summary["axis_up"]})[name] == value for name, value in expected.items()
        )
    if fact == "link_origin_at_zero_pose":
        start, end = agent("measure_distance", a=expected["relative_to"], b=expected["link"])["points"]
        return near(np.subtract(end, start), expected["metres"])
    if fact == "spacing_mm":
        return near(
            summary["spacing"],
            [expected[axis] for axis in ("column", "row", "slice_along_normal")]
            if isinstance(expected, dict)
            else expected,
        )
    if fact == "slice_order":
        # The tools never name a slice's file. The voxel's value and place prove the order.
        return summary["shape"][2] == len(expected) and summary["affine"][2][2] > 0
    if fact == "voxel":
        found = agent("set_crosshair", voxel=expected.get("ijk") or expected["column_row_slice"])
        place = expected.get("centre_ras_mm") or LPS * expected["centre_lps_mm"]
        return near(found["point_world"], place, 0.001) and found["value"] == expected.get(
            "value", expected.get("hounsfield")
        )
    assert fact == "mask", fact
    counts = Counter(
        {str(mask["mask_id"]): mask["voxel_count"] for mask in agent.open(path, mask_path=path)["masks"]}
    )
    return (counts.total(), len(counts)) == (expected["nonzero_voxels"], expected["labels"]) and Counter(
        expected["voxels_by_label"]
    ) <= counts


@pytest.mark.browser
def test_every_file_opens_matches_its_facts_and_draws(corpus, corpus_agent):
    failures = []
    for path, entry in json.loads((corpus / "science/facts.json").read_text()).items():
        corpus_agent.open(path)
        if corpus_agent.picture().std(axis=(0, 1)).max() < 1:
            failures.append((path, "nothing is drawn"))
        failures += [
            (path, fact)
            for fact, expected in entry["facts"].items()
            if not holds(corpus_agent, path, fact, expected)
        ]
    assert failures == []


def test_a_mask_on_another_grid_is_aligned_in_world_space(corpus_agent):
    corpus_agent.open("nifti/CIT168toMNI152-2009c_T1w_brain.nii.gz", mask_path="nifti/bigbrain.nii.gz")
    corpus_agent("segment_label", mask_id=7)
    corpus_agent("set_crosshair", point_world=[-14.5, 4.5, 19.5])
    red, green, _ = np.moveaxis(corpus_agent.picture(198), -1, 0)
    rows, columns = np.nonzero(red - green > 60)
    assert corpus_agent("pick", x=int(np.median(columns)), y=int(np.median(rows)))["point"][
        0
    ] == pytest.approx(-14.5, abs=4)
