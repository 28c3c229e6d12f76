"""Writes named boxes as STEP (ISO 10303-21), each a product with a faceted solid."""

from collections.abc import Mapping, Sequence
from itertools import product

BOX_FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
"""Anticlockwise from outside, by position in `box_corners`."""
_NORMALS = ((-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1))
_HEADER = """ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));
ENDSEC;
DATA;"""


def box_corners(low: Sequence[float], high: Sequence[float]) -> list[tuple[float, ...]]:
    return list(product(*zip(low, high, strict=True)))


def step_of_boxes(boxes: Mapping[str, tuple[Sequence[float], Sequence[float]]]) -> str:
    lines: list[str] = []

    def add(entity: str) -> str:
        lines.append(f"#{len(lines) + 1}={entity};")
        return f"#{len(lines)}"

    def vector(kind: str, values: Sequence[float]) -> str:
        return add(f"{kind}('',({','.join(f'{value:.1f}' for value in values)}))")

    application = add("APPLICATION_CONTEXT('automotive design')")
    units = [
        add("(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.))"),
        add("(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))"),
    ]
    space = add(
        f"(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT(({','.join(units)}))REPRESENTATION_CONTEXT('',''))"
    )
    discipline = add(f"PRODUCT_CONTEXT('',{application},'mechanical')")
    stage = add(f"PRODUCT_DEFINITION_CONTEXT('part definition',{application},'design')")
    for name, (low, high) in boxes.items():
        corners = [vector("CARTESIAN_POINT", corner) for corner in box_corners(low, high)]
        faces = []
        for face, normal in zip(BOX_FACES, _NORMALS, strict=True):
            loop = add(f"POLY_LOOP('',({','.join(corners[at] for at in face)}))")
            bound = add(f"FACE_OUTER_BOUND('',{loop},.T.)")
            placement = add(f"AXIS2_PLACEMENT_3D('',{corners[face[0]]},{vector('DIRECTION', normal)},$)")
            plane = add(f"PLANE('',{placement})")
            faces.append(add(f"FACE_SURFACE('',({bound}),{plane},.T.)"))
        shell = add(f"CLOSED_SHELL('',({','.join(faces)}))")
        solid = add(f"FACETED_BREP('',{shell})")
        representation = add(f"FACETED_BREP_SHAPE_REPRESENTATION('',({solid}),{space})")
        part = add(f"PRODUCT('{name}','{name}','',({discipline}))")
        formation = add(f"PRODUCT_DEFINITION_FORMATION('','',{part})")
        definition = add(f"PRODUCT_DEFINITION('design','',{formation},{stage})")
        shape = add(f"PRODUCT_DEFINITION_SHAPE('','',{definition})")
        add(f"SHAPE_DEFINITION_REPRESENTATION({shape},{representation})")
    return "\n".join([_HEADER, *lines, "ENDSEC;", "END-ISO-10303-21;", ""])
