"""`/bunny-admin`: a server's settings, its blocks, and what is going on."""

import discord
import pytest

from bot.components.shipped import DECK_FILE
from tests.days import link_to, moves_made, stored, thread_in
from tests.server import buttons, private, said

DECK = ("deck.csv", DECK_FILE.read_bytes())


@pytest.fixture
def admin(server):
    """Gives a `/bunny-admin` command, as someone with Manage Server."""
    role = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    member = server.member("Admin", roles=[role])

    async def run(command, **options):
        return await server.run(member, f"bunny-admin {command}", **options)

    run.member = member
    return run


async def test_it_takes_manage_server(server, admin):
    def offered_to(member):
        return {name for name in member.available_commands(server.channel) if "-admin" in name}

    assert offered_to(server.ann) == offered_to(server.moderator()) == set()
    assert len(offered_to(admin.member)) == 4
    assert not [name for name in admin.member.user.available_commands() if "-admin" in name]


async def test_setup_shows_that_the_summary_cannot_be_posted(server, admin):
    news = server.guild.create_text_channel("news")
    assert "⚠️" not in said(await admin("setup", channel=news))
    server.deny(news, send_messages=True)
    await server.env.settle()
    assert "I cannot post there" in said(await admin("setup"))
    server.env.backend.delete_channel(news.id)
    await server.env.settle()
    assert "That channel is gone" in said(await admin("setup"))


async def test_setup_shows_and_keeps_each_setting_for_this_server_alone(server, admin):
    defaults = said(await admin("setup"))
    assert all(word in defaults for word in ("last shared", "UTC", "English", "relaxed"))
    await admin("setup", channel=server.channel, timezone="são paulo", language="en")
    await admin("setup", pace="live", threads=True, decks=False)
    await server.restart()
    shown = await admin("setup")
    for setting in (server.channel.mention, "Paulo", "live", "threads: **on", "decks: **off"):
        assert setting in said(shown)
    stopped = said(await server.confirm(admin.member, shown, "Stop the daily summary"))
    assert server.channel.mention not in stopped and "Paulo" in stopped

    abroad = server.env.create_guild("Abroad")
    channel = abroad.create_text_channel("games")
    await abroad.add_member(server.ann.user).slash(channel, "drops new")
    assert "Relaxed pace" in server.current(channel).content


async def test_one_bad_option_saves_none_of_them(server, admin):
    before = said(await admin("setup"))
    assert "Atlantis" in said(await admin("setup", timezone="Atlantis", pace="live"))
    server.deny(attach_files=True)
    assert "I cannot post" in said(await admin("setup", channel=server.channel, pace="live"))
    assert said(await admin("setup")) == before


async def test_the_servers_pace_and_threads_apply_unless_a_game_asks_otherwise(server, admin):
    await admin("setup", pace="daily", threads=True)
    await server.run(server.ann, "happy new")
    assert "Daily pace" in server.current(server.channel.threads[0]).content
    await server.run(server.ann, "drops new", pace="relaxed", thread=False)
    assert "Relaxed pace" in server.current().content
    own_thread = await thread_in(server, server.channel)
    await server.run(server.ann, "drops new", own_thread)
    assert await stored(server, own_thread) and len(server.channel.threads) == 2


async def test_a_game_keeps_the_settings_that_it_began_with(server, admin):
    await server.lobby(deck=DECK)
    await admin("setup", pace="live", threads=True, decks=False)
    await server.press(server.ann, "Start")
    assert "relaxed pace" in server.current().content
    await server.finish()
    assert "does not allow" in said(await server.press(server.ann, "Rematch"))
    assert "does not allow" in said(await server.run(server.ann, "drops new", deck=DECK))
    assert await stored(server) is None and server.channel.threads == []


async def test_a_block_gives_the_computer_their_seats_until_they_are_let_back(server, admin):
    lobby = server.guild.create_text_channel("lobby")
    await server.lobby(channel=lobby)
    await server.start(players=[server.ann, server.bo, server.cy])
    await admin("block", member=server.bo)
    assert "- Bo" not in server.current(lobby).content
    assert "Admin removed Former player" in "".join(
        message.content for message in server.messages()
    )
    while await moves_made(server) < 3:
        assert server.mover() is not server.bo
        await server.move()
    await server.restart()
    assert "blocked" in await server.refused(server.bo, "Take my seat back")

    assert "may play again" in said(await admin("unblock", member=server.bo))
    assert "is not blocked" in said(await admin("unblock", member=server.bo))
    assert "Welcome back" in said(await server.press(server.bo, "Take my seat back"))
    await server.press(server.bo, "Join", lobby)
    assert "- Bo" in server.current(lobby).content


