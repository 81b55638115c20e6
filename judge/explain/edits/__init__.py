"""Tries small edits on mutants of a program, to find the line of its bug."""
