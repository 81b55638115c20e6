"""A program that reads rightly, in any way, is never told that a read has failed."""

from support import Challenge

# Each way of reading calls `answer(a, b)` for every line of two numbers.
PYTHON = (
    "for line in sys.stdin: answer(*line.split())",
    "for line in sys.stdin.readlines(): answer(*line.split())",
    "for line in sys.stdin.read().splitlines(): answer(*line.split())",
    "for line in open(0): answer(*line.split())",
    "import fileinput\nfor line in fileinput.input(): answer(*line.split())",
    "for line in sys.stdin.buffer: answer(*line.split())",
    "for line in iter(sys.stdin.readline, ''): answer(*line.split())",
    "rows = [x.split() for x in iter(sys.stdin.readline, '')]\nfor a, b in rows: answer(a, b)",
    "rows = list(map(str.split, sys.stdin))\nfor a, b in rows: answer(a, b)",
    "words = iter(sys.stdin.read().split())\nfor a, b in zip(words, words): answer(a, b)",
    "while line := sys.stdin.readline():\n  answer(*line.split())",
    "while line := sys.stdin.readline().strip():\n  a, b = line.split()\n  answer(a, b)",
    "line = sys.stdin.readline()\nwhile line:\n  answer(*line.split())\n"
    "  line = sys.stdin.readline()",
    "while True:\n  line = sys.stdin.readline()\n  if not line: break\n  answer(*line.split())",
    "while True:\n  try: a, b = input().split()\n  except EOFError: break\n  answer(a, b)",
    "try:\n  while True:\n    answer(*input().split())\nexcept EOFError: pass",
    "rows = []\ntry:\n  while True: rows.append(input())\nexcept EOFError: pass\n"
    "for row in rows: answer(*row.split())",
    "def rows():\n  while True:\n    try: yield input().split()\n    except EOFError: return\n"
    "for a, b in rows(): answer(a, b)",
    "def read():\n  return sys.stdin.readline().split()\nrows = list(iter(read, []))\n"
    "for a, b in rows: answer(a, b)",
    "def rest():\n  line = sys.stdin.readline()\n  return [line, *rest()] if line else []\n"
    "for line in rest(): answer(*line.split())",
    "rows = [sys.stdin.readline() for _ in range(9)]\nfor row in filter(None, rows):\n"
    "  answer(*row.split())",
    "text = ''.join(iter(lambda: sys.stdin.read(1), ''))\n"
    "for line in text.splitlines(): answer(*line.split())",
)
CPP = (
    "while (cin >> a >> b) answer(a, b);",
    "while (cin >> a) {\n cin >> b;\n answer(a, b);\n}",
    "while (true) {\n cin >> a >> b;\n if (!cin) break;\n answer(a, b);\n}",
    "cin >> a >> b;\nwhile (cin) {\n answer(a, b);\n cin >> a >> b;\n}",
    "for (cin >> a >> b; !cin.fail(); cin >> a >> b) answer(a, b);",
    "do {\n cin >> a >> b;\n if (cin) answer(a, b);\n} while (cin);",
    "while (cin >> ws, !cin.eof()) {\n cin >> a >> b;\n answer(a, b);\n}",
    "while (cin.peek() != EOF) {\n cin >> a >> b >> ws;\n answer(a, b);\n}",
    "while (getline(cin, s)) {\n istringstream in(s);\n in >> a >> b;\n answer(a, b);\n}",
    "while (getline(cin, s)) {\n istringstream in(s);\n v.clear();\n"
    " while (in >> a) v.push_back(a);\n answer(v[0], v[1]);\n}",
    "while (cin >> a) v.push_back(a);\nfor (a = 0; a < 6; a += 2) answer(v[a], v[a + 1]);",
    "v.assign(istream_iterator<int>(cin), {});\nfor (a = 0; a < 6; a += 2) answer(v[a], v[a + 1]);",
    "getline(cin, s, '\\0');\nistringstream in(s);\nwhile (in >> a >> b) answer(a, b);",
    "stringstream in;\nin << cin.rdbuf();\nwhile (in >> a >> b) answer(a, b);",
    "char c;\nwhile (cin.get(c)) s += c;\nistringstream in(s);\nwhile (in >> a >> b) answer(a, b);",
    "auto read = [&] {\n return bool(cin >> a >> b);\n};\nwhile (read()) answer(a, b);",
    "v.resize(9);\nfor (int &x : v) cin >> x;\nfor (a = 0; v[a]; a += 2) answer(v[a], v[a + 1]);",
    'while (scanf("%d %d", &a, &b) == 2) answer(a, b);',
    'while (~scanf("%d %d", &a, &b)) answer(a, b);',
    'for (;;) {\n int got = scanf("%d %d", &a, &b);\n if (got < 2) return 0;\n answer(a, b);\n}',
    'char t[99];\nwhile (fgets(t, 99, stdin)) {\n sscanf(t, "%d %d", &a, &b);\n answer(a, b);\n}',
    "while ((a = getchar()) != EOF) s += a;\nistringstream in(s);\n"
    "while (in >> a >> b) answer(a, b);",
)
PYTHON_START = "import sys\ndef answer(a, b):\n  print(BUG)\n"
CPP_START = """#include <cstdio>\n#include <iostream>\n#include <iterator>\n#include <sstream>
#include <vector>\nusing namespace std;\nvoid answer(int a, int b) { cout << BUG << endl; }
int main() {\nint a, b;\nstring s;\nvector<int> v;\n"""
# One is wrong on every line, one only on the last, and one crashes on the last.
PYTHON_BUGS = "int(a) - int(b)", "(int(a) + int(b)) % 12", "int(a) + int(b) + 0 // (int(a) - 7)"
CPP_BUGS = "a - b", "(a + b) % 12", "a + b + vector<int>(7).at(a)"


class RightReads(Challenge):
    def assert_no_alarm(self, name, text, bugs):
        for bug in bugs:
            report = self.graded(name, text.replace("BUG", bug), "3 4\n5 6\n7 8\n", "7\n11\n15\n")
            with self.subTest(text=text, bug=bug):
                self.assertIn(report["result"], ("Wrong Answer", "Execution Error"))
                self.assertNotIn("failed-read", report["hint_kinds"])

    def test_python(self):
        for reading in PYTHON:
            self.assert_no_alarm("p.py", PYTHON_START + reading, PYTHON_BUGS)

    def test_cpp(self):
        for reading in CPP:
            self.assert_no_alarm("p.cpp", f"{CPP_START}{reading}\n}}", CPP_BUGS)
