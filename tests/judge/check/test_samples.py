"""Each program in tests/samples gets the verdict it is filed under, and its own hints alone."""

import json
import os
import re

from support import ALL_IN_ONE, NEEDS_EVERY_CASE, SAMPLES, SEARCH, ScriptTest, quick, unwrapped

from harness.languages.languages import BY_EXTENSION, LANGUAGES

REQUIRED_IN_CI = {"C", "C++", "Python", "Rust", "Java", "JavaScript", "Bash"}
PUBLIC = "public-inputs-pass"

# name: (the kinds of its hints, its smallest failing input, its line, the evidence to be shown)
EXPLANATIONS = {
    "all_on_one_line": ("line-breaks", "0 2", None, "on 1 line instead of 2"),
    "base_case_too_deep": ("base-case-too-deep", "0 1", None, "`0` 2 times"),
    "blank_after_last": ("blank-last", "4 1", None, ""),
    "blank_before_first": ("blank-first", "0 1", None, ""),
    "byte_order_mark": ("", "0 1", None, ""),
    "count_above_block": ("extra-output", "0 1", 16, "what line 16 prints"),
    "direction_typed_twice": ("missing-move", "4 2", None, "2 down and 1 right"),
    "echoes_input": ("extra-output", "0 1", 16, "what line 16 prints"),
    "extra_move_7_to_1": ("wrong-move", "7 2", None, "For `7 2` it prints `71`"),
    "first_pair_only": ("first-only", "0 1,4 1", None, ""),
    "hops_as_moves": ("hops-as-moves", "0 1", None, "`04`, and not `0`"),
    "hops_one_character": (f"hops-one-character {PUBLIC}", "1 10", None, "`1 10` it prints `1`"),
    "joins_an_empty_list": ("empty-pair-doubled", "5 2", None, ""),
    "leading_zero_lost": ("leading-zero", "0 2", None, "`4`, and not `04`"),
    "missing_move_4_to_0": ("missing-move", "4 2", None, "leaves out `40`"),
    "missing_move_6_to_0": ("missing-move", "6 2", None, "leaves out `60`"),
    "never_revisits": ("no-revisit", "6 3", None, "leaves out `606`"),
    "no_blank_between": ("blank-missing", "0 1,4 1", None, ""),
    "no_blank_for_empty_pair": ("empty-pair-dropped", "5 1,5 2", None, ""),
    "nothing_for_5_1": (f"nothing-for-5-1 {PUBLIC}", "5 1", None, ""),
    "numbers_held_as_int": ("leading-zero overflow", "0 2", None, "`4`, and not `04`"),
    "printed_twice": ("printed-twice", "0 1", None, "`0` 2 times"),
    "prints_a_list": ("list", "0 1", None, "`['0']`"),
    "prints_a_prompt": ("extra-output", "0 1", 12, "what line 12 prints"),
    "prints_nothing": ("no-answer", "0 1", None, "It printed nothing"),
    "results_not_emptied": ("results-kept", "0 1,4 1", None, ""),
    "stops_at_100_numbers": ("tally", "7 7", None, "prints 100 lines"),
    "tests_eof_before_reading": ("last-twice", "4 1", None, ""),
    "unsorted_moves": ("order", "4 2", None, "`49` comes before `40`"),
    "wrong_move_3_to_9": ("wrong-move missing-move", "3 2", None, "`39`, and not `38`"),
    "zero_is_false": ("key-unreached", "4 2", None, "never reach key 0"),
    "no_final_newline": ("final-newline", "4 1", None, ""),
    "spaces_between_digits": ("white-space", "0 2", 17, "a space too many at column 2"),
    "trailing_space": ("white-space", "0 1", 17, "line 1 of the output ends with a space"),
    "class_not_named_after_file": ("class-name", "0 1", None, "ClassNotFound"),
    "exit_code_128": ("exit-code", "0 1", None, "giving up"),
    "five_not_in_table": ("missing-key", "5 2", 9, "KeyError"),
    "in_a_package": ("java-package", "0 1", None, "remove the `package` line"),
    "null_pointer": ("null", "0 1", 3, ""),
    "reads_past_the_end": ("end-of-input", "4 1", 13, "EOFError"),
    "syntax_error": ("syntax", "", 1, "SyntaxError"),
    "missing_semicolon": ("compile-error", "", 2, "missing_semicolon.cpp:2"),
    "needs_edition_2021": ("rust-edition compile-error", "", 2, "try_from"),
    "public_class_misnamed": ("class-name compile-error", "", 1, "`public_class_misnamed` as"),
    "type_mismatch": ("compile-error", "", 2, "mismatched types"),
    "reads_hops_into_a_char": (f"hops-one-character {PUBLIC} other-verdict", "1 10", None, ""),
}
# What these earn beyond the first hints depends on a short limit, or on undefined behaviour.
# name: (the kinds that it must get, the kinds that it may get too, its line)
OPEN_ENDED = {
    "endless_loop_in_solving": ("still-running time-limit", "", ...),
    "loop_runs_one_too_far": ("index", "no-answer tally other-verdict", 11),
    "read_loop_never_ends": ("still-running time-limit", "", ...),
    "scanf_eof_is_true": ("still-running time-limit", "", ...),
    "sleeps": ("time-limit", "input-unread", None),
}
# These get the report that a student gets, with the search on. An edit on this line passes.
EDITED = {
    "byte_order_mark": 3,
    "direction_typed_twice": 5,
    "extra_move_7_to_1": 3,
    "hops_as_moves": 7,
    "leading_zero_lost": 17,
    "missing_move_4_to_0": 3,
    "missing_move_6_to_0": 3,
    "never_revisits": 9,
    "no_blank_for_empty_pair": 14,
    "no_final_newline": 17,
    "unsorted_moves": 3,
    "wrong_move_3_to_9": 3,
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
    def graded(self, sample, *more):
        language, verdict = BY_EXTENSION[sample.suffix], sample.parent.name
        env = SEARCH if sample.stem in EDITED else None
        limit = 2 if verdict == "time-limit-exceeded" else 60
        result = self.check(sample, "--json", "--timeout", limit, *more, env=env)
        is_required = os.environ.get("CI") and language.name in REQUIRED_IN_CI
        if f"install {language.install}" in unwrapped(result.stderr) and not is_required:
            self.skipTest(f"{language.name} is not installed")
        self.assertEqual(result.returncode, 0 if verdict == "success" else 1, result.stderr)
        return json.loads(result.stdout)

    def grade(self, sample):
        needs_all = re.search(NEEDS_EVERY_CASE, EXPLANATIONS.get(sample.stem, [""])[0])
        needs_all = (
            needs_all or sample.stem == "stops_at_100_numbers"
        )  # It needs a simple large case.
        cases = ["--problem", "dialer"] if needs_all else ["--fixtures", self.two_cases()]
        if sample.stem == "counts":
            cases = ["--problem", "count"]
        report, verdict = self.graded(sample, *cases), sample.parent.name
        self.assertEqual(report["result"].lower().replace(" ", "-"), verdict)
        self.assertEqual(report["score"], SCORES[verdict])
        if sample.stem in OPEN_ENDED:
            needed, allowed, line = OPEN_ENDED[sample.stem]
            kinds = [kind for kind in report["hint_kinds"] if kind not in allowed.split()]
            self.assertEqual(kinds, needed.split())
        else:
            passes = ("", "", None, "")
            kinds, smallest, line, evidence = (
                passes if verdict == "success" else EXPLANATIONS[sample.stem]
            )
            if sample.stem in EDITED:
                fixed = [case for case in report["cases"] if case["result"] != "Success"]
                if len(fixed) > 1:  # A mere guess is not shown beside a cause.
                    kinds, line = f"edit-passes {kinds}", EDITED[sample.stem]
            self.assertEqual(report["hint_kinds"], kinds.split(), report["hints"])
            self.assertEqual(",".join((report["smallest_input"] or "").splitlines()), smallest)
            self.assertIn(evidence, "\n".join([*report["hints"], report["stderr"]]))
        if line is not ...:
            self.assertEqual(report["source_line"], line)
        results = {case["name"]: case["result"] for case in report["cases"]}
        if verdict not in ("success", "compilation-error"):
            alone = "--fixtures", ALL_IN_ONE, "--no-explain"
            result = results.get(ALL_IN_ONE.name) or self.graded(sample, *alone)["result"]
            self.assertNotEqual(result, "Success", "the instructors' case must catch every sample")

    @quick
    def test_every_explanation_and_every_language_has_a_sample(self):
        failing = [path.stem for path in SAMPLES.glob("*/*.*") if path.parent.name != "success"]
        self.assertCountEqual(failing, [*EXPLANATIONS, *OPEN_ENDED])
        right = {BY_EXTENSION[path.suffix] for path in SAMPLES.glob("success/*")}
        self.assertEqual(right, set(LANGUAGES) - {BY_EXTENSION[".swift"]})


for path in SAMPLES.glob("*/*.*"):
    name = f"test_{path.name.replace('.', '_')}"
    setattr(Samples, name, lambda self, path=path: self.grade(path))

for name in ("right_py", "right_c", "hops_as_moves_py", "missing_semicolon_cpp", "null_pointer_c"):
    quick(getattr(Samples, f"test_{name}"))
