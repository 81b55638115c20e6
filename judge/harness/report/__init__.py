"""Presents what a check finds."""
