"""The nearest place on a triangle, with no branch, so that a loop over many points is vectorised."""

from sceneboard.artifacts.transforms import Array
from sceneboard.scoring.kernels import inlined

_NEEDLE = 3e-11
"""A triangle with a smaller squared sine has no trustworthy plane, and counts as its edges."""

Vector = tuple[float, float, float]


@inlined
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inlined
def corner(corners: Array, item: int, which: int) -> Vector:
    return corners[item, which, 0], corners[item, which, 1], corners[item, which, 2]


@inlined
def offset_from_triangle(ab: Vector, ac: Vector, ap: Vector) -> Vector:
    """From the nearest place on the triangle abc to the point p. That place is a + s ab + t ac."""
    bb, bc, cc, pb, pc = dot(ab, ab), dot(ab, ac), dot(ac, ac), dot(ap, ab), dot(ap, ac)

    # 1. Of the three edges, take the one whose nearest place gains most over the corner a.
    edge, along = bb - 2 * bc + cc, pc - pb - bc + bb
    on_ab, on_ac, on_bc = _share(pb * (1 / bb)), _share(pc * (1 / cc)), _share(along * (1 / edge))
    gain_ab, gain_ac = on_ab * (2 * pb - on_ab * bb), on_ac * (2 * pc - on_ac * cc)
    gain_bc = 2 * pb - bb + on_bc * (2 * along - on_bc * edge)
    s, t = (on_ab, 0.0) if gain_ab > gain_ac else (0.0, on_ac)
    s, t = (1 - on_bc, on_bc) if (gain_bc > gain_ab) & (gain_bc > gain_ac) else (s, t)

    # 2. A point that lies over the triangle is nearer still to its foot on the plane.
    whole = bb * cc - bc * bc
    foot_s, foot_t = (cc * pb - bc * pc) * (1 / whole), (bb * pc - bc * pb) * (1 / whole)
    is_over = (foot_s > 0) & (foot_t > 0) & (foot_s + foot_t < 1) & (whole > _NEEDLE * bb * cc)
    s, t = (foot_s, foot_t) if is_over else (s, t)
    return ap[0] - s * ab[0] - t * ac[0], ap[1] - s * ab[1] - t * ac[1], ap[2] - s * ab[2] - t * ac[2]


@inlined
def larger(a: float, b: float) -> float:
    """One instruction, where `max` also looks for NaN."""
    return a if a > b else b


@inlined
def _share(value: float) -> float:
    value = larger(value, 0.0)
    return value if value < 1 else 1.0


@inlined
def cross(u: Vector, v: Vector) -> Vector:
    return u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]


@inlined
def has_area(u: Vector, v: Vector) -> bool:
    """For two edges of a triangle. Three points on a line leave only rounding."""
    normal = cross(u, v)
    return dot(normal, normal) > (1e-13 * (dot(u, u) + dot(v, v))) ** 2
