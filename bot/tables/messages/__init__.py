"""A table as a message. Nothing here calls Discord."""
