"""Tells what the wrong output shows, and which statement printed it."""