async def test_a_blocked_member_cannot_play_in_any_way_here_but_can_elsewhere(server, admin):
    troll = server.dee
    lobby, garden, free = map(server.guild.create_text_channel, ("lobby", "garden", "free"))
    await server.lobby(channel=lobby)
    await server.run(server.ann, "happy new", garden, anyone=True)
    await server.start()
    await server.offer_seat(server.ann, troll)
    (practice,) = private(await server.run(troll, "drops practice"))
    await admin("block", member=troll)
    assert not any("Accept" in buttons(message) for message in server.messages())
    posted = [len(server.messages(channel)) for channel in server.guild.channels.values()]

    attempts = [
        await server.press(troll, "Join", lobby),
        await server.press(troll, "Roll and pull", garden),
        await server.run(troll, "happy roll", garden),
        await server.run(troll, "bunny board"),
        await troll.click(practice, label="Row 1"),
        await server.run(troll, "drops take", free, line="row 1"),
        await server.from_games(troll, "Find a game"),
    ]
    for command in ("drops new", "happy new", "drops practice", "drops daily"):
        attempts.append(await server.run(troll, command, free))
    assert [n for n, attempt in enumerate(attempts) if "blocked" not in said(attempt)] == []
    assert [len(server.messages(channel)) for channel in server.guild.channels.values()] == posted
    assert "Row 1" in buttons(private(await troll.user.slash("drops practice"))[0])


async def test_no_new_post_names_a_blocked_member_until_they_are_let_back(server, admin):
    ann, zeb = server.ann, server.member("Zebedee")
    finished, going, garden = map(server.guild.create_text_channel, ("over", "going", "garden"))
    await server.start(players=[ann, zeb], channel=finished)
    await server.finish(finished)
    await server.start(players=[ann, zeb, server.cy], channel=going)
    await server.run(ann, "happy new", garden, anyone=True)
    await server.press(zeb, "Roll and pull", garden)
    channels = finished, going, garden
    before = max(server.messages(channel)[-1].id for channel in channels)

    await admin("block", member=zeb)
    await server.refused(zeb, "Leave", going)
    await server.run(ann, "bunny board", garden)
    await server.run(ann, "bunny board", finished)
    await server.press(ann, "Replay", finished)
    await server.press(ann, "Rematch", finished)
    await server.finish(going)
    posts = [m for channel in channels for m in server.messages(channel) if m.id > before]
    texts = [m.content for m in posts] + [a.description for m in posts for a in m.attachments]
    assert [text for text in texts if "Zebedee" in text or str(zeb.id) in text] == []
    assert "Former player" in server.current(going).content

    await admin("unblock", member=zeb)
    await server.run(server.cy, "bunny board", going)
    assert "Zebedee" in server.current(going).content


async def test_a_block_leaves_their_games_on_other_servers_alone(server, admin):
    abroad = server.env.create_guild("Abroad")
    channel = abroad.create_text_channel("games")
    await abroad.add_member(server.bo.user).slash(channel, "drops new")
    await admin("block", member=server.bo)
    assert "Bo (host)" in server.current(channel).content
    assert "another person" in said(await admin("block", member=admin.member))


async def test_games_lists_what_is_going_on_but_no_private_game(server, admin, monkeypatch):
    await server.run(server.dee, "drops practice")
    assert "No game" in said(await admin("games"))
    other = server.guild.create_text_channel("other")
    await server.start()
    await server.wait(1)
    await server.lobby("happy", [server.cy], channel=other)
    _, lobby, game = said(await admin("games")).splitlines()
    assert "Cy" in lobby and link_to(server, server.current(other)) in lobby
    assert "Ann **0**" in game and "Bo **0**" in game and link_to(server, server.current()) in game
    monkeypatch.setattr("bot.profiles.listings.SERVER_GAMES_SHOWN", 1)
    assert said(await admin("games")).endswith("…and 1 more game.")
