"""Which file, problem and cases are checked, and the check from start to end."""
