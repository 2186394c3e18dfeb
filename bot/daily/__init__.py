"""The rules of the daily deal, as plain functions on plain data."""
