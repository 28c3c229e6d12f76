"""Real models and pictures with seeded damage, against the libraries of the `bench` extra."""

import nibabel
import numpy as np
import pytest
from pytest import approx
from scipy import ndimage

from sceneboard.scoring.geometry.nearest import nearest
from sceneboard.scoring.geometry.tree import tree_of_triangles
from tests.measuring.shapes import damaged, noisy, png, real_mesh, real_picture

pytestmark = pytest.mark.slow
MODELS = [
    "gltf/mixer.glb",
    "gltf/knight.glb",
    "gltf/littlest-tokyo.glb",
    "science/step/colored.step",
    "science/stl/featuretype.STL",
]


@pytest.fixture(params=MODELS)
def pair(request, corpus):
    """A real mesh with the centre 0 and the diagonal 1, and a damaged copy."""
    points, faces = real_mesh(corpus / request.param)
    used = points[faces.ravel()]
    points = (points - (used.min(axis=0) + used.max(axis=0)) / 2) / np.linalg.norm(np.ptp(used, axis=0))
    sides = points[faces[:, 1:]] - points[faces[:, :1]]
    faces = faces[np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1) > 1e-13]
    return (points, faces), damaged(points, faces, 0.01, seed=1)


def open3d_mesh(points, faces):
    open3d = pytest.importorskip("open3d")
    return open3d.geometry.TriangleMesh(
        open3d.utility.Vector3dVector(points), open3d.utility.Vector3iVector(faces)
    )


def open3d_distances(mesh, queries):
    open3d = pytest.importorskip("open3d")
    scene = open3d.t.geometry.RaycastingScene()
    scene.add_triangles(open3d.t.geometry.TriangleMesh.from_legacy(open3d_mesh(*mesh)))
    return scene.compute_distance(open3d.core.Tensor(queries.astype(np.float32))).numpy().astype(float)


def samples(mesh, seed):
    pytest.importorskip("open3d").utility.random.seed(seed)
    return np.asarray(open3d_mesh(*mesh).sample_points_uniformly(100_000).points)


def test_exact_distances_agree_point_by_point(pair):
    utils = pytest.importorskip("point_cloud_utils")
    for (points, faces), other in (pair, pair[::-1]):
        queries = samples(other, 0)[::5].copy()
        ours = nearest(tree_of_triangles(points[faces]), queries).distances
        assert np.abs(ours - utils.closest_points_on_mesh(queries, points, faces)[0]).max() < 1e-7
        # Open3D works in single precision, and is itself off by over 1e-5 on a few long, thin triangles.
        gaps = np.abs(ours - open3d_distances((points, faces), queries))
        assert np.percentile(gaps, 99.9) < 1e-5 and gaps.max() < 1e-4


@pytest.mark.parametrize("distance", ["surface", "samples"])
def test_figures_agree_within_sampling_error(pair, measured, distance):
    utils = pytest.importorskip("point_cloud_utils")
    true, own = samples(pair[0], 1), samples(pair[1], 2)
    if distance == "surface":
        there, back = open3d_distances(pair[0], own), open3d_distances(pair[1], true)
    else:
        there, back = (utils.k_nearest_neighbors(a, b, 1)[0] for a, b in ((own, true), (true, own)))
    row = measured(*pair, samples=100_000, distance=distance)
    expected = {"accuracy": there, "completeness": back, "precision": there <= 0.01, "recall": back <= 0.01}
    for metric, values in expected.items():
        # Five standard errors of the difference between two independent means.
        assert row[metric] == approx(values.mean(), abs=5 * values.std() * (2 / len(values)) ** 0.5)
    assert row["hausdorff95"] == approx(max(np.percentile(there, 95), np.percentile(back, 95)), rel=0.02)


def test_iou_agrees_with_an_exact_intersection(corpus, measured):
    pytest.importorskip("manifold3d")
    import trimesh

    truth = trimesh.Trimesh(*real_mesh(corpus / "science/stl/featuretype.STL"))
    own = truth.copy().apply_transform(trimesh.transformations.rotation_matrix(0.1, (1, 2, 3)))
    both = truth.intersection(own, engine="manifold").volume
    row = measured((truth.vertices, truth.faces), (own.vertices, own.faces))
    assert row["iou"] == approx(both / (2 * truth.volume - both), abs=0.002)


def test_alignment_finds_a_real_models_pose(pair, measured):
    from scipy.spatial.transform import Rotation

    (points, faces), _ = pair
    moved = Rotation.from_euler("xyz", [97, -8, 185], degrees=True).apply(points) * 25.4 + 100
    assert measured((points, faces), (moved, faces), align="similarity")["chamfer"] < 1e-4


@pytest.mark.parametrize("name", ["4k-colour.jpg", "robot-colour.png"])
@pytest.mark.parametrize("strength", [2, 41])
def test_psnr_and_ssim_agree_with_scikit_image(corpus, scored, name, strength):
    metrics = pytest.importorskip("skimage.metrics")
    truth = real_picture(corpus / "gltf/textures" / name, (801, 543))
    own = noisy(truth, strength, strength)
    row = scored("images", {"outputs/c/ground-truth/a.png": png(truth), "outputs/c/heron/a.png": png(own)})[
        0
    ]["heron"]
    similarity = metrics.structural_similarity(
        truth / 255,
        own / 255,
        data_range=1,
        channel_axis=2,
        gaussian_weights=True,
        use_sample_covariance=False,
    )
    assert row["psnr"] == approx(metrics.peak_signal_noise_ratio(truth, own), abs=1e-9)
    assert row["ssim"] == approx(similarity, abs=1e-7)


def test_masks_agree_with_a_distance_transform(corpus, scored):
    scan = nibabel.load(corpus / "science/nifti/CIT168toMNI152-2009c_T1w_brain.nii.gz").get_fdata()[
        ::2, ::2, ::2
    ]
    spacing = (2, 1.5, 3)
    truth = scan > np.percentile(scan[scan > 0], 50)
    own = ndimage.binary_opening(np.roll(truth, 2, axis=1), iterations=2)
    borders = [mask & ~ndimage.binary_erosion(mask) for mask in (truth, own)]
    hausdorff = max(
        np.percentile(ndimage.distance_transform_edt(~a, spacing)[b], 95) for a, b in (borders, borders[::-1])
    )
    files = {
        f"scenes/c/{owner}.nii": nibabel.Nifti1Image(mask.astype(np.uint8), np.diag([*spacing, 1])).to_bytes()
        for owner, mask in (("ground-truth", truth), ("heron", own))
    }
    row = scored("masks", files)[0]["heron"]
    assert (row["dice"], row["hausdorff95"]) == approx(
        (2 * (truth & own).sum() / (truth.sum() + own.sum()), hausdorff)
    )
