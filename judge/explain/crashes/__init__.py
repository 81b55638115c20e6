"""Finds the line of a crash, a memory error or a time-out."""
