"""The files that decks and gardens come in."""
