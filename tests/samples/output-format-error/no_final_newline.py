import sys

MOVES = ["46", "68", "79", "48", "039", "", "017", "26", "13", "24"]


def dial(number, hops):
    if len(number) == hops:
        return [number]
    return [found for key in MOVES[int(number[-1])] for found in dial(number + key, hops)]


lines = []
for line in sys.stdin:
    start, hops = line.split()
    lines += ["", *dial(start, int(hops))]
text = "\n".join(lines[1:])
print(text, end="" if lines[-1] else "\n")
