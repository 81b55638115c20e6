"""Small edits of a source, and a cheap way to run many edited copies."""
