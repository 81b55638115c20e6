"""Prints the cost of the cheapest route from town 0 to each town."""

import heapq
import sys


def cheapest(roads, towns):
    best = {}
    queue = [(0, 0)]
    while queue:
        cost, town = heapq.heappop(queue)
        if town in best:
            continue
        best[town] = cost
        for other, toll in roads[town]:
            heapq.heappush(queue, (cost + toll, other))
    return [best.get(town, -1) for town in range(towns)]


def main():
    for line in sys.stdin:
        towns, count = map(int, line.split())
        roads = [[] for _ in range(towns)]
        for _ in range(count):
            one, other, toll = map(int, next(sys.stdin).split())
            roads[one].append((other, toll))
        print(*cheapest(roads, towns))


main()
