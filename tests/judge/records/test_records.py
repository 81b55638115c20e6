"""The record of input that a wrong answer or a crash belongs to."""

import random
import unittest
from itertools import accumulate

from support import Challenge, quick

from explain.records.splitter import Behaviour, Splitter


class Records(Challenge):
    def shown(self, name, text, question, answer):
        """The numbers of the lines of input that the report shows."""
        self.found = self.graded(name, text, question, answer)
        cells = (line[11:].partition(" | ") for line in self.text().split("\n\n")[1].splitlines())
        numbers = [int(number) for number, bar, _ in cells if bar]
        self.assertEqual(self.found["input_line"], max(numbers, default=None))
        return numbers

    @quick
    def test_it_is_whole_though_a_part_of_it_gives_the_same_line(self):
        text = "import sys\nfor count in sys.stdin:\n"
        text += "    print(max(int(sys.stdin.readline() or 0) for _ in range(int(count))))\n"
        shown = self.shown("p.py", text, "1\n5\n3\n9\n1\n2\n1\n4\n", "5\n12\n4\n")
        self.assertEqual(shown, [3, 4, 5, 6])

    @quick
    def test_a_running_number_a_count_and_a_closing_line_are_allowed_for(self):
        body = 'read -r a; read -r b; echo "Case $((++n)): $((a - b))"'
        pairs, answer = "1\n0\n2\n0\n3\n4\n5\n0\n", "Case 1: 1\nCase 2: 2\nCase 3: 7\nCase 4: 5\n"
        counted = f"read -r count; while ((count--)); do {body}; done"
        self.assertEqual(self.shown("p.sh", counted, f"4\n{pairs}", answer), [6, 7])
        closed = (
            f"while true; do {body.replace('; ', ' || exit; [ $a = end ] && exit 0; ', 1)}; done"
        )
        self.assertEqual(self.shown("p.sh", closed, f"{pairs}end\n", answer), [5, 6])
        last_is_wrong = answer.replace("7", "-1").replace("5", "6")
        self.assertEqual(self.shown("p.sh", closed, f"{pairs}end\n", last_is_wrong), [7, 8])

    def test_a_long_record_shows_its_start_or_for_a_crash_its_end(self):
        text = "import sys\nfor count in sys.stdin:\n"
        text += "    total = sum(int(next(sys.stdin)) for _ in range(int(count)))\n"
        question, answer = "1\n5\n14\n" + "1\n" * 14 + "1\n7\n", "5\n14\n7\n"
        self.graded("p.py", f"{text}    print(total % 10)", question, answer)
        self.assertRegex(self.text(), r"(?s)input   3 \| 14\n.*8 \| 1\n.*ends at line 17\)")
        self.graded("p.py", f"{text}    print(total + 0 // (total - 14))", question, answer)
        self.assertRegex(self.text(), r"(?s)starts at line 3\)\n +\d+ \| 1\n.*17 \| 1\n\n")

    def test_a_program_that_reads_everything_first_is_not_sent_to_the_last_lines(self):
        text = "numbers = list(iter(input, 'end'))\nfor n in numbers: print(abs(int(n)))"
        numbers = "".join(f"{n}\n" for n in range(-1, 20))
        self.assertEqual(self.shown("p.py", text, f"{numbers}end\n", numbers), [1])

    @quick
    def test_an_input_that_does_not_split_is_shown_whole(self):
        self.assertEqual(self.shown("p.sh", "sort", "9\n10\n5\n7\n8\n", "5\n7\n8\n9\n10\n"), [])
        self.assertRegex(self.text(), r"input  9\s+10\s+5\s+7\s+8\n")

    def test_reading_past_the_end_of_half_a_record_makes_no_false_cut(self):
        text = (
            '#include <stdio.h>\nint main(void) {\n  int cases, n, x = 0;\n  scanf("%d", &cases);\n'
        )
        text += '  while (cases--) {\n    int any = 0;\n    scanf("%d", &n);\n'
        text += '    for (; n > 0; n--) scanf("%d", &x), any |= x > 4;\n'
        text += '    puts(any ? "yes" : "no");\n  }\n}'
        question = "3\n3\n7\n1\n1\n2\n1\n4\n2\n5\n2\n"
        first, *_, last = self.shown("p.c", text, question, "yes\nyes\nyes\n")
        self.assertIn((first, last), [(2, 8), (6, 8)])  # Line 7 also gives both halves' answers.

    @quick
    def test_a_record_that_is_right_by_itself_is_the_cause(self):
        text = 'while read -r n; do echo "$((total += n))"; done'
        self.assertEqual(self.shown("p.sh", text, "3\n4\n5\n", "3\n4\n5\n"), [2])
        self.assertEqual(self.found["hint_kinds"], ["depends-on-other-lines"])
        self.assertRegex(self.text(), r"Why:\n  - It is right on input line 2 by itself")

    @quick
    def test_earlier_lines_stay_if_the_program_remembers_them(self):
        text = "items = []\nfor line in open(0):\n    word, item = line.split()\n"
        text += "    if word == 'add': items = [item]\n    else: print(item in items)\n"
        for asked, answer in ((1, True), (5, False)):
            question = f"add 1\nhas {asked}\nadd 2\nhas 1\nadd 3\nhas 3\n"
            shown = self.shown("p.py", text, question, f"{answer}\nTrue\nTrue\n")
            self.assertEqual(shown, [1, 2, 3, 4])
            self.assertIn("items = ['1']", str(self.found["steps"]))

    def test_a_value_left_in_an_array_is_not_taken_for_remembering(self):
        text = "#include <stdio.h>\nint w[99];\nint main(void) {\n"
        text += '  for (int n; scanf("%d", &n) == 1;) {\n    int sum = 0;\n'
        text += '    for (int i = 0; i < n; i++) scanf("%d", &w[i]), sum += w[i];\n'
        text += '    printf("%d\\n", sum % 20);\n  }\n}'
        shown = self.shown("p.c", text, "5\n4 2 3 4 5\n3\n9 8 7\n1\n6\n", "18\n24\n6\n")
        self.assertEqual(shown, [3, 4])

    def test_a_half_that_reads_past_its_end_is_no_record(self):
        text = '#include <stdio.h>\nint main(void) {\n  int t, n, a = 0;\n  scanf("%d", &t);\n'
        text += '  while (t--) {\n    int most = 0;\n    scanf("%d", &n);\n'
        text += '    while (n--) { scanf("%d", &a); if (a > most && a < 9) most = a; }\n'
        text += '    printf("%d\\n", most);\n  }\n}'
        question = "3\n2\n1\n2\n1\n5\n3\n2\n9\n4\n"
        self.assertEqual(self.shown("p.c", text, question, "2\n5\n9\n"), [7, 8, 9, 10])
        self.assertNotIn("depends-on-other-lines", self.found["hint_kinds"])

    def test_a_memo_that_is_left_over_is_named_though_the_records_have_two_lines(self):
        text = "memo = {}\nfor _ in range(int(input())):\n    n = int(input())\n"
        text += "    product = n * int(input())\n    if n not in memo:\n        memo[n] = product\n"
        text += "    print(memo[n])\n"
        shown = self.shown("p.py", text, "4\n2\n3\n4\n1\n2\n5\n7\n1\n", "6\n4\n10\n7\n")
        self.assertEqual(shown, [6, 7])
        self.assertRegex(self.text(), r"left over\s+from the earlier lines.\n +Left over: memo")

    def test_lines_that_would_only_merge_with_the_record_are_cut(self):
        text = "uniq -c | while read -r count word; do echo $word $((count > 1 ? 9 : 1)); done"
        self.assertEqual(
            self.shown("p.sh", text, "z\na\nb\nb\nc\n", "z 1\na 1\nb 2\nc 1\n"), [3, 4]
        )

    def test_a_record_is_given_no_answer_of_its_own(self):
        self.assertEqual(self.shown("p.sh", "cat", "3\n4\n5\n", "3\n7\n12\n"), [2])
        self.assertEqual((self.found["smallest_input"], self.found["hints"]), (None, []))

    @quick
    def test_blank_lines_between_right_answers_are_named(self):
        for printed, answer, words in (
            ("$n", "1\n\n2\n", "One is missing between two answers"),
            ("$n\\n", "1\n2\n", "one too many between two answers"),
            ("$n", "1\n2\n\n", "One is missing at line 3"),
        ):
            text = f'while read -r n; do printf "{printed}\\n"; done'
            self.assertEqual(self.shown("p.sh", text, "1\n2\n", answer), [])
            self.assertIn(words, self.found["hints"][0])

    def test_a_reference_shrinks_by_whole_records_and_keeps_the_closing_line(self):
        loop = "number = 0\nwhile size := int(input()):\n    number += 1\n"
        loop += "    total = sum(int(input()) for _ in range(size))\n    print('Sum', number, {})"
        self.write("input.txt", "2\n1\n1\n3\n20\n2\n1\n1\n4\n0\n")
        self.write("program.py", loop.format("total % 23"))
        report = self.report("--reference", self.write("slow.py", loop.format("total")))
        self.assertEqual(report["smallest_input"], "3\n20\n2\n1\n0\n")


