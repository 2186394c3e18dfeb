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

It also knows:

- Outages: `faults.block_address()` is a 429 without `Via`, and `guild.go_down()` loses one server.
- Trouble: `faults.hang(route)` acts and never answers, `network.silence(seconds)` stops REST and
  the gateway without a reset, `faults.fail(400, "create_dm", code=40003)` is "too fast", and
  `guild.time_out_bot(seconds)` takes the bot's right to post.
- Threads: 50 in 300 seconds for each channel, `channel.add_private_thread(owner)` and its
  `mention_bot()`, archiving, and `guild.blocked_words` for names that are refused.
- Installs: `Stub(user_installs=False)`, `user.has_installed`, `add_guild(has_bot=False)` with or
  without `has_commands`, `dm(user)` for the bot's DM and `add_dm(*people)` for others' DMs. With
  only a user install there are five follow-ups, and replies to someone without Use External Apps
  are private. `count(to_channel=True)` shows whether the bot asked for a channel.
- A server that adds the bot while it runs: `guild.add_bot()`, with `guild.system_channel`.
- Tokens that lapse after 15 minutes, or sooner with `age_tokens(seconds)`.
- Presses on follow-ups and on private messages, and `message.next_edit()`.
- Languages: `user.locale`, `guild.locale`, and commands' translations, checked as Discord does.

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
