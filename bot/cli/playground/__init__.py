"""The playground: the real bot on a simulated server, shown in a browser."""
