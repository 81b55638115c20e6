"""Builds a search tree from each line, and prints its levels."""

import sys
from collections import deque


class Node:
    def __init__(self, value):
        self.value = value
        self.left = None
        self.right = None


def insert(node, value):
    if node is None:
        return Node(value)
    if value < node.value:
        node.left = insert(node.left, value)
    else:
        node.right = insert(node.right, value)
    return node


def levels(root):
    found = []
    waiting = deque([(root, 0)])
    while waiting:
        node, depth = waiting.popleft()
        if depth == len(found):
            found.append([])
        found[depth].append(node.value)
        for child in (node.left, node.right):
            if child:
                waiting.append((child, depth + 1))
    return found


for line in sys.stdin:
    root = None
    for value in line.split():
        root = insert(root, value)
    print(" | ".join(" ".join(map(str, level)) for level in levels(root)))
