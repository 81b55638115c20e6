import sys

MOVES = ["46", "68", "79", "48", "039", "", "017", "26", "13", "24"]


def dial(number, hops):
    if len(number) == hops + 1:
        return [number]
    return [found for key in MOVES[int(number[-1])] for found in dial(number + key, hops)]


for index, line in enumerate(sys.stdin):
    start, hops = line.split()
    if index:
        print()
    for number in dial(start, int(hops)):
        print(number)
