"""The `bunnybot` commands."""
