"""Prints the fewest rooms that hold all the meetings of each day."""

import heapq
import sys


def read_day():
    line = sys.stdin.readline()
    if not line.strip():
        return None
    meetings = []
    for _ in range(int(line)):
        start, end = map(int, sys.stdin.readline().split())
        meetings.append((start, end))
    return meetings


def rooms_for(meetings):
    ends = []
    for start, end in sorted(meetings):
        if ends and ends[0] < start:
            heapq.heappop(ends)
        heapq.heappush(ends, end)
    return len(ends)


def main():
    day = 1
    while (meetings := read_day()) is not None:
        print(f"Day {day}: {rooms_for(meetings)}")
        day += 1


main()
