"""Applying a rule and following it up: saving, timers, downtime and workers. No Discord here."""
