"""Showing the channel something that a member asked for, such as a replay."""

from bot.chat.messages.message import Message
from bot.chat.posting.replies import follow_up_in_public
from bot.chat.requests.access import require_place, require_unblocked
from bot.chat.requests.request import Request
from bot.storage.models import Venue
from bot.text import phrase


def count_showing(request: Request) -> None:
    too_many = phrase("You have had me post a lot just now.")
    request.services.allowances.showings.spend(request.member.id, request.tables.now(), too_many)


async def require_may_share(request: Request) -> None:
    """Call it before drawing anything."""
    require_place(request)
    await require_unblocked(request)
    count_showing(request)


async def share(request: Request, message: Message) -> None:
    api = request.services.api
    if request.venue is Venue.CHANNEL:
        await api.send(request.channel_id, message, str(request.interaction.id))
    else:
        await follow_up_in_public(request, api.ready(message))
