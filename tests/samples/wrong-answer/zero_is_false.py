import sys

KEYS = {divmod(key - 1, 3): key for key in range(1, 10)} | {(3, 1): 0}
PLACES = {key: place for place, key in KEYS.items()}
STEPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def dial(number, hops):
    if len(number) == hops:
        return [number]
    row, column = PLACES[int(number[-1])]
    found = []
    for down, right in STEPS:
        key = KEYS.get((row + down, column + right))
        if key:
            found += dial(f"{number}{key}", hops)
    return found


for index, line in enumerate(sys.stdin):
    start, hops = line.split()
    if index:
        print()
    for number in sorted(dial(start, int(hops))):
        print(number)
