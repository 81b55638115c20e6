"""Finds a read that fails, and whether the program then uses what it did not read."""

from __future__ import annotations

import re

from explain.facts import Facts
from explain.outputs import plain_line_ends
from explain.rerunner import Rerunner
from explain.source.statements import Code, Statement
from explain.steps.choice import joined, variable_of
from explain.steps.log import Event, FailedRead, Trace, all_steps, record_steps
from harness.model.results import RecordedRun
from harness.text import decode, quoted, split_lines

MIN_REPEATS = 3  # A right program may meet the end twice, as in an inner loop and an outer one.
USES = {"crash": "crashes on", "print": "prints"}


def with_failed_reads(events: list[Event], run: RecordedRun, lines_cut: int) -> list[Event]:
    """The steps, in which a failed read has its words, and the values that it has left."""
    steps: list[Event] = []
    for event in events:
        if event.kind == "fail":
            failed = _failed_read(event, run, lines_cut)
            if not failed:
                continue
            is_its_own = steps and (steps[-1].kind, steps[-1].line) == ("set", event.line)
            changes = steps.pop().changes if is_its_own else ()
            event = event._replace(changes=changes, failed_read=failed)
        steps.append(event)
    return steps


def _failed_read(event: Event, run: RecordedRun, lines_cut: int) -> FailedRead | None:
    """What the read met, or None if it did not read the input."""
    (stream, ended, text), offset = event.changes[0], event.input_offset
    if run.input and not run.run.has_read:  # As after `freopen`.
        return None
    if not stream:
        return _in_the_input(run.input, offset, lines_cut, has_ended=bool(ended))
    # It reads from a string, which is most often the last line that was read.
    string, lines = text[1:-1], split_lines(run.input[: max(0, offset)])
    is_that_line = lines and lines[-1].strip() == string.strip()
    place = f"input line {lines_cut + len(lines):,}" if is_that_line else "a string"
    content = quoted(string) if string.strip() else "blank"
    return FailedRead(f"fails on {place}, which is {content}", bool(ended), False)


def _in_the_input(data: bytes, offset: int, lines_cut: int, has_ended: bool) -> FailedRead | None:
    if has_ended and offset >= len(data.rstrip()):
        last = lines_cut + len(data.splitlines())
        return FailedRead(f"fails: the input ends at line {last:,}", True)
    word = next((x for x in re.finditer(rb"\S+", data) if x.end() >= offset), None)
    if has_ended or not word:
        return None
    line = lines_cut + len(data[: word.end()].splitlines())
    return FailedRead(f"fails on input line {line:,}, at {quoted(decode(word[0]))}", False)


def without_planned_ends(steps: list[Event], code: Code) -> list[Event]:
    """The steps, without the failure of a read that only ends its loop as it should."""
    kept = []
    for event, following in zip(steps, [*steps[1:], None]):
        has_ended = event.failed_read and event.failed_read.has_ended
        if not has_ended or not _ends_its_loop(event, following, code):
            kept.append(event)
        elif event.changes:
            kept.append(event._replace(kind="set", failed_read=None))
    return kept


def _ends_its_loop(read: Event, following: Event | None, code: Code) -> bool:
    loop = _loop_around(read.line, code)
    if not loop:
        return False
    if following and following.kind != "return" and following.line in _lines_of(loop, code):
        return False  # The loop goes on.
    header = {code[index] for index in range(loop.first, loop.head)}
    body = {code[index] for index in range(loop.head, loop.last + 1)}
    is_in_the_header = read.line <= code.line(loop.head)
    return bool(is_in_the_header or _changed(read) & header or body & {"break", "return"})


def misread(
    trace: Trace, facts: Facts, rerunner: Rerunner, code: Code
) -> tuple[list[Event], str] | None:
    """The steps up to the first failed read that is the cause, and a sentence about it."""
    wrong = None if facts.smallest.has_crashed else facts.wrong.filled_before
    steps = all_steps(trace) if facts.smallest.run.stop else record_steps(trace, 0, wrong).leading
    for index, read in enumerate(steps):
        if not read.failed_read or not _matches_up_to(read, trace, facts.smallest):
            continue
        if does := _consequence(read, steps[index + 1 :], trace, code):
            if read.failed_read.is_past_the_input and _fails_alike_with_more_input(facts, rerunner):
                return None
            before = joined(without_planned_ends(steps[:index], code), 0)
            return [*before, read], f"this read {read.failed_read.words}. The program then {does}."
    return None


def _fails_alike_with_more_input(facts: Facts, rerunner: Rerunner) -> bool:
    """Whether the wrong line stays when the input goes on. Its end is then not the cause."""
    failed, end = facts.smallest, facts.wrong.before + 1
    if failed.run.stop or not failed.printed:  # Nothing shows how far it had come.
        return False
    data = failed.input.rstrip(b"\n") + b"\n"
    longer = rerunner.vary_uncounted(failed, data + data)
    return bool(longer and longer.printed.splitlines()[:end] == failed.printed.splitlines()[:end])


def _matches_up_to(read: Event, trace: Trace, failed: RecordedRun) -> bool:
    """After the read, a value may be uninitialised, so the traced run may differ from then on."""
    printed = b"".join(piece.text for piece in trace.pieces if piece.entries < read.entry)
    return not failed.ended_normally or plain_line_ends(failed.printed).startswith(printed)


def _consequence(read: Event, later: list[Event], trace: Trace, code: Code) -> str:
    if read.failed_read and read.failed_read.is_in_the_input:
        repeats = [x for x in trace.events if x.kind == "fail" and x.line == read.line]
        if len(repeats) >= MIN_REPEATS:
            return "goes on trying to read here"
    if not later or later[-1].kind not in USES or not _leads_to_the_last(read, later, code):
        return ""
    return f"{USES[later[-1].kind]} a value that it did not read"


def _leads_to_the_last(read: Event, later: list[Event], code: Code) -> bool:
    """Whether the last step uses a variable that was not read, before the read's loop has ended."""
    lines, last = _lines_of(_loop_around(read.line, code) or code.root, code), later[-1]
    own = [x for x in later if x.line and x.depth <= read.depth]  # A call has its own names.
    if last not in own or any(event.line not in lines for event in own):
        return False
    unread = _changed(read)
    for event in own[:-1]:
        # A variable that a line changes is named on it, so only another name can affect it.
        if (unread - _changed(event)) & _words_on(event.line, code):
            unread |= _changed(event)
        else:
            unread -= _changed(event)
    return last.line == read.line or bool(unread & _words_on(last.line, code))


def _changed(event: Event) -> set[str]:
    return {variable_of(change.name) for change in event.changes}


def _loop_around(line: int, code: Code) -> Statement | None:
    loops = (each for each in code.root.walk() if code[each.first] in ("for", "while", "do"))
    around = [loop for loop in loops if line in _lines_of(loop, code)]
    return around[-1] if around else None


def _lines_of(statement: Statement, code: Code) -> range:
    return range(code.line(statement.first), code.line(statement.last) + 1)


def _words_on(line: int, code: Code) -> set[str]:
    return set(re.findall(r"\w+", code.text.split("\n")[line - 1]))
