"""Runs migrations on the connection that `bot.storage.migrations` hands over."""

from alembic import context

from bot.storage.schema import whole_schema

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=whole_schema(),
    render_as_batch=True,
)
context.run_migrations()
