"""Processes, their limits and their folders. Nothing here knows of languages or cases."""
