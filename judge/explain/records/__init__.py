"""Finds the smallest failing input, and the record of it that the wrong answer belongs to."""
