"""Messages, buttons, and posting what the outbox holds."""
