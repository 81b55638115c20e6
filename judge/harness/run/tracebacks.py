"""Tells a runtime's own report of an error from whatever else is on standard error."""

import re

from harness.model.language import Language


def reports_in(errors: str, language: Language) -> list[re.Match[str]]:
    if not language.crash_report:
        return []
    return list(re.finditer(f"(?m)^(?:{language.crash_report})", errors))


def last_message(reports: list[re.Match[str]]) -> str:
    """The message of the error that ended the program. An earlier one was caught, or wraps it."""
    return ": ".join(filter(None, reports[-1].groups())) if reports else ""
