"""`bunnybot doctor`: checks of everything that the bot needs. They change nothing."""
