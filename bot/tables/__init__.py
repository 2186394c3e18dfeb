"""One game with its seats and clock, whichever game it is."""
