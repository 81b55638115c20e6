"""Recognises a file that only defines the function, as on LeetCode and in interviews."""

from __future__ import annotations

import re
from typing import NamedTuple

from harness.languages.languages import code_of
from harness.model.source import Source

PARAMETERS = r"\s*\((?P<parameters>(?:[^()]|\([^()]*\))*)\)"
METHOD = rf"\b(?P<name>knightDialer){PARAMETERS}[\w\s>,.-]*\{{"
MAIN = r"\bmain[ \t]*\("
READS = r"scanf|getchar|getline|\bf?get[sc]\b|\bf?read\s*\(|\bcin\b|stdin|System\s*\.\s*in\b"
MAIN_AND_READS = rf"(?s)\A(?=.*{MAIN}).*(?:{READS})"


class Form(NamedTuple):
    definition: str
    whole_program: str  # This pattern finds a sign that the file is more than a function.


FORMS = {
    **dict.fromkeys((".c", ".cc", ".cpp", ".java"), Form(METHOD, MAIN_AND_READS)),
    ".js": Form(
        r"\b(?:function|var|let|const)\s+(?P<name>knightDialer)\b", r"stdin|readFileSync|readline"
    ),
    ".py": Form(
        rf"\bdef\s+(?P<name>knightDialer|knight_dialer){PARAMETERS}",
        r"\b(?:raw_)?input\(|\bstdin\b|\bopen\(0|\bfileinput\.",
    ),
    ".rs": Form(rf"\bfn\s+(?P<name>knight_dialer){PARAMETERS}", MAIN_AND_READS),
}


def pasted_function(source: Source) -> str | None:
    """The function's name, if it takes N alone and the file is no whole program."""
    form, code = FORMS.get(source.extension), re.sub(r"\\\r?\n", " ", code_of(source))
    if not form or "knight" not in code or re.search(form.whole_program, code):
        return None
    definitions = re.finditer(form.definition, code)
    return next((each["name"] for each in definitions if _takes_one_value(each)), None)


def _takes_one_value(definition: re.Match[str]) -> bool:
    """Whether it takes N alone. A function of START and HOPS is for the listing problem."""
    if "parameters" not in definition.groupdict():
        return True
    flat = re.sub(r"\(.*?\)|\[.*\]|<.*>|\{.*?\}", "", " ".join(definition["parameters"].split()))
    parameters = (each.strip() for each in flat.split(","))
    needed = [each for each in parameters if not re.fullmatch(r"|self|cls|[/*].*|.*=.*", each)]
    return len(needed) == 1
