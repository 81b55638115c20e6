"""Makes a program of a file that only defines the function, as on LeetCode and in interviews.

What is added never moves a line, so that errors have the numbers of the user's file.
"""

from __future__ import annotations

import re
from pathlib import Path

from harness.dredd.languages import BY_EXTENSION
from harness.model.source import Source

COMMENT = r"(?s)//[^\n]*|/\*.*?\*/"
METHOD = r"\b(knightDialer) *\([^,()]+\)[\w\s]*\{"
# For each language: its comments, the function's definition, and the signs of a whole program.
FORMS = {
    "Python": (
        r"(?s)#[^\n]*|\"\"\".*?\"\"\"",
        r"def +(knightDialer|knight_dialer) *\( *(?:self *, *)?\w+[^,=()]*(?:\)|,[^,()]*=)",
        r"\b(?:raw_)?input\(|\bstdin\b|\bopen\(0|\bfileinput\.",
    ),
    "C++": (COMMENT, METHOD, r"\bmain\s*\("),
    "Java": (COMMENT, METHOD, r"\bmain\s*\("),
    "JavaScript": (
        COMMENT,
        r"\b(?:function|var|let|const)\s+(knightDialer)\b",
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
            answers.println(new %s().knightDialer(input.nextInt()));
    }
}
"""
JAVASCRIPT_MAIN = """
;console.log = console.error;
let knightInput = "";
process.stdin.on("data", (text) => (knightInput += text)).on("end", () => {
  for (const word of knightInput.match(/\\d+/g) || [])
    process.stdout.write(knightDialer(Number(word)) + "\\n");
});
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
        "Python": (_python, str(Path(__file__).with_name("driver.py"))),
        "C++": (_cpp, ""),
        "Java": (_java, "KnightMain"),
        "JavaScript": (lambda text: text + JAVASCRIPT_MAIN, ""),
    }[BY_EXTENSION[source.extension].name]
    return source._replace(wrap=wrap, driver=driver)


def _python(text: str) -> str:
    """Methods that were copied without their class lose their indent."""
    first = re.search(r"(?m)^([ \t]*)(?:class \w+[(:]|def \w+ *\()", text)
    return re.sub(f"(?m)^{first[1]}", "", text) if first else text


def _cpp(text: str) -> str:
    if re.match(r"\s*(?:public|private):", re.sub(COMMENT, "", text)):
        text = f"class Solution {{ {text}\n}};"
    owners = "::".join(_owners(text))
    main = CPP_MAIN % (f"{owners}()." if owners else "")
    return f"#include <bits/stdc++.h>\nusing namespace std;\n#line 1\n{text}{main}"


def _java(text: str) -> str:
    # A public class would have to be named after the file, and a package would hide it.
    text = re.sub(r"\bpublic +(?=(?:final +)?class )|\bpackage +[\w.]+;", "", text)
    text = re.sub(r"\bprivate +(?=[\w ]*knightDialer)", "", text)
    if not _owners(text):
        start = max((each.end() for each in re.finditer(r"(?m)^ *import .*;", text)), default=0)
        text = f"{text[:start]}class Solution {{ {text[start:]}\n}}"
    owners = _owners(text)
    for inner in owners[1:]:  # so that it can be made without the class around it
        text = re.sub(rf"(?:static +)?class +{inner}\b", f"static class {inner}", text)
    return JAVA_IMPORTS + text + JAVA_MAIN % ".".join(owners)


def _owners(text: str) -> list[str]:
    """The classes that the function is in, from the outermost on."""
    before = re.split(METHOD, re.sub(COMMENT, "", text))[0]
    blocks: list[str] = []
    for brace in re.finditer(r"(?:\b(?:class|struct)\s+(\w+)[^;{}()]*)?\{|\}", before):
        blocks = blocks[:-1] if brace[0] == "}" else [*blocks, brace[1]]
    return list(filter(None, blocks))
