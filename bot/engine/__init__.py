"""The rules of every game: pure, immutable, and with no I/O, clock or global randomness."""
