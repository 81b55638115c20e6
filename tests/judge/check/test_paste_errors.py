"""A badly copied sample never gets a right program blamed."""

from support import ScriptTest, quick

SUMS = "for line in open(0):\n    print('Sum:', sum(map(int, line[:-1].split(' '))))\n"
QUESTION, ANSWER = "1 2\n3 -4\n", "Sum: 3\nSum: -1\n"


class CopiedByHand(ScriptTest):
    def checked(self, question, answer, text=SUMS, *more):
        self.case(".", question, answer)
        return self.check(self.write("program.py", text).name, *more)

    @quick
    def test_a_missing_final_newline_is_supplied_but_not_for_the_program(self):
        self.assertEqual(self.checked(QUESTION[:-1], ANSWER[:-1]).returncode, 0)
        silent_end = "print('Sum:', len(open(0).read()), end='')"
        self.assertIn("Output Format Error", self.checked("ab\n", "Sum: 3", silent_end).stdout)

    @quick
    def test_an_input_as_windows_saves_it_gives_the_clean_result(self):
        self.case(".", "ab\r\nc\r\n", "2\r\n1\r\n")
        program = self.write("p.sh", "while read -r word; do echo ${#word}; done")
        self.assertEqual(self.report(program)["result"], "Success")

    @quick
    def test_each_slip_is_named_with_its_file_and_line(self):
        for question, answer, words in (
            (QUESTION, ANSWER.replace(" ", "\xa0"), r"output.txt has the character \u00a0 (no-"),
            (QUESTION, ANSWER.replace("-", "\u2212"), "line 2 of output.txt has the character"),
            (QUESTION, ANSWER.replace("1\n", "1 \r\n"), "line 2 of output.txt ends with a space"),
            (QUESTION, f"\n{ANSWER}", "line 1 of output.txt is a blank line"),
            (QUESTION, f"{ANSWER}\n \n", "line 3 of output.txt is a blank line"),
            (QUESTION.replace("-", "\u2212"), f"{ANSWER}\n", "line 2 of input.txt has the"),
            (f"{QUESTION}\n", ANSWER, "line 3 of input.txt is a blank line"),
        ):
            result = self.checked(question, answer)
            self.assert_no_verdict(result, words)
            self.assertNotIn("program.py:", result.stdout + result.stderr)
            exact = self.checked(question, answer, SUMS, "--fixtures", ".", "--no-explain")
            self.assertEqual(exact.returncode, 1)

    @quick
    def test_what_the_program_prints_too_is_no_slip(self):
        text, answer = "input()\nprint('it\\u2019s ')\nprint()", "it\u2019s \n\n"
        self.assertEqual(self.checked("1\n", answer, text).returncode, 0)
        self.assert_no_verdict(self.checked("1\n", f"{answer}\n", text), "line 3", "blank line")

    @quick
    def test_the_programs_own_faults_stay_its_own(self):
        for text, answer, words in (
            (SUMS.replace("))))", "))), '')"), ANSWER, "Output Format Error"),
            (SUMS.replace("))))", "))), '')"), f"{ANSWER}\n", "Output Format Error"),
            (f"{SUMS}print(0)", ANSWER, "Wrong Answer"),
            (f"{SUMS}print()\nraise SystemExit(1)", ANSWER, "Execution Error"),
            (SUMS.replace("int,", "lambda x: abs(int(x)),"), f"\n{ANSWER}", "line 2 of the output"),
        ):
            self.assertIn(words, self.checked(QUESTION, answer, text, "--quick").stdout)

    @quick
    def test_no_sample_can_settle_blank_lines_at_the_end_but_fixtures_can(self):
        result = self.checked(QUESTION, ANSWER, f"{SUMS}print()")
        self.assert_no_verdict(result, "between answers, or after each", "output.txt")
        self.assertEqual(self.report("--fixtures", ".", "--quick")["result"], "Wrong Answer")

    def test_an_input_without_an_answer_is_tidied_too(self):
        self.write("large.in", "1\xa02\n")
        self.assert_no_verdict(self.checked(QUESTION, ANSWER), "line 1 of large.in")
