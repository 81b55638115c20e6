"""Adds two Roman numerals on each line."""

import sys

VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
PARTS = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"]


def to_number(numeral):
    total = 0
    for index, letter in enumerate(numeral):
        value = VALUES[letter]
        if index + 1 < len(numeral) and value <= VALUES[numeral[index + 1]]:
            total -= value
        else:
            total += value
    return total


def to_numeral(number):
    numeral = ""
    for part in PARTS:
        while number >= to_number(part):
            numeral += part
            number -= to_number(part)
    return numeral


for line in sys.stdin:
    first, second = line.split()
    print(to_numeral(to_number(first) + to_number(second)))
