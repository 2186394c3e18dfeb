"""`/drops daily`."""

from bot.chat.requests.answering import Reply
from bot.chat.requests.request import Request


async def daily(request: Request, day: int | None) -> Reply:
    raise NotImplementedError
