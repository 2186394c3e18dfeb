"""Calling Discord: its API, its failures, and one poster for each venue."""
