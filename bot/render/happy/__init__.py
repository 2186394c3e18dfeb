"""Happy Bunny in pictures and words."""
