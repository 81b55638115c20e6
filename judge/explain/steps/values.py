"""Says in a few words what a step changed. A long value is shortened around the change."""

import re

from explain.steps.log import Change, Event
from harness.text import common_length, printable, quoted, shortened

VALUE_WIDTH = 36
CRASHES = "crashes"
MAX_VALUES = 6
MIN_ROOM = 20
DEPTHS = {"[": 1, "(": 1, "{": 1, "]": -1, ")": -1, "}": -1}
PART = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[][(){},]|[^][(){},'"]+"""

Indexes = tuple[int, ...]  # These are the indexes that lead to an item.


def described(event: Event, is_whole: bool = False) -> tuple[str, ...]:
    """The step's values, without those that cannot be shown."""
    if event.failed_read:  # Its variables may be uninitialised.
        return (event.failed_read.words,)
    if event.kind == "print":
        text = event.changes[0].new.removesuffix("\n")
        shown = f"`{printable(text)}`" if is_whole else quoted(text)
        return (f"prints {shown}" if text else "prints a blank line",)

    values = []
    for change in event.changes:
        if not change.new:
            continue
        if not change.name:
            text = f"{event.kind}s {change.new}"
            values.append(text if is_whole else shortened(text, VALUE_WIDTH))
        elif is_whole:
            values.append(f"{change.name} = {change.new}")
        else:
            values += [_assignment(change), *_before_a_removal(change)]
    if len(values) > MAX_VALUES and not is_whole:
        values[MAX_VALUES - 2 : -1] = ["..."]
    if event.kind == "crash":
        values.insert(0, CRASHES)
    return tuple(map(printable, values))


def added_text(change: Change) -> str:
    """The part of a container's new text that is not in its old one. Of a number, it is all."""
    _, old, new = change
    if not new.startswith(("[", "{", "(", "'", '"')):
        return new
    start = common_length(old, new)
    return new[start : len(new) - common_length(old[start:][::-1], new[start:][::-1])]


def _assignment(change: Change) -> str:
    name, new = change.name, change.new
    whole = f"{name} = {new}"
    if len(whole) <= VALUE_WIDTH:
        return whole
    if items := _changed_items(change):
        return items
    room = max(MIN_ROOM, VALUE_WIDTH - len(f"{name} = "))
    start = _start_of_the_part_shown(change, room)
    bracket = re.match(r"\w*.", new)  # An object has the name of its class before it.
    opening = f"{bracket[0]}..." if bracket and start else ""
    return f"{name} = {shortened(opening + new[start:], room)}"


def _start_of_the_part_shown(change: Change, room: int) -> int:
    """The start of the first item from which the change can still be seen."""
    _, old, new = change
    same = common_length(old, new) if old != new else 0
    end = same + len(added_text(change))
    if not same or end < room - len("..."):
        return 0
    earliest = min(end + len("[......") - room, same)
    if new[0] in "'\"":
        return max(earliest, 0)
    depth, start = 0, 0
    for part in re.finditer(PART, new[: same + 1]):
        depth += DEPTHS.get(part[0], 0)
        if part[0] == "," and depth == 1 and start < earliest:
            start = part.start()
    return start


def _before_a_removal(change: Change) -> list[str]:
    """What a container held, since only that shows what was taken out."""
    has_shrunk = change.old.startswith(("[", "{")) and not added_text(change)
    if has_shrunk and change.old != change.new and len(f"was {change.old}") <= VALUE_WIDTH:
        return [f"was {change.old}"]
    return []


def _changed_items(change: Change) -> str:
    """The one item that changed, as in `dp[20] = 120`, or nothing."""
    old, new = _items(change.old), _items(change.new)
    changed = [path for path in new if old.get(path) != new[path]]
    if old.keys() != new.keys() or not changed:
        return ""

    def name(path: tuple[object, ...]) -> str:
        return change.name + "".join(f"[{index}]" for index in path)

    first = changed[0]
    if len(changed) == 1:
        return shortened(f"{name(first)} = {new[first]}", VALUE_WIDTH)
    column = [path for path in new if path[1:] == first[1:]]
    if len(first) > 1 and changed == column and len({new[path] for path in changed}) == 1:
        return shortened(f"{name(('every row', *first[1:]))} = {new[first]}", VALUE_WIDTH)
    return ""


def _items(text: str) -> dict[Indexes, str]:
    """The items of a list, or of lists within lists."""
    items: dict[Indexes, str] = {}
    path: list[int] = []
    inside = 0  # This many brackets of an item, such as a tuple, are open.
    for part in re.findall(PART, text if text.startswith("[") else ""):
        if inside or part not in "[],":
            inside += DEPTHS.get(part, 0)
            items[tuple(path)] = (items.get(tuple(path), "") + part).lstrip()
        elif part == "[":
            path.append(0)
        elif part == "]":
            del path[-1:]
        elif path:
            path[-1] += 1
    return items
