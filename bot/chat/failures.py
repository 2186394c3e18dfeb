"""What Discord's failures mean."""

import aiohttp
import discord

from bot.runtime.outbox import Failed, Obstacle

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""Every way in which a call to Discord fails. A timeout is an OSError."""

UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
ALREADY_ACKNOWLEDGED = 40060
NOT_OUR_MESSAGE = 50005  # as after a move to another application
THREAD_ARCHIVED = 50083
DMS_CLOSED = (50007, 50278)

_OBSTACLES = {10003: Obstacle.DELETED, 10004: Obstacle.REMOVED, 160005: Obstacle.LOCKED}
_NO_OBSTACLE = (THREAD_ARCHIVED, NOT_OUR_MESSAGE)


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def describe(error: BaseException) -> str:
    """For the log. aiohttp's own messages can hold the address, and so an interaction's token."""
    from_discord = isinstance(error, discord.HTTPException | discord.RateLimited)
    return str(error) if from_discord else type(error).__name__


def is_passing(error: BaseException) -> bool:
    """Whether the same call may well work later."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return True


def obstacle_from(error: BaseException) -> Obstacle | None:
    if not isinstance(error, discord.HTTPException) or error.code in _NO_OBSTACLE:
        return None
    return _OBSTACLES.get(error.code, Obstacle.FORBIDDEN if error.status == 403 else None)


def _may_have_acted(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 and error.status != 503
    return not isinstance(error, discord.RateLimited | aiohttp.ClientConnectorError)


def receipt_for(error: BaseException, obstacle: Obstacle | None = None) -> Failed:
    retry_after = getattr(error, "retry_after", 0)
    is_gone = code_of(error) in (UNKNOWN_MESSAGE, NOT_OUR_MESSAGE)
    return Failed(is_passing(error), obstacle, retry_after, is_gone, _may_have_acted(error))
