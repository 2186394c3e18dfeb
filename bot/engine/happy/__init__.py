"""Happy Bunny: roll the die, hop along the path, pull carrots."""
