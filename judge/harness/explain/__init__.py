"""Says where a program fails and why, for any problem."""
