"""Reads a source as tokens, statements and declarations, and puts text around its parts."""
