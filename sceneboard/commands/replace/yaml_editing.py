"""Sets a key in YAML text, and leaves its comments and layout as the author wrote them."""

import json
import re
from collections.abc import Sequence

import yaml

from sceneboard.model.spelling import fold

_PLAIN_KEY = re.compile(r"[A-Za-z][\w.-]*")


def with_setting(text: str, keys: Sequence[str], value: str) -> str:
    """`value` is YAML on one line. A missing key is added last in its mapping.

    An alias or a merge can make this edit the wrong place, so read the result before storing it.
    """
    end = "\r\n" if "\r\n" in text else "\n"
    text += "" if text.endswith("\n") or not text.strip("\ufeff") else end
    # Not the C loader, whose marks count otherwise after a byte order mark.
    node = yaml.compose(text, Loader=yaml.SafeLoader)
    if not isinstance(node, yaml.MappingNode):
        return text + _block(keys, value, 0, end)
    for depth, key in enumerate(keys):
        if not isinstance(node, yaml.MappingNode):
            return _replacing(text, node, _flow(keys[depth:], value))
        if (child := _child(node, key)) is None:
            return _appending(text, node, keys[depth:], value, end)
        node = child
    return _replacing(text, node, value)


def _child(mapping: yaml.MappingNode, key: str) -> yaml.Node | None:
    children = {name.value: child for name, child in mapping.value if isinstance(name, yaml.ScalarNode)}
    return children.get(key) or {fold(name): child for name, child in children.items()}.get(fold(key))


def _replacing(text: str, node: yaml.Node, value: str) -> str:
    start, stop = node.start_mark.index, _last_leaf(node).end_mark.index
    # A list may stand at its key's own indent, where nothing else can.
    is_block = isinstance(node, yaml.CollectionNode) and not node.flow_style
    return text[:start] + ("  " if is_block else " " if start == stop else "") + value + text[stop:]


def _appending(text: str, mapping: yaml.MappingNode, keys: Sequence[str], value: str, end: str) -> str:
    if mapping.flow_style:
        at = mapping.value[-1][1].end_mark.index if mapping.value else mapping.end_mark.index - 1
        return text[:at] + (", " if mapping.value else "") + _flow(keys, value)[1:-1] + text[at:]
    last = _last_leaf(mapping).end_mark
    at = last.index if last.column == 0 else text.index("\n", last.index) + 1
    return text[:at] + _block(keys, value, mapping.value[0][0].start_mark.column, end) + text[at:]


def _last_leaf(node: yaml.Node) -> yaml.Node:
    """A block's own end lies past the comments that belong to whatever follows it."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return node


def _block(keys: Sequence[str], value: str, indent: int, end: str) -> str:
    lines = [f"{' ' * (indent + 2 * depth)}{_key(key)}:" for depth, key in enumerate(keys)]
    return f"{end.join(lines)} {value}{end}"


def _flow(keys: Sequence[str], value: str) -> str:
    return "".join(f"{{{_key(key)}: " for key in keys) + value + "}" * len(keys)


def _key(key: str) -> str:
    return key if _PLAIN_KEY.fullmatch(key) else json.dumps(key, ensure_ascii=False)
