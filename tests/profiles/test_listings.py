"""Finding a game: `/bunny games`, Find a game, and a thread's name and Join."""

import re

import discord
from simcord.builders import ChannelHandle

from tests.days import last, link_to, pass_turn, set_thread, stored, thread_in
from tests.server import buttons, said


async def games(server, member):
    return said(await server.run(member, "bunny games")).splitlines()


async def offered(server, member):
    """The channels that Find a game links to."""
    listing = said(await server.from_games(member, "Find a game"))
    return {int(channel) for channel in re.findall(r"/channels/\d+/(\d+)", listing)}


async def test_games_shows_opponents_round_and_score_with_ones_own_turn_first(server):
    other = server.guild.create_text_channel("other")
    await server.lobby("happy", channel=other)
    await server.start()
    for _ in range(2):
        await server.move()
    scores = re.search(r"Scores: (.*?)\.", server.current().attachments[0].description)[1]
    mine, lobby = await games(server, server.mover())
    assert "your turn" in mine and link_to(server, server.current()) in mine
    assert "Round 2 of 8" in mine and set(scores.split(", ")) == set(
        re.findall(r"(?:Ann|Bo) -?\d+", mine.replace("**", ""))
    )
    assert "in the lobby" in lobby and "Ann and Bo" in lobby
    assert "waiting for" in (await games(server, server.other()))[0]


async def test_a_cooperative_game_shows_the_bunny_against_the_farmer(server):
    await server.start("happy")
    await pass_turn(server)
    so_far = (await stored(server)).view.outcome_so_far().as_json()
    (line,) = await games(server, server.ann)
    assert "Turn 2" in line and "bunny {bunny}, farmer {farmer}".format(**so_far) in line


async def test_games_lists_offered_seats_and_rematches(server):
    await server.start("happy")
    await server.offer_seat(server.ann, server.cy)
    assert "offered a seat" in (await games(server, server.cy))[0]
    await server.finish()
    await server.press(server.ann, "Rematch")
    assert "invited" in (await games(server, server.bo))[0]
    assert "no unfinished games" in (await games(server, server.cy))[0]
    await server.press(server.bo, "Decline")
    assert "no unfinished games" in (await games(server, server.bo))[0]


async def test_open_lists_only_lobbies_here_that_have_a_seat_for_the_caller(server):
    free, full, begun, own = map(server.guild.create_text_channel, "abcd")
    await server.lobby("happy", channel=free)
    await server.lobby(computers=4, channel=full)
    await server.start(channel=begun)
    await server.lobby(players=[server.cy], channel=own)
    abroad = server.env.create_guild("Abroad")
    await abroad.add_member(server.bo.user).slash(abroad.create_text_channel("e"), "drops new")
    assert await offered(server, server.cy) == {free.id, begun.id}
    to_join, to_watch = said(await server.from_games(server.cy, "Find a game")).split(
        "Worth watching"
    )
    assert "Ann and Bo · 4 free seats" in to_join and str(begun.id) not in to_join
    assert str(begun.id) in to_watch


async def test_open_hides_a_hidden_channel_and_its_threads_even_when_archived(server):
    club = server.guild.create_role("Club")
    may_see = {server.guild.default_role: False, club: True, server.guild.me: True}
    hidden = server.guild.create_text_channel(
        "club",
        overwrites={who: discord.PermissionOverwrite(view_channel=v) for who, v in may_see.items()},
    )
    host, insider = (server.member(name, roles=[club]) for name in ("Host", "Insider"))
    archived = await thread_in(server, hidden)
    await server.run(host, "drops new", archived)
    await server.run(host, "drops new", hidden)
    await server.run(host, "drops new", hidden, thread=True)
    await set_thread(server, archived, archived=True)
    assert await offered(server, server.cy) == set()
    assert await offered(server, insider) == {hidden.id, *(t.id for t in hidden.threads)}


async def test_open_shows_a_private_thread_only_to_its_members(server):
    backend = server.env.backend
    kind = discord.ChannelType.private_thread.value
    thread = backend.create_thread(server.channel.id, "ours", server.ann.id, type=kind)
    for member in (server.guild.me, server.ann, server.bo):
        backend.add_thread_member(thread.id, member.id)
    await server.env.settle()
    await server.run(server.ann, "drops new", ChannelHandle(server.env, server.guild, thread))
    assert await offered(server, server.bo) == {thread.id}
    assert await offered(server, server.cy) == set()


async def test_one_hosts_threads_have_different_names(server):
    for _ in range(3):
        await server.run(server.ann, "drops new", thread=True)
    names = {thread.name for thread in server.channel.threads}
    assert len(names) == 3 and all("Bunny Drops" in name and "Ann" in name for name in names)


async def test_join_in_the_parent_channel_seats_a_member_until_the_game_starts(server):
    await server.run(server.ann, "drops new", thread=True)
    (thread,), invitation = server.channel.threads, last(server)
    await server.restart()
    assert str(thread.id) in said(await server.bo.click(invitation, label="Join"))
    assert "- Bo" in server.current(thread).content
    assert server.bo.id in server.env.backend.get_channel(thread.id).thread_members
    assert "already" in said(await server.bo.click(invitation, label="Join"))
    await server.press(server.ann, "Start", thread)
    assert buttons(last(server)) == [] and await stored(server) is None
