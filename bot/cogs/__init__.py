"""Slash commands and buttons: read the input, call a table, reply."""
