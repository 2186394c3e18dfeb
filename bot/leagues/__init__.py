"""The rules of leagues, as plain functions on plain data."""
