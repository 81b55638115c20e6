"""Takes snapshots of a Python program's values, compares them, and writes them as text.

It only reads a value, so watching changes nothing. python_tracer.py uses it.
"""

import collections
import contextlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

MAX_TEXT = 1200
MAX_DEPTH = 5
MAX_BITS = 4000
SHORT_TEXT = 30  # A list up to this long reads best as a whole.
MAX_CHANGED_ITEMS = 2  # With more, the whole container is shown.
CONTAINER_COST = 40  # Copying a container takes as long as copying this many items.
CUT = "..."
SCALARS = frozenset((int, bool, float, complex, str, bytes, range, type(None)))
UNSHOWN = object()  # It stands for a value that is not set, or cannot be shown.

Change = tuple[str, str, str]  # It has a name, the old text and the new text.


class Snapshot(NamedTuple):
    """A container or an object of the program's own class, as it was at one moment."""

    sort: str  # This is "list", "tuple", "set", "dict" or "object".
    items: tuple[Any, ...]
    keys: tuple[Any, ...] = ()  # These are a dict's keys, or the names of an object's attributes.
    class_name: str = ""
    identity: int = 0


class Snapshotter:
    """Takes snapshots, and counts the work of it."""

    def __init__(self) -> None:
        self.items_copied = 0

    def take(self, value: Any, depth: int = MAX_DEPTH) -> object:
        kind = type(value)
        if kind in SCALARS:
            return value
        if not depth:
            return UNSHOWN
        if issubclass(kind, tuple):
            return Snapshot("tuple", self._all(value, depth))
        if issubclass(kind, dict):
            items, keys = self._all(value.values(), depth), self._all(value, depth)
            return Snapshot("dict", items, keys, identity=id(value))
        if issubclass(kind, (list, collections.deque)):
            return Snapshot("list", self._all(value, depth), identity=id(value))
        if issubclass(kind, (set, frozenset)):
            return Snapshot("set", self._all(value, depth), identity=id(value))
        return self._object(value, depth)

    def _all(self, values: Iterable[object], depth: int) -> tuple[object, ...]:
        items = tuple(values)
        self.items_copied += CONTAINER_COST + len(items)
        if SCALARS.issuperset(map(type, items)):
            return items
        return tuple(self.take(item, depth - 1) for item in items)

    def _object(self, value: Any, depth: int) -> object:
        """An object's attributes, or a class's, which all its objects share."""
        is_class = issubclass(type(value), type)
        owner = value if is_class else type(value)
        if owner.__module__ != "__main__" or not (is_class or owner.__dictoffset__):
            return UNSHOWN
        fields = {name: item for name, item in vars(value).items() if not name.startswith("__")}
        taken = dict(zip(fields, self._all(fields.values(), depth)))
        if is_class:  # Its methods are no data.
            taken = {name: item for name, item in taken.items() if item is not UNSHOWN}
            if not taken:
                return UNSHOWN
        return Snapshot("object", tuple(taken.values()), tuple(taken), owner.__name__, id(value))


def is_same(old: object, new: object) -> bool:
    return old is new or (type(old) is type(new) and old == new)


def changes_between(name: str, old: object, new: object) -> list[Change]:
    """The items that differ, if there are few and the whole would hide them. Or else the whole."""
    text = text_of(new)
    if isinstance(old, Snapshot) and isinstance(new, Snapshot) and _is_read_by_item(old, new, text):
        items = _changed_items(name, old, new)
        if 0 < len(items) <= MAX_CHANGED_ITEMS:
            return [change for item in items for change in changes_between(*item)]
    return [(name, text_of(old), text)] if text else []


def _changed_items(name: str, old: Snapshot, new: Snapshot) -> list[tuple[str, object, object]]:
    """The name, the old value and the new value of each."""
    before = dict(zip(old.keys or range(len(old.items)), old.items))
    changed = []
    for key, item in zip(new.keys or range(len(new.items)), new.items):
        if not is_same(before.get(key, UNSHOWN), item):
            changed.append((_item(name, new, key), before.get(key, UNSHOWN), item))
    return changed


def _is_read_by_item(old: Snapshot, new: Snapshot, text: str) -> bool:
    if old.identity != new.identity or len(new.items) < len(old.items):
        return False
    if new.sort == "list":  # One that grows is shown whole for as long as its end can be seen.
        return len(text) > (SHORT_TEXT if len(new.items) == len(old.items) else MAX_TEXT)
    return new.sort in ("dict", "object")


def _item(name: str, container: Snapshot, key: object) -> str:
    return f"{name}.{key}" if container.sort == "object" else f"{name}[{text_of(key) or '?'}]"


def text_of(snapshot: object) -> str:
    """Text of a bounded length. It is empty for a value that cannot be shown, such as a file."""
    text = ""
    for piece in _pieces(snapshot):
        text += piece
        if len(text) > MAX_TEXT:
            return text[:MAX_TEXT] + CUT
    return "" if text == "?" else text


def _pieces(value: Any) -> Iterator[str]:
    if isinstance(value, Snapshot):
        yield from _listed(value)
    elif value is UNSHOWN or (type(value) is int and value.bit_length() > MAX_BITS):
        yield "?"
    else:
        yield repr(value[:MAX_TEXT] if type(value) in (str, bytes) else value)


def _listed(snapshot: Snapshot) -> Iterator[str]:
    sort, items = snapshot.sort, snapshot.items
    if sort == "set":
        with contextlib.suppress(TypeError):  # Some items have no order.
            items = tuple(sorted(items))
    opening, closing = _brackets(snapshot)
    yield opening
    for index, item in enumerate(items):
        yield ", " if index else ""
        if sort == "dict":
            yield from (*_pieces(snapshot.keys[index]), ": ")
        elif sort == "object":
            yield f"{snapshot.keys[index]}="
        yield from _pieces(item)
    yield closing


def _brackets(snapshot: Snapshot) -> tuple[str, str]:
    return {
        "list": ("[", "]"),
        "tuple": ("(", ",)" if len(snapshot.items) == 1 else ")"),
        "set": ("{", "}") if snapshot.items else ("set(", ")"),
        "dict": ("{", "}"),
        "object": (f"{snapshot.class_name}(", ")"),
    }[snapshot.sort]
