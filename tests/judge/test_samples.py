"""Each program in tests/samples gets the verdict it is filed under, and its own hints alone."""

import json
import os

from hint_kinds import kinds_of
from support import SAMPLES, ScriptTest

from harness.dredd.languages import BY_EXTENSION, LANGUAGES

REQUIRED_IN_CI = {"C", "C++", "Python", "Rust", "Java", "JavaScript", "Bash"}

# name: (the kinds of its hints, its smallest failing input, the evidence it must be shown)
EXPLANATIONS = {
    "all_on_one_line": ("one line", "6 2", "`604 606 616 618 672 676`"),
    "base_case_too_deep": ("too deep", "6 1", "`6 3` repeats `604`"),
    "blank_after_last": ("blank last", "6 1", ""),
    "blank_before_first": ("blank first", "6 1", ""),
    "byte_order_mark": ("mark", "6 1", "`\\ufeff`"),
    "count_above_block": ("count above", "6 1", "`6` for `6 3`"),
    "echoes_input": ("echo", "6 1", "`6 3` is in your output"),
    "extra_move_7_to_1": ("wrong 71", "6 3", "`71` uses 7 to 1"),
    "first_pair_only": ("first only", "6 1,0 1", "nothing is printed for `0 4`"),
    "hops_as_moves": (
        "too long",
        "6 1",
        "have 4 digits, but HOPS counts digits, not moves, so `6 3` has 3",
    ),
    "hops_one_character": ("one character", "1 10", "`1 10` is answered as if it were `1 1`"),
    "joins_an_empty_list": ("empty doubled", "5 2", "`5 4`"),
    "leading_zero_lost": ("zero lost", "0 2", "`404` for `0404`"),
    "missing_move_4_to_0": ("missing 40", "0 3", "`0 3` lacks `040`"),
    "missing_move_6_to_0": ("missing 60", "6 2", "`6 2` lacks `60`"),
    "never_revisits": ("no revisit", "6 3", "`6 3` lacks `606`"),
    "no_blank_between": ("no blank", "6 1,0 1", "`6 3` and `0 4`"),
    "no_blank_for_empty_pair": ("empty dropped", "8 1,5 2", "`5 4`"),
    "nothing_for_5_1": ("silent 5", "5 1", ""),
    "numbers_held_as_int": ("zero lost", "0 2", "`404` for `0404`"),
    "printed_twice": ("twice", "6 1", "`604` for `6 3`"),
    "prints_a_list": ("list", "6 1", "`['604', '606',"),
    "prints_a_prompt": ("text,tally", "6 1", "`Enter START and HOPS: 604`"),
    "prints_nothing": ("nothing", "6 1", ""),
    "reads_hops_into_a_char": (
        "SIGSEGV,one character",
        "6 10,0 1",
        "`1 10` is answered as if it were `1 1`",
    ),
    "results_not_emptied": ("not emptied", "6 1,0 1", "`604` under `0 4`"),
    "stops_at_100_numbers": ("tally", "7 7", "820 numbers are missing (`7618160`,"),
    "tests_eof_before_reading": ("last twice", "6 1", "`0 4`"),
    "unsorted_moves": ("order", "0 3", "`0494` comes before `0404`"),
    "wrong_move_3_to_9": ("wrong 39,missing 38", "0 4", "39` uses 3 to 9"),
    "no_final_newline": ("no newline", "6 1", ""),
    "spaces_between_digits": ("inner space", "6 2", "column 2"),
    "trailing_space": ("trailing space", "6 1", "Line 1"),
    "class_not_named_after_file": ("exit 1,class name", "6 1", "ClassNotFoundException"),
    "exit_code_128": ("exit 128", "6 1", "giving up"),
    "five_not_in_table": ("exit 1,crash on 5", "5 2", "KeyError: '5'"),
    "null_pointer": ("SIGSEGV", "6 1", ""),
    "reads_past_the_end": ("exit 1,right then crash,end of file", "6 1", "EOFError"),
    "syntax_error": ("exit 1", "6 1", "SyntaxError"),
    "missing_semicolon": ("", "", "missing_semicolon.cpp:2"),
    "needs_edition_2021": ("edition", "", "try_from"),
    "public_class_misnamed": ("class name", "", "`public_class_misnamed` as its main class"),
    "type_mismatch": ("", "", "mismatched types"),
    "endless_loop_in_solving": ("limit", "6 3", ""),
    "read_loop_never_ends": ("limit,end of file", "6 1", "even on empty input"),
    "scanf_eof_is_true": ("limit,flood,end of file", "6 1", "`0 4`, again and again"),
    "sleeps": ("limit", "6 1", "limit of 2 s"),
}
SCORES = {
    "compilation-error": 1,
    "execution-error": 2,
    "wrong-answer": 3,
    "time-limit-exceeded": 4,
    "output-format-error": 5,
    "success": 6,
}


class Samples(ScriptTest):
    def grade(self, sample):
        language, verdict = BY_EXTENSION[sample.suffix], sample.parent.name
        limit = 2 if verdict == "time-limit-exceeded" else 60
        result = self.check(sample, "--json", "--timeout", limit)
        is_required = os.environ.get("CI") and language.name in REQUIRED_IN_CI
        if f"install {language.install}" in result.stderr and not is_required:
            self.skipTest(f"{language.name} is not installed")
        self.assertEqual(result.returncode, 0 if verdict == "success" else 1, result.stderr)
        report = json.loads(result.stdout)
        self.assertEqual(report["result"].lower().replace(" ", "-"), verdict)
        self.assertEqual(report["score"], SCORES[verdict])
        kinds, smallest, evidence = (
            ("", "", "") if verdict == "success" else EXPLANATIONS[sample.stem]
        )
        self.assertEqual(kinds_of(report["hints"]), set(filter(None, kinds.split(","))))
        self.assertEqual(",".join((report["smallest_input"] or "").splitlines()), smallest)
        self.assertIn(evidence, "\n".join([*report["hints"], report["stderr"]]))

    def test_every_explanation_and_every_language_has_a_sample(self):
        failing = [path.stem for path in SAMPLES.glob("*/*") if path.parent.name != "success"]
        self.assertCountEqual(failing, EXPLANATIONS)
        right = {BY_EXTENSION[path.suffix] for path in SAMPLES.glob("success/*")}
        self.assertEqual(right, set(LANGUAGES))


for path in SAMPLES.glob("*/*"):
    name = f"test_{path.name.replace('.', '_')}"
    setattr(Samples, name, lambda self, path=path: self.grade(path))
