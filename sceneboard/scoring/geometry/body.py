"""A mesh or cloud that points can be drawn from, and that can be searched."""

from functools import cached_property

import numpy as np

from sceneboard.artifacts.transforms import Array
from sceneboard.scoring.geometry.gathering import NO_SURFACE, Gathered
from sceneboard.scoring.geometry.tree import BoxTree, tree_of_points, tree_of_triangles
from sceneboard.scoring.geometry.triangle import corner, cross, dot, has_area, minus
from sceneboard.scoring.kernels import kernel


class Body:
    """A mesh or a cloud. It takes over the arrays that it is given, and puts a cloud's in another order."""

    def __init__(self, source: Gathered) -> None:
        """Raises ValueError for a mesh with no area."""
        self.source, self.is_mesh = source, source.faces is not None
        if source.faces is None:
            self.tree = tree_of_points(source.points)
            self.corners, self.areas = self.tree.corners, np.empty(0)
            self.normals = source.normals
            if self.normals is not None:
                self.normals[:] = self.normals.take(self.tree.order, axis=0)
            return
        count = len(source.faces)
        corners, normals, areas = np.empty((count, 3, 3)), np.empty((count, 3)), np.empty(count)
        count = _triangles(source.points, source.faces, corners, normals, areas)
        if not count:
            raise ValueError(NO_SURFACE)
        self.corners, self.normals, self.areas = corners[:count], normals[:count], areas[:count]

    @cached_property
    def tree(self) -> BoxTree:
        return tree_of_triangles(self.corners)

    def normal_rows(self, items: Array) -> Array:
        """The rows of `normals` for these items of the tree."""
        return self.tree.order.take(items) if self.is_mesh else items

    def cloud(self, count: int, random: np.random.Generator) -> "Body":
        """`count` independent points, drawn by area; or the body itself, if it is a cloud."""
        if self.normals is None or not self.is_mesh:
            return self
        points, normals = np.empty((count, 3)), np.empty((count, 3))
        # Sorted draws meet the triangles in turn, with no search.
        draws = np.sort(random.random(count)) * self.areas.sum()
        _sample(self.corners, self.normals, self.areas, draws, random.random((count, 2)), points, normals)
        return Body(Gathered(points, None, normals))

    def few_points(self, count: int, random: np.random.Generator) -> Array:
        """At most `count` points, even of a cloud, with neighbours side by side."""
        points = self.cloud(count, random).source.points
        if len(points) <= count:
            return points
        return points.take(np.sort(random.choice(len(points), count, replace=False)), axis=0)


@kernel
def _triangles(points: Array, faces: Array, corners: Array, normals: Array, areas: Array) -> int:
    """Fill in those that have an area, and return their count. Any other is no surface to be near to."""
    count = 0
    for face in range(len(faces)):
        for which in range(3):
            for axis in range(3):
                corners[count, which, axis] = points[faces[face, which], axis]
        a = corner(corners, count, 0)
        u, v = minus(corner(corners, count, 1), a), minus(corner(corners, count, 2), a)
        if has_area(u, v):
            normal = cross(u, v)
            length = np.sqrt(dot(normal, normal))
            for axis in range(3):
                normals[count, axis] = normal[axis] * (1 / length)
            areas[count] = length / 2
            count += 1
    return count


@kernel
def _sample(
    corners: Array,
    face_normals: Array,
    areas: Array,
    draws: Array,
    shares: Array,
    points: Array,
    normals: Array,
) -> None:
    face, area_so_far = 0, areas[0]
    for sample in range(len(draws)):
        while area_so_far < draws[sample] and face + 1 < len(areas):
            face += 1
            area_so_far += areas[face]
        # The far half of the parallelogram folds back onto the triangle.
        s, t = shares[sample, 0], shares[sample, 1]
        s, t = (1 - s, 1 - t) if s + t > 1 else (s, t)
        for axis in range(3):
            a = corners[face, 0, axis]
            points[sample, axis] = a + s * (corners[face, 1, axis] - a) + t * (corners[face, 2, axis] - a)
            normals[sample, axis] = face_normals[face, axis]
