"""A sample in a typical student's style: recursion on strings, and one print a number."""

import sys

MOVES = ["46", "68", "79", "48", "039", "", "017", "26", "13", "24"]


def dial(number: str, hops: int) -> None:
    if len(number) == hops:
        print(number)
        return
    for key in MOVES[int(number[-1])]:
        dial(number + key, hops)


for index, line in enumerate(sys.stdin):
    start, hops = line.split()
    if index:
        print()
    dial(start, int(hops))
