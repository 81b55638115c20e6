"""All that the judge knows about knights."""
