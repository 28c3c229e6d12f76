"""The `images` and `masks` scorers against closed forms."""

import io
import math

import nibabel
import numpy as np
import pytest
import pyvips
from PIL import ExifTags, Image, ImageOps
from pytest import approx
from scipy.ndimage import gaussian_filter

from sceneboard.scoring.images import scorer as images
from tests.gltf.models import encoded
from tests.measuring.shapes import noisy, png


def flat(*levels, size=(16, 20)):
    return np.full((*size, len(levels)), levels, np.uint8)


def pictures(**by_owner):
    return {
        f"outputs/c/{owner.replace('truth', 'ground-truth')}/view-{at}.png": png(levels)
        for owner, views in by_owner.items()
        for at, levels in enumerate(views)
    }


@pytest.mark.parametrize("most_kept", [0, 10**6])
def test_psnr_is_averaged_over_pictures_and_not_over_errors(scored, monkeypatch, most_kept):
    monkeypatch.setattr(images, "MOST_KEPT_BYTES", most_kept)
    files = pictures(truth=[flat(0, 0, 0)] * 2, heron=[flat(51, 51, 51), flat(255, 0, 0)])
    assert scored("images", files)[0]["heron"]["psnr"] == approx(
        (20 * math.log10(5) + 10 * math.log10(3)) / 2
    )


@pytest.mark.parametrize("size", [(11, 11), (23, 138), (14, 1375), (14, 1376), (12, 2800)])
def test_ssim_and_psnr_follow_their_definitions(scored, size):
    truth = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    own = noisy(truth, 60, 0) // 2
    x, y = truth / 255, own / 255
    mx, my, xx, yy, xy = (
        gaussian_filter(each, (1.5, 1.5, 0), truncate=3.5) for each in (x, y, x * x, y * y, x * y)
    )
    local = (
        (2 * mx * my + 1e-4)
        * (2 * (xy - mx * my) + 9e-4)
        / (mx**2 + my**2 + 1e-4)
        / (xx - mx**2 + yy - my**2 + 9e-4)
    )
    row = scored("images", pictures(truth=[truth], heron=[own]))[0]["heron"]
    assert row["ssim"] == approx(local[5:-5, 5:-5].mean(), abs=3e-7)
    assert row["psnr"] == approx(-10 * math.log10(np.square(x - y).mean()), abs=1e-10)


def test_ssim_of_bright_flat_pictures_loses_nothing_to_rounding(scored):
    row = scored("images", pictures(truth=[flat(255, 255, 255)], heron=[flat(128, 128, 128)]))[0]["heron"]
    assert row["ssim"] == approx((2 * 255 * 128 + 2.55**2) / (255**2 + 128**2 + 2.55**2), abs=3e-7)


def test_identical_pictures_are_capped_and_say_so(scored):
    row = scored("images", pictures(truth=[flat(9, 9, 9)], heron=[flat(9)[..., 0]]))[0]["heron"]
    assert (row["psnr"], row["ssim"], row["said"]) == (
        100,
        approx(1),
        "PSNR is capped at 100 dB for 1 picture.",
    )


def test_alpha_is_laid_over_the_background(scored):
    files = pictures(
        truth=[flat(255, 204, 204)], heron=[flat(255, 0, 0, 51)], tern=[flat(255, 204, 204, 255)]
    )
    assert scored("images", files)[0]["heron"]["psnr"] == 100
    rows, _ = scored("images", files, background="black")
    assert (rows["heron"]["psnr"], rows["tern"]["psnr"]) == (approx(-20 * math.log10(0.8)), 100)


@pytest.mark.parametrize(("bands", "space"), [(1, "grey16"), (3, "rgb16")])
def test_all_sixteen_bits_count(scored, bands, space):
    deep = pyvips.Image.new_from_array(
        np.full((16, 20, bands), 100 * 257 + 50, np.uint16), interpretation=space
    )
    files = pictures(truth=[flat(100, 100, 100)]) | {
        "outputs/c/heron/view-0.png": deep.pngsave_buffer(bitdepth=16)
    }
    assert scored("images", files)[0]["heron"]["psnr"] == approx(20 * math.log10(65535 / 50), abs=1e-3)


def test_a_missing_or_resized_picture_is_never_skipped(scored):
    grey = flat(9, 9, 9)
    rows, _ = scored(
        "images", pictures(truth=[grey] * 2, heron=[grey], tern=[grey, flat(9, 9, 9, size=(20, 16))])
    )
    assert [row["said"] for row in rows.values()] == [
        "The output lacks 1 of the case's 2 pictures.",
        "A picture is 16 × 20 pixels, and should be 20 × 16.",
    ]
    assert scored("images", pictures(truth=[grey] * 2, heron=[grey]), files="*-0")[0]["heron"]["psnr"] == 100


def test_a_scenes_texture_is_not_one_of_the_pictures(scored):
    files = pictures(truth=[flat(9, 9, 9)], heron=[flat(9, 9, 9)])
    scene = {
        "a.obj": "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
        "a.mtl": "newmtl a\nmap_Kd oak.png\n",
        "oak.png": png(flat(1, 2, 3)),
    }
    files |= {f"outputs/c/ground-truth/{name}": content for name, content in scene.items()}
    assert scored("images", files)[0]["heron"]["psnr"] == 100


SPACING = np.diag([2.0, 1, 1, 1])


def slab(start, end, label=1):
    voxels = np.zeros((12, 4, 5), np.uint8)
    voxels[start:end] = label
    return voxels


def nifti(voxels, affine=SPACING):
    return nibabel.Nifti1Image(voxels, affine).to_bytes()


