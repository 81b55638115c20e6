"""Tries small edits on copies of a program, to find the line of its bug."""
