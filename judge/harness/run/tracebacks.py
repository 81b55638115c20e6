"""Tells a runtime's own report of an error from whatever else is on standard error."""

import re

UNCAUGHT_CPP = (
    r"terminate called after throwing an instance of '(.*)'\n(?: +what\(\): +(.*))?"
    r"|.*terminating \w+ (?:to )?uncaught exception of type (.*)"
)
NODE_ERROR = (
    r"(?:.*:\d+\n.*\n[ \t^]*\n+)?^(\w*Error\b.*)(?=(?:\n(?:Require stack:|- .*))*\n+ +at )"
    r"|FATAL ERROR: .*(JavaScript heap out of memory)"
)
# Where each runtime's report begins. Its groups are the message, and its frames follow it.
HEADLINES = {
    "Python": r"(?:Traceback \(most recent call last\):\n|(?=  File \"))(?: .*\n)+(\w.*)"
    r"|(SyntaxError: Non-UTF-8 code .* on line \d+)",
    "Java": r"(?:Exception in thread \".*?\"|Caused by:) (?:java\.\w+\.)?(.*)",
    "JavaScript": NODE_ERROR,
    "TypeScript": NODE_ERROR,
    "Rust": r"thread '.*panicked at .*\n(.*)|thread '.* (has overflowed its stack)"
    r"|(memory allocation of .*)|Error: (Os \{.*)",
    "Go": r"(?:panic|fatal error): (?:runtime error: )?(.*)",
    "Ruby": r".*?:\d+:in .*?': (.*)|.*\.rb:\d+: (syntax error.*)",
    "Bash": r"\S+: line \d+: ([^`\n].*)",
    "C++": UNCAUGHT_CPP,
}


def reports_in(errors: str, language: str) -> list[re.Match[str]]:
    if language not in HEADLINES:
        return []
    return list(re.finditer(f"(?m)^(?:{HEADLINES[language]})", errors))


def last_message(reports: list[re.Match[str]]) -> str:
    """The message of the error that ended the program. An earlier one was caught, or wraps it."""
    return ": ".join(filter(None, reports[-1].groups())) if reports else ""
