"""Prints the three commonest words of each line. Ties go in the alphabet's order."""

import string
import sys


def words_of(line):
    words = []
    for word in line.split():
        word = word.strip(string.punctuation)
        word.lower()
        if word:
            words.append(word)
    return words


def commonest(words, how_many):
    counts = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return ranked[:how_many]


def main():
    for line in sys.stdin:
        top = commonest(words_of(line), 3)
        print(", ".join(f"{word} {count}" for word, count in top))


main()
