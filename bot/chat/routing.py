"""Routing every press to its handler, by the action in the button's id."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from bot.chat.answering import Reply
from bot.chat.buttons import Press, UnknownButton, read_press
from bot.chat.request import Request

Handler = Callable[[Request, Press], Awaitable[Reply]]

HANDLERS: dict[str, Handler] = {}


def on_press(action: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        if action in HANDLERS:
            raise ValueError(f"The action {action!r} has a handler already")
        HANDLERS[action] = handler
        return handler

    return register


async def route(request: Request) -> Reply:
    data = cast(dict[str, Any], request.interaction.data)
    press = read_press(data["custom_id"], next(iter(data.get("values", ())), None))
    if press.action not in HANDLERS:
        raise UnknownButton
    return await HANDLERS[press.action](request, press)
