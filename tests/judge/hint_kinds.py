"""Sorts hints into kinds, so that a test can assert which a program gets, and no others."""

import re

KINDS = {
    r"uses (\d) to (\d), which is no knight's move": r"wrong \1\2",
    r"You never move from (\d) to (\d)": r"missing \1\2",
    r"HOPS counts digits, not moves": "too long",
    r"one digit short": "too short",
    r"only the first character of HOPS": "one character",
    r"printed twice, such as": "twice",
    r"base case is one level too deep": "too deep",
    r"never revisit a key": "no revisit",
    r"leading zero is lost": "zero lost",
    r"You print nothing for `5 1`": "silent 5",
    r"You print nothing when HOPS is 1": "silent 1",
    r"unfinished numbers": "unfinished",
    r"earlier pairs come again": "not emptied",
    r"Only the first pair": "first only",
    r"last pair is not answered": "last dropped",
    r"is answered twice": "last twice",
    r"out of order": "order",
    r"You echo the input": "echo",
    r"You print a list": "list",
    r"several numbers on one line": "one line",
    r"You print a count (above|below)": r"count \1",
    r"how many numbers there are": "count alone",
    r"not a phone number": "text",
    r"blank line before the first": "blank first",
    r"blank line after the last": "blank last",
    r"no blank line between": "no blank",
    r"2 blank lines between": "two blanks",
    r"blank lines among": "blank among",
    r"drop the blank line": "empty dropped",
    r"extra blank line for": "empty doubled",
    r"which has no numbers, you print": "blank count",
    r"^In this case|^The right \w+ are all there": "tally",
    r"byte order mark": "mark",
    r"Nothing was printed": "nothing",
    r"Line \d+ ends with a space": "trailing space",
    r"a space too many": "inner space",
    r"final newline is missing": "no newline",
    r"exit code (\d+)": r"exit \1",
    r"killed by (SIG\w+)": r"\1",
    r"crashes on `5 \d`": "crash on 5",
    r"fault comes after the last answer": "right then crash",
    r"read loop (stops )?at end of file": "end of file",
    r"still running at the limit": "limit",
    r"It had printed over": "flood",
    r"It had printed (the whole|\d+% of the) answer": "progress",
    r"edition 2015": "edition",
    r"class named after the file": "class name",
}


def kinds_of(hints):
    """A hint of no known kind stands for itself."""
    return {_kind(hint) for hint in hints}


def _kind(hint):
    for pattern, kind in KINDS.items():
        if match := re.search(pattern, hint):
            return match.expand(kind)
    return hint
