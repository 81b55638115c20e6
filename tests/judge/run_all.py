"""Runs the tests in this folder on every processor, which unittest's own runner cannot do."""

import multiprocessing
import os
import sys
import unittest
from pathlib import Path

import support


def flattened(suite):
    for test in suite:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


WORKERS = multiprocessing.cpu_count() + 1  # some tests mostly wait
LONG = ("test_edits", "test_control", "test_confinement", "test_count", "test_mac")
TESTS = list(flattened(unittest.defaultTestLoader.discover(str(Path(__file__).parent))))


def run(index):
    result = unittest.TestResult()
    TESTS[index].run(result)
    failures = [f"FAIL: {test}\n{trace}" for test, trace in result.failures + result.errors]
    skips = [f"skipped: {test}: {reason}" for test, reason in result.skipped]
    return TESTS[index].id(), failures, skips, support.KINDS_SEEN


def chosen_by(words):
    chosen = [n for n, test in enumerate(TESTS) if any(word in test.id() for word in words)]
    # The long tests go first, so that no processor is left idle at the end.
    return sorted(chosen, key=lambda n: not TESTS[n].id().startswith(LONG))


def main():
    """Words on the command line choose the tests whose names hold one of them."""
    chosen = chosen_by(sys.argv[1:] or [""])
    failed, skipped, unseen = [], 0, support.listed_kinds()
    with multiprocessing.get_context("fork").Pool(WORKERS) as pool:
        for name, failures, skips, kinds in pool.imap_unordered(run, chosen):
            unseen -= kinds
            if failures:
                failed.append(name)
            elif skips:
                skipped += 1
            for line in failures + skips:
                print(line, flush=True)
    passed = len(chosen) - len(failed) - skipped
    # Some kinds need a tool that only CI is sure to have.
    if unseen and len(chosen) == len(TESTS) and os.environ.get("CI"):
        failed.append(f"no test was given these kinds of hint: {', '.join(sorted(unseen))}")
    for name in sorted(failed):
        print(f"FAILED {name}")
    print(f"{passed} passed, {len(failed)} failed, {skipped} skipped")
    return 1 if failed or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
