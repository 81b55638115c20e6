"""The exact count for N digits, N at least 2, by the usual loop with alike keys merged."""

import sys

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)

zero, corners, top_and_bottom, sides = 1, 4, 2, 2
for _ in range(int(input()) - 1):
    zero, corners, top_and_bottom, sides = (
        sides,
        2 * (top_and_bottom + sides),
        corners,
        2 * zero + corners,
    )
print(zero + corners + top_and_bottom + sides)
