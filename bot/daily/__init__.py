"""The daily deal: one private game a day, the same for a whole server."""
