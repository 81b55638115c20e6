"""The benchmark and its baselines, which no check loads."""
