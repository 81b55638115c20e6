"""Runs the cases, and decides."""
