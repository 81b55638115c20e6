"""From a challenge's page to two files."""
