"""The modules of the scripts in judge/, one job each."""
