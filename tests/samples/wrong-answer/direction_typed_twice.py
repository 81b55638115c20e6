import sys

PAD = ["123", "456", "789", "*0#"]
PLACES = {key: (row, line.index(key)) for row, line in enumerate(PAD) for key in line}
STEPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, -1)]


def dial(number, hops):
    if len(number) == hops:
        return [number]
    row, column = PLACES[number[-1]]
    reached = [(row + down, column + right) for down, right in STEPS]
    keys = [key for key in "0123456789" if PLACES[key] in reached]
    return [found for key in keys for found in dial(number + key, hops)]


for index, line in enumerate(sys.stdin):
    start, hops = line.split()
    if index:
        print()
    for number in dial(start, int(hops)):
        print(number)
