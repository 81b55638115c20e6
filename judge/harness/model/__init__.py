"""Plain data, and the protocol through which a problem plugs in."""
