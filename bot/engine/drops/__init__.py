"""Bunny Drops: take a row or a column, feed the bunnies, sweep the drops."""
