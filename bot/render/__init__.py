"""Pictures and words for a view."""
