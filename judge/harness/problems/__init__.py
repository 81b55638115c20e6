"""The problems that the judge knows, and which of them a program is for."""
