"""Bunny Drops in pictures and words."""
