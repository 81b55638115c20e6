"""Makes a whole program of a pasted function.

What is added never moves a line, so that errors have the numbers of the user's file. The program
keeps standard output for its answers, and sends what the function prints to standard error.
"""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from harness.languages.c import CPP, C
from harness.languages.java import JAVA
from harness.languages.languages import BY_EXTENSION, JAVASCRIPT
from harness.languages.python import PYTHON
from harness.languages.rust import RUST
from harness.model.language import Language
from harness.model.source import Source
from harness.problems.pasted import MAIN, METHOD
from harness.run.installed import usual_tool

# GCC, clang and rustc number a quoted line, and put their marks on the lines under it.
NUMBERED = r"(?m)^ *(?P<number>\d+) +\|(?P<text>.*)\n(?: +\|.*\n)*"
# javac quotes a line as it is, and puts one mark under it.
MARKED = r"(?m)^(?P<text>.*)\n[ \t]*\^\n"

C_HEADERS = ("stdio", "stdlib", "string", "math", "limits", "stdbool", "stdint", "assert", "ctype")
C_MAIN = r"""
int main(void) {
    extern int dup(int), dup2(int, int);
    int answers = dup(1);
    dup2(2, 1);
    for (int n; scanf("%d", &n) == 1;) dprintf(answers, "%lld\n", (long long)knightDialer(n));
}
"""
CPP_START = "#include <bits/stdc++.h>\n#include <unistd.h>\nusing namespace std;\n"
CPP_MAIN = r"""
int main() {
    int answers = ::dup(1);
    ::dup2(2, 1);
    if (!::ftruncate(answers, 0)) ::lseek(answers, 0, SEEK_SET);  // A global may have printed.
    for (int n; std::cin >> n;)
        dprintf(answers, "%s\n", std::to_string(OWNERknightDialer(n)).c_str());
}
"""
JAVA_IMPORTS = "".join(
    f"import java.{name}.*; " for name in ("util", "util.function", "util.stream", "math")
)
# The usual stack of 1 MiB is too small for a recursion through 5,000 digits.
JAVA_MAIN = """
class KnightMain {
    public static void main(String[] words) throws Throwable {
        java.io.PrintStream answers = System.out;
        System.setOut(System.err);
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
JAVASCRIPT_START = "process.stdout.write = process.stderr.write.bind(process.stderr);"
JAVASCRIPT_MAIN = r"""
;for (const word of require("node:fs").readFileSync(0, "utf8").match(/\d+/g) || [])
  require("node:fs").writeSync(1, knightDialer(Number(word)) + "\n");
"""
RUST_MAIN = """
fn main() {
    unsafe extern "C" { fn dup(old: i32) -> i32; fn dup2(old: i32, new: i32) -> i32; }
    let mut answers: std::fs::File = unsafe { std::os::fd::FromRawFd::from_raw_fd(dup(1)) };
    unsafe { dup2(2, 1) };
    for word in std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace() {
        let line = format!("{}\\n", OWNERknight_dialer(word.parse().unwrap()));
        std::io::Write::write_all(&mut answers, line.as_bytes()).unwrap();
    }
}
"""


class Wrapper(NamedTuple):
    """How a function in one language becomes a program, which is built as on LeetCode."""

    wrap: Callable[[str], str]
    flags: Callable[[], str] = str
    run: str = ""  # It is empty if dredd's command serves.
    driver: str = ""


def as_program(source: Source) -> Source:
    """The source with its `main`. It gets the user's usual tool, with the user's own modules."""
    dredds = BY_EXTENSION[source.extension]
    wrapper = WRAPPERS[dredds.name]
    language = dredds._replace(
        tool=None, flags=wrapper.flags(), run=wrapper.run or dredds.run, driver=wrapper.driver
    )
    tidy_message = partial(with_only_own_text, source=source.text)
    return source._replace(language=language, wrap=wrapper.wrap, tidy_message=tidy_message)


def _like_dredds(language: Language) -> str:
    tool = language.tool
    return tool.flags(usual_tool(language)) if tool and tool.flags else ""


def _cpp_flags() -> str:
    standard = "gnu++2b" if usual_tool(CPP).version >= (11,) else "gnu++2a"
    return f"{_like_dredds(CPP)} -std={standard}"


def _rust_flags() -> str:
    return "--edition=2024" if usual_tool(RUST).version >= (1, 85) else "--edition=2021"


def _c(text: str) -> str:
    headers = "".join(f"#include <{name}.h>\n" for name in C_HEADERS)
    return f"{headers}#line 1\n{_without_main(text)}{C_MAIN}"


def _cpp(text: str) -> str:
    if re.match(r"\s*(?:public|private):", CPP.without_comments(text)):
        text = f"class Solution {{ {text}\n}};"
    owners = "::".join(_owners(text))
    main = CPP_MAIN.replace("OWNER", f"{owners}()." if owners else "")
    return f"{CPP_START}#line 1\n{_without_main(text)}{main}"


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
    # A line that starts with `#!` may only be the first.
    return JAVASCRIPT_START + re.sub(r"\A#!", "//", text) + JAVASCRIPT_MAIN


def _python(text: str) -> str:
    """The text without the indent of methods that were copied without their class."""
    first = re.search(r"(?m)^([ \t]*)(?:class \w+[(:]|def \w+\s*\()", text)
    return re.sub(f"(?m)^{first[1]}", "", text) if first else text


def _rust(text: str) -> str:
    text = _without_main(text)
    code = RUST.without_comments(text)
    main = RUST_MAIN
    if "2024" not in _rust_flags():  # An older compiler may refuse these words.
        main = main.replace("unsafe extern", "extern")
    if not re.search(r"\bimpl\s+Solution\b", code):
        return text + main.replace("OWNER", "")
    declaration = "" if re.search(r"\bstruct\s+Solution\b", code) else "struct Solution;\n"
    return text + main.replace("OWNER", "Solution::") + declaration


def _without_main(text: str) -> str:
    """The text with the user's `main` renamed, since that only tries the function out."""
    return re.sub(MAIN, "knight_trial(", text)


def _owners(text: str) -> list[str]:
    """The classes that the function is in, from the outermost on."""
    before = re.split(METHOD, JAVA.without_comments(text))[0]
    blocks: list[str] = []
    for brace in re.finditer(r"(?:\b(?:class|struct)\s+(\w+)[^;{}()]*)?\{|\}", before):
        blocks = blocks[:-1] if brace[0] == "}" else [*blocks, brace[1]]
    return list(filter(None, blocks))


WRAPPERS = {
    C.name: Wrapper(_c, partial(_like_dredds, C)),
    CPP.name: Wrapper(_cpp, _cpp_flags),
    JAVA.name: Wrapper(_java, partial(_like_dredds, JAVA), run="java -cp . KnightMain"),
    JAVASCRIPT.name: Wrapper(_javascript),
    PYTHON.name: Wrapper(_python, driver=str(Path(__file__).with_name("pasted_driver.py"))),
    RUST.name: Wrapper(_rust, _rust_flags),
}


def with_only_own_text(message: str, source: str) -> str:
    """A compiler's message, without the lines that it quotes from what the judge added."""
    lines = ["".join(line.split()) for line in source.split("\n")]

    def if_own(quote: re.Match[str], candidates: list[str]) -> str:
        return quote[0] if "".join(quote["text"].split()) in candidates else ""

    def if_that_line(quote: re.Match[str]) -> str:
        number = int(quote["number"])
        return if_own(quote, lines[number - 1 : number])

    return re.sub(
        MARKED, lambda quote: if_own(quote, lines), re.sub(NUMBERED, if_that_line, message)
    )
