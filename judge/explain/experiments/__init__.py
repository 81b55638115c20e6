"""Runs the same program on the same input, given another way, to see when it is right."""
