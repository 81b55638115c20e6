"""Reads a source as tokens and statements, for the features that instrument or edit it."""