@pytest.fixture
def masks(scored):
    def run(truth, output, affine=SPACING, **options):
        files = {"scenes/c/ground-truth.nii": nifti(truth), "scenes/c/heron.nii": nifti(output, affine)}
        rows, notes = scored("masks", files, **options)
        return rows["heron"] | {"notes": " ".join(notes)}

    return run


def test_dice_counts_voxels_and_hausdorff_millimetres(masks):
    for one, other in ((slab(2, 4), slab(2, 7)), (slab(2, 7), slab(2, 4))):
        row = masks(one, other)
        assert (row["dice"], row["hausdorff95"]) == approx((4 / 7, 6))


def test_hausdorff_is_between_borders_and_passes_over_a_speck(masks):
    solid = np.pad(np.ones((9, 9, 9), np.uint8), 3)
    hollow, specked = solid.copy(), solid.copy()
    hollow[5:10, 5:10, 5:10], specked[0, 0, 0] = 0, 1
    assert masks(solid, hollow)["hausdorff95"] == 2
    assert masks(solid, specked)["hausdorff95"] == 0


def test_a_label_that_one_side_lacks_gets_the_worst_figures(masks):
    diagonal, both = math.hypot(22, 3, 4), slab(0, 3) + slab(6, 9, 2)
    for one, other in ((both, slab(0, 3)), (slab(0, 3), both)):
        row = masks(one, other)
        assert (row["dice"], row["hausdorff95"]) == approx((0.5, diagonal / 2))
    assert masks(both, slab(0, 0))["dice"] == 0


def test_listed_labels_alone_count_and_get_columns(masks):
    row = masks(slab(0, 3) + slab(6, 9, 2), slab(0, 1) + slab(4, 5, 7), labels={1: "Liver", 3: "Cyst"})
    assert (row["dice"], row["dice_1"], row["dice_3"], row["hausdorff95_1"]) == approx((0.75, 0.5, 1, 4))


def test_another_grid_is_matched_by_position(masks):
    mirrored = np.array([[-1.0, 0, 0, 22.5], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
    row = masks(slab(2, 4), slab(2, 4).repeat(2, axis=0)[::-1], mirrored)
    assert (row["dice"], row["notes"]) == (1, "")
    assert "in another place" in masks(slab(2, 4), slab(2, 4), np.eye(4))["notes"]


def test_probabilities_are_no_mask_and_an_empty_truth_blocks(masks):
    assert "not whole numbers" in masks(slab(2, 4), slab(2, 4) * np.float32(0.9))["said"]
    assert masks(slab(0, 0), slab(2, 4))["status"] == "blocked"


def test_a_scans_own_mask_is_what_is_measured(scored):
    files = {
        "ground-truth.nii": slab(0, 12, 80),
        "ground-truth.mask.nii": slab(2, 4),
        "heron.nii": slab(2, 4),
    }
    assert (
        scored("masks", {f"scenes/c/{name}": nifti(voxels) for name, voxels in files.items()})[0]["heron"][
            "dice"
        ]
        == 1
    )


def test_pictures_are_masks_too_and_white_is_one(scored):
    truth, own = np.zeros((2, 30, 40), np.uint8)
    truth[5:25, 5:15], own[5:25, 5:18] = 255, 1
    rows, _ = scored("masks", pictures(truth=[truth], heron=[own], tern=[own.T]))
    assert (rows["heron"]["dice"], rows["heron"]["hausdorff95"]) == approx((20 / 23, 3))
    assert rows["tern"]["status"] == "invalid"


def test_white_is_255_where_that_is_a_class(scored):
    both = np.zeros((30, 40), np.uint8)
    both[:8], both[20:] = 128, 255
    white = both * (both == 255)
    rows, _ = scored("masks", pictures(truth=[white], blank=[white * 0], heron=[white]), labels=[255])
    assert (rows["blank"]["dice"], rows["heron"]["dice"]) == (0, 1)
    for truth, own in ((both, white), (white, both)):
        assert scored("masks", pictures(truth=[truth], heron=[own]))[0]["heron"]["dice"] == 0.5


def test_black_and_white_is_one_mask_however_it_is_stored(scored):
    mask = np.tri(12, dtype=np.uint8)
    white_first = Image.fromarray(1 - mask)
    white_first.putpalette([255, 255, 255, 0, 0, 0])
    stored = {"palette": white_first, "deep": Image.fromarray(mask * np.uint16(0xFFFF))}
    files = {f"outputs/c/{name}/view-0.png": encoded(image, "PNG") for name, image in stored.items()}
    rows, _ = scored("masks", pictures(truth=[mask * 255]) | files)
    assert (rows["palette"]["dice"], rows["deep"]["dice"]) == (1, 1)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "turned", "keyed"])
def test_any_kind_of_png_has_the_levels_that_pillow_sees(scored, mode):
    source = Image.fromarray(np.random.default_rng(0).integers(0, 256, (12, 15, 4), np.uint8))
    exif, data = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    extras = {"turned": {"exif": exif}, "keyed": {"transparency": source.getpixel((1, 1))[:3]}}
    source.convert("RGB" if mode in extras else mode).save(data, "PNG", **extras.get(mode, {}))
    seen = io.BytesIO()
    ImageOps.exif_transpose(Image.open(data)).convert("RGBA").save(seen, "WEBP", lossless=True)
    files = {
        "ground-truth/a.webp": seen.getvalue(),
        "heron/a.png": data.getvalue(),
        "tern/a.png": data.getvalue()[:70],
    }
    rows, _ = scored("images", {f"outputs/c/{name}": content for name, content in files.items()})
    assert (rows["heron"]["psnr"], rows["tern"]["status"]) == (100, "invalid")
