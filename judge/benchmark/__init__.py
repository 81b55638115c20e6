"""The benchmark's builds, rows and clock."""
