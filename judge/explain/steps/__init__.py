"""Shows the lines and the values that led to the first wrong line, or to the crash."""
