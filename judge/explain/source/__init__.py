"""Reads a source as tokens, declarations and statements, for every feature."""
