"""All that imitates dredd or talks to it."""
