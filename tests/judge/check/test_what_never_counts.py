"""Comments, text on standard error and a folder's place change no sample's verdict."""

import json
import random
import re
import shutil

from support import EXAMPLE, SAMPLES, ScriptTest, quick

WORDS = (
    *("knight", "hops", "dial", "keypad", "0 3 9", "0 1 7", "7 8 9 0", "-2, -1", "10**9 + 7"),
    *('"/tmp/in.txt"', "tmpfile()", '#include "/home/a/b.h"', "def knightDialer(n):", "it's"),
    *("Permission denied", "PermissionError: [Errno 13]", "SyntaxError: invalid syntax", "604 606"),
    *("MemoryError", "ModuleNotFoundError: No module named 'yaml'", "std::bad_alloc", "class A"),
    *("is not a function", "error:", "syntax error", "package a;", "stdin", "int main(", '"'),
)
# Each has the start of a comment, and a first line that writes @ on standard error.
FORMS = {
    ".py": ("#", "import sys; print(@, file=sys.stderr)"),
    ".sh": ("#", "echo @ >&2"),
    ".js": ("//", "console.error(@);"),
    ".c": (
        "//",
        "#include <stdio.h>\n__attribute__((constructor)) void say() { fputs(@, stderr); }",
    ),
    **dict.fromkeys((".cpp", ".java", ".rs"), ("//", "")),
}
STRANGERS = {
    "adds.py": "for line in open(0):\n    print(sum(map(int, line.split())))\n",
    "crashes.py": "print(int(input()))\n",
    "fails.c": "int main(void) { return 1; }\n",
    "fails.sh": "exit 1\n",
}
ALL = {path.name: path.read_text() for path in SAMPLES.glob("*/*") if path.suffix in FORMS}
SLOW = {path.name for path in SAMPLES.glob("time-limit-exceeded/*")}
PROGRAMS = {**{name: ALL[name] for name in sorted(ALL.keys() - SLOW)}, **STRANGERS}


def disguised(name, text, rng):
    comment, debug = FORMS[name[name.rindex(".") :]]

    def words():
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 12)))

    # A string is code, so the debug text has no keypad and no path.
    said = re.sub(r"\d \d \d|-2|\*|/tmp/|/home/|tmpfile|knightDialer", "", words())
    lines = [f"{comment} {words()}" for _ in range(4)]
    return "\n".join(
        [*lines[:2], debug.replace("@", json.dumps(said + "\n")), text, *lines[2:], ""]
    )


class Disguises(ScriptTest):
    def verdict(self, folder, name, text, has_a_sample):
        folder.mkdir(parents=True)
        if has_a_sample:
            shutil.copytree(EXAMPLE, folder / "cases")
        cases = ["--fixtures", folder / "cases"] if has_a_sample else []
        result = self.check(self.write(folder / name, text), *cases, "--json", "--no-explain")
        report = json.loads(result.stdout)
        return report["result"], report["error_kind"]

    def assert_unchanged(self, names, seed):
        rng = random.Random(seed)
        for number, name in enumerate(names):
            has_a_sample = name not in STRANGERS or rng.random() < 0.5
            place = rng.choice([self.folder / "knight hops", self.shared]) / str(number)
            text = disguised(name, PROGRAMS[name], rng)
            plain = self.verdict(self.folder / str(number), name, PROGRAMS[name], has_a_sample)
            self.assertEqual(self.verdict(place, name, text, has_a_sample), plain, text)

    @quick
    def test_some_samples(self):
        scripts = [name for name in PROGRAMS if name.endswith((".py", ".sh"))]
        self.assert_unchanged([*STRANGERS, *STRANGERS, *random.Random(1).sample(scripts, 8)], 1)

    def test_every_sample(self):
        for tool in ("javac", "node"):
            self.needs(tool)
        self.assert_unchanged(PROGRAMS, 2)
