"""Checks of the token, and of the application's settings in the Developer Portal."""

from typing import Any

import aiohttp
import discord
from discord.http import Route

from bot.chat.places import INVITE_PERMISSIONS
from bot.cli.doctor.findings import Finding, ok, problem, warning
from bot.cli.settings import REFUSED_TOKEN, token_of
from bot.config import Settings
from bot.engine.errors import Refusal, quoted

TOKEN_PATIENCE = 5
"""Seconds to wait for each of Discord's answers."""


async def examine_application(settings: Settings) -> Finding:
    if not settings.discord_token:
        return warning(
            "token",
            "DISCORD_TOKEN is not set. `bunnybot serve` needs one; no other command does.",
            "Put it in the environment or in .env; docs/hosting.md shows where to get one.",
        )
    try:
        application = await _application(
            settings.discord_api_base or Route.BASE, token_of(settings)
        )
        name, application_id = application["name"], int(application["id"])
    except Refusal as error:
        return problem("token", error)
    except (aiohttp.ClientError, OSError, ValueError, LookupError, TypeError) as error:
        # The error's own text could hold the request, and so the token.
        cause = "no answer in time" if isinstance(error, TimeoutError) else type(error).__name__
        if isinstance(error, aiohttp.ClientResponseError):
            cause = f"HTTP {error.status}"
        where = "DISCORD_API_BASE" if settings.discord_api_base else "this machine's network"
        text = f"Cannot reach Discord to check DISCORD_TOKEN ({cause})."
        return problem("token", text, f"Check {where}, and try again.")
    if application.get("interactions_endpoint_url"):
        return problem(
            "token",
            "The token is good, but Discord sends this application's commands to a web address.",
            "In the Developer Portal, under General Information, clear Interactions Endpoint URL.",
        )
    link = discord.utils.oauth_url(application_id, permissions=INVITE_PERMISSIONS)
    return ok("token", f"Discord accepts it, for {quoted(name)}. Invite link: {link}")


async def _application(base: str, token: str) -> Any:
    """One plain request: it opens no gateway session, so a running bot is not disturbed."""
    headers = {"Authorization": f"Bot {token}", "User-Agent": "DiscordBot (bunnybot, 1)"}
    timeout = aiohttp.ClientTimeout(total=TOKEN_PATIENCE)
    address = f"{base.rstrip('/')}/oauth2/applications/@me"
    async with (
        aiohttp.ClientSession(headers=headers, timeout=timeout) as session,
        session.get(address, allow_redirects=False) as response,
    ):
        if response.status == 401:
            raise Refusal(REFUSED_TOKEN)
        response.raise_for_status()
        return await response.json()
