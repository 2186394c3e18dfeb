"""A stand-in for Discord on loopback, for tests that need a network, races or a real process.

    async with Stub() as stub:
        guild = stub.add_guild()
        channel, ann = guild.add_channel(), guild.add_member("Ann")
        async with BotProcess(stub) as bot:
            opened = stub.run(ann, channel, "/drops new", pace="live")
            lobby = await channel.next_message(after=opened, button="Start")

            refused = stub.press(ann, lobby, "Join")
            print((await refused.private_reply()).content)

            held = stub.faults.delay(5, "create_message", after=True)
            stub.press(ann, lobby, "Start")
            await held.struck()
            await bot.kill()
            await bot.start()

Every `..._at` time is `time.monotonic()`. Every wait takes `within` seconds, then raises
TimeoutError. Modals and Components V2 are not supported.
"""

from tests.stub.interactions import Interaction
from tests.stub.messages import Message
from tests.stub.process import BotProcess, bare_bot_command
from tests.stub.rates import Rate
from tests.stub.stub import Stub
from tests.stub.world import Channel, Guild, Permission, User

__all__ = [
    "BotProcess",
    "Channel",
    "Guild",
    "Interaction",
    "Message",
    "Permission",
    "Rate",
    "Stub",
    "User",
    "bare_bot_command",
]
