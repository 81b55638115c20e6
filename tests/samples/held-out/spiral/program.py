"""Prints each matrix in the order of a spiral."""

import sys


def spiral(matrix):
    order = []
    top, bottom = 0, len(matrix) - 1
    left, right = 0, len(matrix) - 1
    while top <= bottom and left <= right:
        for column in range(left, right + 1):
            order.append(matrix[top][column])
        for row in range(top + 1, bottom + 1):
            order.append(matrix[row][right])
        if top < bottom and left < right:
            for column in range(right - 1, left - 1, -1):
                order.append(matrix[bottom][column])
            for row in range(bottom - 1, top, -1):
                order.append(matrix[row][left])
        top, bottom = top + 1, bottom - 1
        left, right = left + 1, right - 1
    return order


def main():
    for line in sys.stdin:
        rows = int(line.split()[0])
        if rows == 0:
            break
        matrix = [next(sys.stdin).split() for _ in range(rows)]
        print(*spiral(matrix))


main()
