"""What the commands in judge/ are made of. docs/design.md gives the direction of imports."""

import gc
import sys
from types import TracebackType

# An older Python must get this far, so this file and the commands use no newer syntax.
if sys.version_info < (3, 9):  # noqa: UP036
    sys.stderr.write(
        f"The judge needs Python 3.9 or later, and this is {sys.version.split()[0]}.\n"
    )
    sys.exit(2)


def _quiet_interrupt(
    kind: type[BaseException], error: BaseException, trace: "TracebackType | None"
) -> None:
    if not issubclass(kind, KeyboardInterrupt):
        sys.__excepthook__(kind, error, trace)


# A Ctrl-C can come while the modules load, before a command has set its handlers.
sys.excepthook = _quiet_interrupt
# Loading the modules leaves no garbage, and looking for it would take a tenth of that time.
gc.set_threshold(50_000)
