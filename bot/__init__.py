"""Bunnybot: two small board games, played in Discord at your own pace."""
