"""The course's challenge: list the numbers that a knight can dial."""
