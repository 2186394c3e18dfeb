"""A table, a day or a league as a message. Nothing here calls Discord."""