def sums(data, has_count, has_closing):
    """Each record is a size and then that many numbers. It crashes at an early end."""
    numbers, lines = iter(map(int, data.split())), []
    try:
        for number in range(next(numbers) if has_count else 99):
            size = next(numbers) if has_count or has_closing else next(numbers, 0)
            if not size:
                break
            lines.append(b"Sum %d: %d\n" % (number + 1, sum([next(numbers) for _ in range(size)])))
    except StopIteration:
        return Behaviour(b"".join(lines), "end of input")
    return Behaviour(b"".join(lines))


class ReferenceKnowledge(unittest.TestCase):
    def test_an_input_splits_just_where_its_records_meet(self):
        rng = random.Random(1)
        for _ in range(200):
            form = rng.choice([(False, False), (True, False), (False, True)])
            sizes = [rng.randint(1, 4) for _ in range(rng.randint(2, 5))]
            numbers = [x for size in sizes for x in (size, *rng.sample(range(10, 999), size))]
            numbers = [len(sizes)] * form[0] + numbers + [0] * form[1]
            data = b"".join(b"%d\n" % number for number in numbers)
            whole = sums(data, *form)
            splitter = Splitter(data, whole, whole.printed, lambda x, form=form: sums(x, *form))
            cuts = [
                line
                for framing in splitter.framings()
                for line in range(1, len(framing.body))
                if splitter.cut_at(framing, line)
            ]
            self.assertEqual(cuts, list(accumulate(size + 1 for size in sizes[:-1])), numbers)
