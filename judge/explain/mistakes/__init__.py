"""A known problem's usual mistakes, and the test of whether one gives what was printed."""
