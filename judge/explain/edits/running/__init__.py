"""Runs mutants: many cheaply, or one by one as dredd would."""
