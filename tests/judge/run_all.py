"""Runs the judge's tests on every processor, which unittest's own runner cannot do."""

import argparse
import multiprocessing
import os
import sys
import unittest
from pathlib import Path

import support

WORKERS = multiprocessing.cpu_count() + 1  # some tests mostly wait
# These go first, so that no processor is left idle at the end.
LONG = ("edits/", "problems/", "run/")
# The quick run leaves this for the slow one, which checks that every kind of hint was given.
KINDS_IN_QUICK_TESTS = support.PROJECT / "target" / "kinds-in-quick-tests"


def flattened(suite):
    for test in suite:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


def all_tests():
    """By name. The folders are no packages, since `check` is also the name of a script."""
    root, tests = Path(__file__).parent, {}
    for path in sorted(root.rglob("test_*.py")):
        sys.path.append(str(path.parent))
        for test in flattened(unittest.defaultTestLoader.loadTestsFromName(path.stem)):
            tests[str(path.relative_to(root).with_name(test.id()))] = test
    return tests


TESTS = all_tests()


def is_quick(test):
    if not isinstance(test, support.ScriptTest):
        return True
    return hasattr(getattr(test, test.id().rpartition(".")[2]), "is_quick")


def run(name):
    result = unittest.TestResult()
    TESTS[name].run(result)
    failures = [f"FAIL: {test}\n{trace}" for test, trace in result.failures + result.errors]
    skips = [f"skipped: {test}: {reason}" for test, reason in result.skipped]
    return name, failures, skips, support.KINDS_SEEN


def chosen_by(arguments):
    chosen = list(TESTS)
    if arguments.quick or arguments.slow:
        chosen = [name for name in chosen if is_quick(TESTS[name]) == arguments.quick]
    if arguments.words:
        chosen = [name for name in chosen if any(word in name for word in arguments.words)]
    return sorted(chosen, key=lambda name: not name.startswith(LONG))


def kinds_never_given(given, arguments):
    """Some kinds need a tool that only CI is sure to have."""
    if arguments.quick:
        KINDS_IN_QUICK_TESTS.parent.mkdir(exist_ok=True)
        KINDS_IN_QUICK_TESTS.write_text(" ".join(given))
    if arguments.quick or not os.environ.get("CI"):
        return set()
    if arguments.slow:
        given = given | set(KINDS_IN_QUICK_TESTS.read_text().split())
    return support.listed_kinds() - given


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--quick", action="store_true", help="only those that `make test` runs")
    part.add_argument("--slow", action="store_true", help="only the others")
    parser.add_argument("words", nargs="*", help="only those whose names hold one of these")
    return parser.parse_args()


def main():
    arguments = parse_arguments()
    chosen = chosen_by(arguments)
    failed, skipped, given = [], 0, set()
    # A fresh process for each test, since a check inherits its caches and its peak of memory.
    with multiprocessing.get_context("fork").Pool(WORKERS, maxtasksperchild=1) as pool:
        for name, failures, skips, kinds in pool.imap_unordered(run, chosen):
            given |= kinds
            if failures:
                failed.append(name)
            elif skips:
                skipped += 1
            for line in failures + skips:
                print(line, flush=True)
    passed = len(chosen) - len(failed) - skipped
    if not arguments.words and (missing := kinds_never_given(given, arguments)):
        failed.append(f"no test was given these kinds of hint: {', '.join(sorted(missing))}")
    for name in sorted(failed):
        print(f"FAILED {name}")
    print(f"{passed} passed, {len(failed)} failed, {skipped} skipped")
    return 1 if failed or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
