"""Telling Discord our slash commands, but only when they have changed."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.chat import places

log = logging.getLogger(__name__)

_COMPARED = (
    *("name", "description", "type", "required", "options", "choices", "value", "autocomplete"),
    *("min_value", "max_value", "min_length", "max_length", "contexts", "integration_types"),
)


def _essence(data: Any) -> Any:
    """Without the ids and defaults that Discord adds."""
    if isinstance(data, dict):
        return {key: _essence(data[key]) for key in _COMPARED if data.get(key)}
    return [_essence(entry) for entry in data] if isinstance(data, list) else data


async def sync_commands(client: discord.Client, tree: app_commands.CommandTree[Any]) -> None:
    assert client.application_id is not None
    ours = {command.name: _essence(command.to_dict(tree)) for command in tree.get_commands()}
    try:
        known = await client.http.get_global_commands(client.application_id)
        if ours != {command["name"]: _essence(command) for command in known}:
            await tree.sync()
            log.info("Sent the slash commands to Discord")
    except places.FAILURES as error:
        log.error("Cannot update the slash commands until the next start: %s", error)
