"""Hints from the source, its name and its build."""
