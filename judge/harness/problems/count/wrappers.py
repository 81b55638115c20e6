"""Makes a whole program of a pasted function.

What is added never moves a line, so that errors have the numbers of the user's file. The program
writes its answers to file descriptor 3, since its standard output is joined to standard error.
"""

from __future__ import annotations

import re
from pathlib import Path

from harness.dredd.languages import BY_EXTENSION
from harness.model.source import Source
from harness.problems.count.pasted import COMMENT, MAIN, METHOD

C_HEADERS = ("stdio", "stdlib", "string", "math", "limits", "stdbool", "stdint", "assert", "ctype")
C_MAIN = r"""
int main(void) {
    for (int n; scanf("%d", &n) == 1;) dprintf(3, "%lld\n", (long long)knightDialer(n));
}
"""
CPP_MAIN = r"""
int main() {
    for (int n; std::cin >> n;) dprintf(3, "%s\n", std::to_string(OWNERknightDialer(n)).c_str());
}
"""
JAVA_IMPORTS = "".join(
    f"import java.{name}.*; " for name in ("util", "util.function", "util.stream", "math")
)
# A batch of copies shares one JVM, so its runner supplies the stream. The usual stack of 1 MiB is
# too small for a recursion through 5,000 digits.
JAVA_MAIN = """
class KnightMain {
    public static void main(String[] words) throws Throwable {
        Object stream = System.getProperties().get("answers");
        if (stream == null) stream = new java.io.FileOutputStream("/dev/fd/3", true);
        java.io.PrintStream answers = new java.io.PrintStream((java.io.OutputStream) stream, true);
        java.util.concurrent.FutureTask<Object> task = new java.util.concurrent.FutureTask<>(() -> {
            for (java.util.Scanner input = new java.util.Scanner(System.in); input.hasNextInt();)
                answers.println(new OWNER().knightDialer(input.nextInt()));
            return null;
        });
        new Thread(null, task, "main", 16 << 20).start();
        try {
            task.get();
        } catch (java.util.concurrent.ExecutionException error) {
            throw error.getCause();
        }
    }
}
"""
JAVA_PAIR = """
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;
    Pair(K key, V value) { super(key, value); }
    public int hashCode() { return java.util.Objects.hash(getKey(), getValue()); }
}
"""
JAVASCRIPT_MAIN = r"""
;for (const word of require("node:fs").readFileSync(0, "utf8").match(/\d+/g) || [])
  require("node:fs").writeSync(3, knightDialer(Number(word)) + "\n");
"""
RUST_MAIN = """
fn main() {
    let mut answers: std::fs::File = unsafe { std::os::fd::FromRawFd::from_raw_fd(3) };
    for word in std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace() {
        let line = format!("{}\\n", OWNERknight_dialer(word.parse().unwrap()));
        std::io::Write::write_all(&mut answers, line.as_bytes()).unwrap();
    }
}
"""


def as_program(source: Source) -> Source:
    wrap, driver = {
        "C": (_c, ""),
        "C++": (_cpp, ""),
        "Java": (_java, "KnightMain"),
        "JavaScript": (_javascript, ""),
        "Python": (_python, str(Path(__file__).with_name("driver.py"))),
        "Rust": (_rust, ""),
    }[BY_EXTENSION[source.extension].name]
    return source._replace(wrap=wrap, driver=driver)


def _c(text: str) -> str:
    headers = "".join(f"#include <{name}.h>\n" for name in C_HEADERS)
    return f"{headers}#line 1\n{_without_main(text)}{C_MAIN}"


def _cpp(text: str) -> str:
    if re.match(r"\s*(?:public|private):", re.sub(COMMENT, "", text)):
        text = f"class Solution {{ {text}\n}};"
    owners = "::".join(_owners(text))
    main = CPP_MAIN.replace("OWNER", f"{owners}()." if owners else "")
    return f"#include <bits/stdc++.h>\nusing namespace std;\n#line 1\n{_without_main(text)}{main}"


def _java(text: str) -> str:
    # A public class would have to be named after the file, and a package would hide it.
    text = re.sub(r"\bpublic(?=\s+(?:final\s+)?class\s)|\bpackage +[\w.]+;", "", text)
    text = re.sub(r"\bprivate(?=\s[\w\s]*knightDialer)|\bimport +javafx\.util\.[\w*]+;", "", text)
    if not _owners(text):
        start = max((each.end() for each in re.finditer(r"(?m)^ *import .*;", text)), default=0)
        text = f"{text[:start]}class Solution {{ {text[start:]}\n}}"
    owners = _owners(text)
    for inner in owners[1:]:  # It can then be made without the class around it.
        text = re.sub(rf"(?:static +)?class +{inner}\b", f"static class {inner}", text)
    needs_pair = "Pair" in text and not re.search(r"\b(?:class|record|interface)\s+Pair\b", text)
    ending = JAVA_MAIN.replace("OWNER", ".".join(owners)) + (JAVA_PAIR if needs_pair else "")
    return JAVA_IMPORTS + text + ending


def _javascript(text: str) -> str:
    return text + JAVASCRIPT_MAIN


def _python(text: str) -> str:
    """Methods that were copied without their class lose their indent."""
    first = re.search(r"(?m)^([ \t]*)(?:class \w+[(:]|def \w+\s*\()", text)
    return re.sub(f"(?m)^{first[1]}", "", text) if first else text


def _rust(text: str) -> str:
    text = _without_main(text)
    code = re.sub(COMMENT, "", text)
    if not re.search(r"\bimpl\s+Solution\b", code):
        return text + RUST_MAIN.replace("OWNER", "")
    declaration = "" if re.search(r"\bstruct\s+Solution\b", code) else "struct Solution;\n"
    return text + RUST_MAIN.replace("OWNER", "Solution::") + declaration


def _without_main(text: str) -> str:
    """The user's own `main` only tries the function out."""
    return re.sub(MAIN, "knight_trial(", text)


def _owners(text: str) -> list[str]:
    """The classes that the function is in, from the outermost on."""
    before = re.split(METHOD, re.sub(COMMENT, "", text))[0]
    blocks: list[str] = []
    for brace in re.finditer(r"(?:\b(?:class|struct)\s+(\w+)[^;{}()]*)?\{|\}", before):
        blocks = blocks[:-1] if brace[0] == "}" else [*blocks, brace[1]]
    return list(filter(None, blocks))
