"""One folder for each problem that the judge knows."""
