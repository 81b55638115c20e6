"""Hints from running the same program in other ways."""
