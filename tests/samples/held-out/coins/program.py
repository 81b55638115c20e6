"""Counts the ways to pay each amount with the coins on the first line."""

import sys


def ways_to_pay(amount, coins):
    ways = [0] * (amount + 1)
    ways[0] = 1
    for total in range(1, amount + 1):
        for coin in coins:
            if coin <= total:
                ways[total] += ways[total - coin]
    return ways[amount]


def describe(amount, count):
    if count == 1:
        return f"There is 1 way to pay {amount}."
    return f"There are {count} ways to pay {amount}."


def main():
    coins = [int(word) for word in sys.stdin.readline().split()]
    for line in sys.stdin:
        amount = int(line)
        print(describe(amount, ways_to_pay(amount, coins)))


if __name__ == "__main__":
    main()
