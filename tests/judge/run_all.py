"""Runs the tests in this folder on every processor, which unittest's own runner cannot do."""

import multiprocessing
import sys
import unittest
from pathlib import Path


def flattened(suite):
    for test in suite:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


WORKERS = multiprocessing.cpu_count() + 1  # some tests mostly wait
LONG = ("test_edits", "test_count", "test_mac")
TESTS = list(flattened(unittest.defaultTestLoader.discover(str(Path(__file__).parent))))


def run(index):
    result = unittest.TestResult()
    TESTS[index].run(result)
    failures = [f"FAIL: {test}\n{trace}" for test, trace in result.failures + result.errors]
    return failures, [f"skipped: {test}: {reason}" for test, reason in result.skipped]


def main():
    failed = skipped = 0
    with multiprocessing.get_context("fork").Pool(WORKERS) as pool:
        # The long tests go first, so that no processor is left idle at the end.
        order = sorted(range(len(TESTS)), key=lambda n: not TESTS[n].id().startswith(LONG))
        for failures, skips in pool.imap_unordered(run, order):
            failed, skipped = failed + bool(failures), skipped + bool(skips)
            for line in failures + skips:
                print(line, flush=True)
    print(f"{len(TESTS) - failed - skipped} passed, {failed} failed, {skipped} skipped")
    return 1 if failed or not TESTS else 0


if __name__ == "__main__":
    sys.exit(main())
