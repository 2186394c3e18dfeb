"""Playing the daily deal on the simulated server."""

from itertools import cycle

from tests.server import LINES, buttons, new_replies, private


async def board(server, member, channel=None):
    (message,) = private(await server.run(member, "drops daily", channel))
    return message


async def press(member, message, label):
    """The same message, as the press has left it."""
    result = await member.click(message, label=label)
    assert not new_replies(result)
    return result.response


async def play(server, member, lines=LINES, channel=None):
    message, lines = await board(server, member, channel), cycle(lines)
    while "Share" not in buttons(message):
        message = await press(member, message, next(lines))
    return message
