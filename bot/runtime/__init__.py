"""What keeps the bot going: saving, the outbox, timers, downtime and workers."""
