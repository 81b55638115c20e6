"""Runs edited copies: many cheaply, or one by one as dredd would."""
