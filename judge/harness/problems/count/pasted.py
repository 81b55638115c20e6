"""Makes a program of a file that only defines the function, as on LeetCode and in interviews.

What is added never moves a line, so that errors have the numbers of the user's file.
"""

from __future__ import annotations

import re
import textwrap
from pathlib import Path

from harness.dredd.languages import BY_EXTENSION
from harness.model.source import Source

COMMENT = r"(?s)//[^\n]*|/\*.*?\*/"
# For each language: its comments, the function's definition, and the signs of a whole program.
FORMS = {
    "Python": (
        r"(?s)#[^\n]*|\"\"\".*?\"\"\"",
        r"def +(knightDialer|knight_dialer) *\( *(?:self *, *)?\w+[^,=()]*(?:\)|,[^,()]*=)",
        r"\b(?:raw_)?input\(|\bstdin\b|\bopen\(0|\bfileinput\.",
    ),
    "C++": (COMMENT, r"\b(knightDialer) *\([^,()]+\)\s*\{", r"\bmain\s*\("),
    "Java": (COMMENT, r"\b(knightDialer) *\([^,()]+\)\s*\{", r"\bmain\s*\("),
    "JavaScript": (
        COMMENT,
        r"\b(?:function|var|let|const) +(knightDialer)\b",
        r"stdin|readFileSync|readline",
    ),
}
# As on LeetCode, what the function prints is no part of the answer.
CPP_MAIN = """
int main() {
    std::cout.rdbuf(std::cerr.rdbuf());
    for (int n; std::cin >> n;) std::puts(std::to_string(%sknightDialer(n)).c_str());
}
"""
JAVA_IMPORTS = "import java.util.*; import java.util.function.*; import java.util.stream.*; "
JAVA_MAIN = """
class KnightMain {
    public static void main(String[] words) throws Exception {
        java.io.PrintStream answers = System.out;
        System.setOut(System.err);
        for (Scanner input = new Scanner(System.in); input.hasNextInt();)
            answers.println(new Solution().knightDialer(input.nextInt()));
    }
}
"""
JAVASCRIPT_MAIN = """
;console.log = console.error;
for (const word of require("fs").readFileSync(0, "utf8").match(/\\d+/g) || [])
  process.stdout.write(knightDialer(Number(word)) + "\\n");
"""


def pasted_function(source: Source) -> str | None:
    """Its name, if the file has one and is no whole program."""
    language = BY_EXTENSION.get(source.extension)
    if not language or language.name not in FORMS or b"knight" not in source.content:
        return None
    comment, definition, whole_program = FORMS[language.name]
    code = re.sub(comment, "", source.text)
    found = re.search(definition, code)
    return found[1] if found and not re.search(whole_program, code) else None


def as_program(source: Source) -> Source:
    wrap, driver = {
        "Python": (textwrap.dedent, str(Path(__file__).with_name("driver.py"))),
        "C++": (_cpp, ""),
        "Java": (_java, "KnightMain"),
        "JavaScript": (lambda text: text + JAVASCRIPT_MAIN, ""),
    }[BY_EXTENSION[source.extension].name]
    return source._replace(wrap=wrap, driver=driver)


def _has_class(text: str) -> bool:
    return bool(re.search(r"\b(?:class|struct)\s+Solution\b", re.sub(COMMENT, "", text)))


def _cpp(text: str) -> str:
    main = CPP_MAIN % ("Solution()." if _has_class(text) else "")
    return f"#include <bits/stdc++.h>\nusing namespace std;\n#line 1\n{text}{main}"


def _java(text: str) -> str:
    if not _has_class(text):
        text = f"class Solution {{ {text}\n}}"
    # A public class would have to be named after the file, and a package would hide it.
    text = re.sub(r"\bpublic +(?=(?:final +)?class +Solution)|\bpackage +[\w.]+;", "", text)
    return JAVA_IMPORTS + text + JAVA_MAIN
