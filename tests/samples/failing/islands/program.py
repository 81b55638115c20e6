"""Counts the islands in each map, and gives the size of the largest."""

import sys


def size_at(grid, row, column):
    if not (0 <= row < len(grid) and 0 <= column < len(grid[0])):
        return 0
    if grid[row][column] != "#":
        return 0
    grid[row][column] = "."
    size = 1
    for down, right in ((1, 0), (-1, 0), (0, 1), (-1, -1)):
        size += size_at(grid, row + down, column + right)
    return size


def main():
    for number in range(1, int(input()) + 1):
        rows, columns = map(int, input().split())
        grid = [list(sys.stdin.readline().strip()) for _ in range(rows)]
        sizes = []
        for row in range(rows):
            for column in range(columns):
                size = size_at(grid, row, column)
                if size:
                    sizes.append(size)
        print(f"Map {number}: {len(sizes)} islands, largest {max(sizes, default=0)}")


main()
