"""Checks of the token, and of the application's settings in the Developer Portal."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord.http import Route

from bot.app import create_bot
from bot.chat.command_sync import differ, our_commands
from bot.chat.places import INVITE_PERMISSIONS, invite_link
from bot.chat.rate_limits import block_in, explain_block
from bot.cli.settings import REFUSED_TOKEN, token_of
from bot.config import Settings
from bot.engine.errors import Refusal, quoted
from bot.engine.protocol import Json
from bot.runtime.findings import Finding, ok, problem, warning
from bot.storage.address import parse_address
from bot.storage.application import WrongApplication, require_own
from bot.storage.database import DatabaseDown
from bot.text.english import listed

TOKEN_PATIENCE = 5
"""Seconds to wait for each of Discord's answers."""

_GUILD_INSTALL, _USER_INSTALL = "0", "1"
_PAGE = "On the Developer Portal's Installation page"
_PORTAL_NAMES = {"read_messages": "view_channels"}


async def examine_application(settings: Settings) -> list[Finding]:
    if not settings.discord_token:
        text = "DISCORD_TOKEN is not set. `bunnybot serve` needs one; no other command does."
        fix = "Put it in the environment or in .env; docs/hosting.md shows where to get one."
        return [warning("token", text, fix)]
    try:
        application = await _get(settings, "/oauth2/applications/@me")
        checks = (_token, _guild_install, _public_bot, _user_install, _privacy_policy)
        found = [check(application) for check in checks]
        found.append(await _commands(settings, application))
        return found + await _database(settings, int(application["id"]))
    except Refusal as error:
        return [problem("token", error)]
    except (aiohttp.ClientError, OSError, ValueError, LookupError, TypeError) as error:
        # The error's own text could hold the request, and so the token.
        cause = "no answer in time" if isinstance(error, TimeoutError) else type(error).__name__
        if isinstance(error, aiohttp.ClientResponseError):
            cause = f"HTTP {error.status}"
        where = "DISCORD_API_BASE" if settings.discord_api_base else "this machine's network"
        text = f"Cannot reach Discord to check DISCORD_TOKEN ({cause})."
        return [problem("token", text, f"Check {where}, and try again.")]


def _token(application: Json) -> Finding:
    name, application_id = application["name"], int(application["id"])
    if application.get("interactions_endpoint_url"):
        return problem(
            "token",
            "The token is good, but Discord sends this application's commands to a web address.",
            "In the Developer Portal, under General Information, clear Interactions Endpoint URL.",
        )
    link = invite_link(application_id)
    return ok("token", f"Discord accepts it, for {quoted(name)}. Invite link: {link}")


def _install_types(application: Json) -> Json:
    """An application from before user installs may have no such settings."""
    older = {_GUILD_INSTALL: {"oauth2_install_params": application.get("install_params")}}
    return application.get("integration_types_config") or older


def _guild_install(application: Json) -> Finding:
    """The Add App button in the bot's profile uses these settings, and not our invite link."""
    if application.get("bot_require_code_grant"):
        fix = "On the Developer Portal's Bot page, switch off Requires OAuth2 Code Grant."
        return problem("install", "No invite link can add the bot to a server.", fix)
    types = _install_types(application)
    if _GUILD_INSTALL not in types:
        return problem("install", "No server can add the bot.", f"{_PAGE}, tick Guild Install.")
    if application.get("bot_public") is False:  # and so it has no link of Discord's own
        return ok("install", "Guild Install is on, so the invite link above works.")
    defaults = (types[_GUILD_INSTALL] or {}).get("oauth2_install_params") or {}
    granted = discord.Permissions(int(defaults.get("permissions") or 0))
    lacking = listed(
        _PORTAL_NAMES.get(name, name).replace("_", " ").title()
        for name, needed in INVITE_PERMISSIONS
        if needed and not (granted.administrator or getattr(granted, name))
    )
    if "bot" not in (defaults.get("scopes") or ()):
        return warning(
            "install",
            "Discord's own install link would add the commands without the bot, so no game could "
            "be posted. The invite link above works.",
            f"{_PAGE}, under Guild Install, add the scope bot{lacking and f', and {lacking}'}.",
        )
    if lacking:
        text = "Discord's own install link gives the bot too few permissions."
        return warning("install", text, f"{_PAGE}, under Guild Install, add {lacking}.")
    return ok("install", "Guild Install adds the bot with the permissions that it needs.")


def _public_bot(application: Json) -> Finding:
    if application.get("bot_public"):
        return ok(
            "install",
            "Public Bot is on, so anyone can add the bot to a server. "
            "docs/hosting.md shows how to keep it private.",
        )
    return ok("install", "Public Bot is off, so only you can add the bot to a server.")


def _user_install(application: Json) -> Finding:
    if _USER_INSTALL in _install_types(application):
        return ok("install", "User Install is on, so anyone can play in their own DMs and groups.")
    return ok(
        "install",
        "User Install is off, so people cannot play in their own DMs and groups. "
        f"{_PAGE}, tick User Install to allow it, then restart the bot.",
    )


def _privacy_policy(application: Json) -> Finding:
    if link := application.get("privacy_policy_url"):
        return ok("privacy", f"/bunny help links the privacy policy at {link}")
    return warning(
        "privacy",
        "The application has no privacy policy, which Discord's terms ask for.",
        "Publish one, such as docs/privacy.md. In the Developer Portal, under General "
        "Information, give its address as the Privacy Policy URL. Then restart the bot.",
    )


async def _commands(settings: Settings, application: Json) -> Finding:
    path = f"/applications/{int(application['id'])}/commands?with_localizations=true"
    known = await _get(settings, path)
    client = create_bot(Settings.model_construct())  # the commands depend on no setting
    try:
        await client.add_commands()
        ours = await our_commands(client.tree, _USER_INSTALL in _install_types(application))
    finally:
        await client.close()
    if differ(ours, known):
        text = "Discord's slash commands are not this release's."
        return warning("commands", text, "Start or restart the bot, which sends them.")
    return ok("commands", "Discord has this release's slash commands.")


async def _database(settings: Settings, ours: int) -> list[Finding]:
    """Whether `serve` would take it. What else is wrong with it is for its own checks to say."""
    with suppress(Refusal, DatabaseDown):
        try:
            if ours != settings.new_application_id:
                await require_own(parse_address(settings.database_url), ours, _servers(settings))
        except WrongApplication as error:
            return [problem("token", error)]
    return []


async def _servers(settings: Settings) -> AsyncIterator[int]:
    last = 0
    while page := await _get(settings, f"/users/@me/guilds?after={last}"):
        for server in page:
            yield (last := int(server["id"]))


async def _get(settings: Settings, path: str) -> Any:
    """One plain request: it opens no gateway session, so a running bot is not disturbed."""
    token, base = token_of(settings), settings.discord_api_base or Route.BASE
    headers = {"Authorization": f"Bot {token}", "User-Agent": "DiscordBot (bunnybot, 1)"}
    timeout = aiohttp.ClientTimeout(total=TOKEN_PATIENCE)
    async with (
        aiohttp.ClientSession(headers=headers, timeout=timeout) as session,
        session.get(base.rstrip("/") + path, allow_redirects=False) as response,
    ):
        if response.status == 401:
            raise Refusal(REFUSED_TOKEN)
        if (seconds := block_in(response.status, response.headers)) is not None:
            raise Refusal(explain_block(seconds))
        response.raise_for_status()
        return await response.json()
