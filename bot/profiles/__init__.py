"""A member's results on a server, and its leaderboard."""
