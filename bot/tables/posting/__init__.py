"""Showing a table in each venue."""
