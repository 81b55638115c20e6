"""What the harness knows of each language, and of dredd's tool for it."""
