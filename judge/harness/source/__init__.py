"""Reads from a source what a verdict needs: its code without comments, and its imports."""
