"""A challenge that the judge knows nothing about."""
