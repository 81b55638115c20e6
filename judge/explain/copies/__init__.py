"""Runs changed copies of a source, confined: one by one, or many cheaply."""
