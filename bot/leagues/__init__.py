"""Leagues and game nights."""
