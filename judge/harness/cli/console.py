"""Tells the user what a check is doing, as it goes."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
from collections.abc import Iterator

from harness.cli.script import say, warn
from harness.model.findings import Findings, Heading
from harness.model.options import Observer
from harness.model.results import GradedRun
from harness.report import text_report
from harness.run.system import pause
from harness.text import printable, shortened

QUIET_SECONDS = 1
CLEAR_LINE = "\r\x1b[K"
WIDTH = 70


class Console(Observer):
    def __init__(self, *, prints_the_report: bool) -> None:
        # JSON and a class's rows are printed only at the end, so they need no first lines.
        self.prints_the_report = prints_the_report
        self._lines_shown: list[str] = []
        self._heading = Heading("", "")
        self._latest: Findings | None = None

    @contextlib.contextmanager
    def waiting_for(self, what: str) -> Iterator[None]:
        if not (sys.stderr and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
            yield
            return
        ended = threading.Event()
        ticker = threading.Thread(target=_tick, args=(what, ended))
        ticker.start()
        try:
            yield
        finally:
            ended.set()
            ticker.join()

    def note(self, text: str) -> None:
        warn(f"note: {text}")

    def tell(self, text: str) -> None:
        """Prints lines that are no part of the report, and keeps them out of JSON and CSV."""
        if self.prints_the_report:
            say(text)
        else:
            for line in text.splitlines():
                warn(line)

    def announce(self, heading: Heading) -> None:
        self._heading = heading
        self._show([text_report.title(heading)])
        if not heading.is_assumed:
            self._show(text_report.plan_lines(heading))

    def show_cases(self, graded_runs: list[GradedRun]) -> None:
        if self._heading.is_assumed:  # Only the runs have confirmed that it is a dialer.
            self._show(text_report.plan_lines(self._heading))
        self._show(text_report.case_lines(graded_runs))

    def keep(self, findings: Findings) -> None:
        self._latest = findings

    def show_the_rest(self, findings: Findings | None = None) -> None:
        """Ends the report. Without findings, it ends with what was known last."""
        findings = findings or self._latest
        if findings and self.prints_the_report:
            self._show(text_report.closing_lines(self._heading, findings, self._lines_shown))

    def _show(self, lines: list[str]) -> None:
        if self.prints_the_report and lines:
            self._lines_shown += lines
            say("\n".join(lines))


def _tick(what: str, ended: threading.Event) -> None:
    started, is_shown = pause.now(), False
    what = shortened(printable(what), WIDTH)
    with contextlib.suppress(OSError):  # A lost terminal is no reason to stop.
        while not ended.wait(QUIET_SECONDS):
            is_shown = True
            print(
                f"{CLEAR_LINE}{what}: {pause.now() - started:.0f} s",
                end="",
                file=sys.stderr,
                flush=True,
            )
        if is_shown:
            print(CLEAR_LINE, end="", file=sys.stderr, flush=True)
