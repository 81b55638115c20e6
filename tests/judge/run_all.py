"""Runs the tests in this folder on every processor, which unittest's own runner cannot do."""

import multiprocessing
import sys
import unittest
from pathlib import Path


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
    return TESTS[index].id(), failures, skips


def main():
    """Words on the command line choose the tests whose names hold one of them."""
    words = sys.argv[1:] or [""]
    chosen = [n for n, test in enumerate(TESTS) if any(word in test.id() for word in words)]
    # The long tests go first, so that no processor is left idle at the end.
    chosen.sort(key=lambda n: not TESTS[n].id().startswith(LONG))
    failed, skipped = [], 0
    with multiprocessing.get_context("fork").Pool(WORKERS) as pool:
        for name, failures, skips in pool.imap_unordered(run, chosen):
            if failures:
                failed.append(name)
            elif skips:
                skipped += 1
            for line in failures + skips:
                print(line, flush=True)
    for name in sorted(failed):
        print(f"FAILED {name}")
    print(f"{len(chosen) - len(failed) - skipped} passed, {len(failed)} failed, {skipped} skipped")
    return 1 if failed or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
