"""Computer players and advice for Bunny Drops."""
