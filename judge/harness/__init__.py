"""What the commands in judge/ are made of. docs/design.md gives the direction of imports."""

import sys
from types import TracebackType


def _quiet_interrupt(
    kind: type[BaseException], error: BaseException, trace: "TracebackType | None"
) -> None:
    if not issubclass(kind, KeyboardInterrupt):
        sys.__excepthook__(kind, error, trace)


# A Ctrl-C can come while the modules load, before a command has set its handlers.
sys.excepthook = _quiet_interrupt
