"""Telling Discord our slash commands, but only when they have changed."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.chat import internals
from bot.chat.failures import FAILURES, describe

log = logging.getLogger(__name__)

FIRST_PAUSE = 2.0
LONGEST_PAUSE = 300.0

_USER_INSTALL = 1
_OTHER_DMS = 2  # the context that only a user install reaches

_COMPARED = (
    *("name", "description", "name_localizations", "description_localizations", "type", "nsfw"),
    *("required", "value", "autocomplete", "min_value", "max_value", "min_length", "max_length"),
)
_COMPARED_IN_ANY_ORDER = ("contexts", "integration_types", "channel_types")


async def allows_user_install(client: discord.Client) -> bool:
    """Whether User Install is ticked on the application's Installation page."""
    return (await client.application_info()).user_integration_config is not None


async def sync_commands(
    client: discord.Client, tree: app_commands.CommandTree[Any]
) -> dict[str, int] | None:
    """The ids of the top-level commands by name, or None if Discord failed."""
    try:
        return await _sync(client, tree)
    except FAILURES as error:
        log.warning("Cannot update the slash commands yet: %s", describe(error))
        return None


async def keep_syncing(
    client: discord.Client,
    tree: app_commands.CommandTree[Any],
    done: Callable[[dict[str, int]], None],
) -> None:
    """After a failed sync, try until one works or Discord refuses the commands themselves."""
    pause = FIRST_PAUSE
    while True:
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)
        try:
            ids = await _sync(client, tree)
        except FAILURES as error:
            if _is_refusal(error):
                log.error("Discord refuses the slash commands: %s", describe(error))
                return
            if isinstance(error, discord.RateLimited):
                pause = max(pause, error.retry_after)
            log.warning("Cannot update the slash commands yet: %s", describe(error))
        else:
            done(ids)
            return


def _is_refusal(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


async def our_commands(
    tree: app_commands.CommandTree[Any], user_install: bool
) -> list[dict[str, Any]]:
    ours = await internals.command_payloads(tree)
    _drop_clashing_names(ours)
    return ours if user_install else [_without_user_install(command) for command in ours]


async def _sync(client: discord.Client, tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    ours = await our_commands(tree, await allows_user_install(client))
    known = await internals.fetch_commands(client)
    if differ(ours, known):
        known = await internals.replace_commands(client, ours)
        log.info("Sent the slash commands to Discord")
    return {command["name"]: int(command["id"]) for command in known}


def _without_user_install(command: dict[str, Any]) -> dict[str, Any]:
    """Discord refuses every command if one names an install type that is switched off."""
    return command | {
        key: [value for value in command[key] if value != unwanted]
        for key, unwanted in (("integration_types", _USER_INSTALL), ("contexts", _OTHER_DMS))
        if command[key]
    }


def differ(ours: list[dict[str, Any]], known: list[dict[str, Any]]) -> bool:
    theirs = {command["name"]: command for command in known}
    if theirs.keys() != {command["name"] for command in ours}:
        return True
    for command in ours:
        # Discord fills in these two where we name none.
        unset = {key: None for key in ("contexts", "integration_types") if command[key] is None}
        if _essence(command) != _essence(theirs[command["name"]] | unset):
            return True
    return False


def _essence(data: dict[str, Any]) -> dict[str, Any]:
    """A command, option or choice without the ids and defaults that Discord adds or leaves out."""
    essence = {key: data[key] for key in _COMPARED if not _is_default(data.get(key))}
    essence |= {key: set(data.get(key) or ()) for key in _COMPARED_IN_ANY_ORDER}
    for key in ("options", "choices"):
        essence[key] = [_essence(part) for part in data.get(key) or ()]
    # We send a number, and get a string back.
    return essence | {"permissions": str(data.get("default_member_permissions"))}


def _is_default(value: object) -> bool:
    """0 is not: it can be a lowest value, or a choice's."""
    return value is False or value in (None, "", {})


def _drop_clashing_names(siblings: list[dict[str, Any]]) -> None:
    """Discord refuses a translated name that a sibling has too, in English or in that language."""
    english = {sibling["name"] for sibling in siblings}
    taken = set()
    for sibling in siblings:
        names = sibling.get("name_localizations", {})
        for locale, name in list(names.items()):
            if name in english or (locale, name) in taken:
                del names[locale]
            taken.add((locale, name))
        _drop_clashing_names(sibling.get("options", []))
