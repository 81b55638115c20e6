"""For each line, says whether its brackets are balanced, and how deep they go."""

import sys

OPENERS = {")": "(", "]": "[", "}": "{"}


def depth_of(text):
    stack = []
    deepest = 0
    for char in text:
        if char in "([{":
            stack.append(char)
            deepest = max(deepest, len(stack))
        elif char in OPENERS:
            if stack[-1] != OPENERS[char]:
                return None
            stack.pop()
    if stack:
        return None
    return deepest


def main():
    for line in sys.stdin:
        depth = depth_of(line.strip())
        if depth is None:
            print("unbalanced")
        else:
            print(f"balanced, depth {depth}")


main()
