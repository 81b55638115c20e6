"""Builds a program and runs it on a case, and leaves nothing behind."""
