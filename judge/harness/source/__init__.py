"""Reads a source, for both parts. Nothing else searches a source's own text."""
