"""The client side of dredd's protocol."""
