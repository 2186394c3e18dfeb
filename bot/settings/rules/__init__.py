"""A person's hours, and reading the time zones and quiet hours that people type."""
