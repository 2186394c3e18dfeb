"""Where deals, first seats and salts come from."""

from random import Random, SystemRandom

source: Random = SystemRandom()
"""Tests put a seeded one here."""
