"""Leagues, from the sign-up to the next season, as members see them."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.leagues.service import MOST_ON_A_SERVER, Leagues
from bot.profiles.store import ProfileStore
from bot.settings.store import PeopleStore
from tests.days import forget, idle, stored, thread_in
from tests.leagues.playing import League
from tests.server import DAY, HOUR, MINUTE, buttons, choose, private, said

THREADS = "/channels/*/threads"


@pytest.fixture
def league(server):
    return League(server)


async def test_a_season_from_sign_up_to_the_next(server, league):
    await league.start()
    assert [thread.name for thread in league.threads] == [
        f"Spring · Season 1 · Game {n}" for n in (1, 2, 3, 4)
    ]
    assert league.message.id > max(thread.id for thread in league.threads)
    assert not buttons(server.messages()[0]) and "further down" in server.messages()[0].content
    opening = server.messages(league.threads[0])[0]
    assert opening.flags.silent and {*opening.raw_mentions} == {p.id for p in league.players}
    stored_opening = server.env.backend.get_message(league.threads[0].id, opening.id)
    assert {*stored_opening.ping_user_ids} == {*opening.raw_mentions}
    assert sorted(p.id for p in server.pinged()) == sorted(p.id for p in league.players)
    assert league.points == dict.fromkeys(["Ann", "Bo", "Cy", "Dee"], 0)
    first, message_id = league.threads[0], league.message.id
    assert "daily" in server.current(first).content.lower()

    await server.finish(first)
    assert sum(league.points.values()) == 6
    games = await league.press(server.bo, "My games")
    assert f"<#{first.id}>" in games
    assert games.count("**your turn**") + games.count("waiting for") == 3
    assert all(
        (f"<#{thread.id}> · **your turn**" in games) == (server.mover(thread) is server.bo)
        for thread in league.threads
        if thread.id != first.id
    )
    assert "League points" in server.current(first).content
    assert f"<#{first.id}> · 🏆 {next(iter(league.points))}" in league.message.content
    (reply,) = private(await server.run(server.bo, "league standings", first))
    assert reply.content == await league.press(server.bo, "Show as text")
    assert "`1` " in reply.content and "`1` " not in league.message.content
    assert "Standings of Spring" in reply.attachments[0].description

    for thread in league.threads[1:]:
        for _ in league.players:
            await server.move(thread)
    await league.end()
    assert league.message.id == message_id and league.points == await league.earned()
    assert f"**{next(iter(league.points))}**" in league.message.content
    assert len(league.posts("Ann ended it early")) == 2

    final = league.message
    assert "Only its players" in await league.press(server.member("Eve"), "Next season")
    await league.press(server.bo, "Next season")
    assert "Season 2" in league.message.content and f"<@{server.bo.id}>" in league.message.content
    assert "already has **Spring**" in said(await server.cy.click(final, label="Next season"))

    champion = next(p for p in league.players if f"**{p.user.global_name}**" in final.content)
    (title,) = await server.env.bot.services[Leagues].titles(server.guild.id, champion.id)
    assert title[:3] == ("Spring", 1, False)
    waiting = said(await server.run(server.bo, "league standings"))
    assert "not started yet" in waiting and f"👑 Season 1: {title.name}" in waiting
    assert "Final standings" in said(await server.run(server.bo, "league standings", first))
    assert "Final standings" in said(await server.run(server.bo, "league standings", season=1))
    assert "as far as number 2" in said(await server.run(server.bo, "league standings", season=3))
    await league.end(server.bo)
    (cancelled,) = league.posts("cancelled")
    assert "/league new" not in cancelled.content and "/league standings" in cancelled.content


async def test_the_sign_up_refuses_what_it_must(server, league):
    league.players = [server.bo, server.cy, server.dee]
    await league.sign_up()
    assert "Waiting for 1 more player" in await league.press(server.ann, "Start")
    assert "not joined" in await league.press(server.ann, "Leave")
    assert "already" in await league.press(server.bo, "Join")
    assert "already has **Spring**" in said(await server.run(server.bo, "league new", name="Mine"))
    await league.press(server.ann, "Join")
    assert "Only the organiser" in await league.press(server.bo, "Start")
    assert "Only the organiser" in await league.press(server.bo, "Manage")
    server.deny(create_public_threads=True)
    assert "Create Public Threads" in await league.press(server.ann, "Start")
    await league.press(server.cy, "Leave")
    assert "Bo, Dee, Ann" in league.message.content and league.threads == []


async def test_a_league_needs_a_text_channel_and_a_name(server):
    thread = await thread_in(server, server.channel)
    assert "text channel" in said(await server.run(server.ann, "league new", thread, name="A"))
    assert "a name" in said(await server.run(server.ann, "league new", name="\u200b\u3164"))
    assert "no league" in said(await server.run(server.ann, "league standings"))


@pytest.mark.thorough
async def test_a_server_has_only_so_many_leagues(server):
    for number in range(MOST_ON_A_SERVER):
        channel = server.guild.create_text_channel(f"league-{number}")
        assert "organiser" in said(await server.run(server.ann, "league new", channel, name="A"))
    assert "the limit" in said(await server.run(server.bo, "league new", name="One more"))


async def test_a_leagues_name_stays_text(server, league):
    await server.run(server.ann, "league new", name=f"**x** @everyone <@{server.bo.id}>\n# y")
    assert r"**\*\*x\*\* @" in league.message.content and "\n#" not in league.message.content
    assert server.pinged() == [] and f"<@{server.bo.id}>" not in league.message.content


async def test_a_sign_up_can_be_cancelled_or_lapse_and_leaves_nothing_stored(server, league):
    await league.sign_up()
    await league.end(server.moderator())
    assert buttons(league.posts("Mod cancelled **Spring**")[0]) == []
    await league.sign_up("Summer")
    await idle(server, 14 * DAY + MINUTE)
    assert league.posts("**Summer** closed without a start")
    assert not await server.env.bot.services[Leagues].forget(server.bo.id)


async def test_a_confirmation_from_before_the_start_asks_again(server, league):
    await league.sign_up()
    asked = await league.manage(server.ann, "End")
    await league.press(server.ann, "Start")
    assert "The computer finishes" in said(await server.confirm(server.ann, asked, "End league"))
    assert "Next season" not in buttons(league.message)


async def test_no_player_can_end_move_or_give_away_a_game(server, league):
    moderator = league.players[3] = server.moderator()
    await league.start()
    thread = league.threads[0]
    for member in (server.ann, moderator):
        assert "No player can end" in await server.refused(member, "End game", thread)
    assert "given away" in await server.refused(server.ann, "Offer my seat", thread)
    for member in league.players:
        await server.press(member, "Let the computer play for me", thread)
    assert "Play it here" not in buttons(private(await server.run(server.ann, "bunny games"))[0])
    for member in league.players:
        await server.press(member, "Leave", thread)
    assert (await stored(server, thread)).status == "paused"


async def test_the_end_date_ends_every_game_whatever_became_of_it(server, league):
    await league.start(days=1)
    voided, deleted, paused, locked = league.threads
    moderator = server.moderator()
    await server.end(moderator, voided)
    for thread in (deleted, locked) * len(league.players):
        await server.move(thread)
    server.env.backend.delete_channel(deleted.id)
    for member in league.players:
        await server.press(member, "Let the computer play for me", paused)
    server.env.backend.edit_channel(locked.id, {}, thread_metadata={"locked": True})
    await idle(server, DAY - MINUTE)
    assert "Next season" not in buttons(league.message)

    await server.restart(down_for=HOUR)
    await server.wait(MINUTE)
    assert "Next season" in buttons(league.message) and await stored(server, paused) is None
    assert sum(league.points.values()) == 12  # from the two in which everyone had a turn
    assert "2 games had no result" in league.message.content


async def test_finished_threads_are_archived_a_day_later_unless_they_hold_a_game(server, league):
    await league.start()
    await server.finish(league.threads[0])
    await league.end()

    def archived():
        threads = (server.env.backend.get_channel(thread.id) for thread in league.threads)
        return [thread.thread_metadata.archived for thread in threads]

    await server.press(server.ann, "Rematch", league.threads[0])
    assert (await stored(server, league.threads[0])).league is None
    assert archived() == [False] * 4
    await idle(server, DAY + MINUTE)
    assert archived() == [False, True, True, True]


@pytest.mark.parametrize(
    ("status", "code", "why"),
    [(403, 50013, "permission"), (400, 160006, "open threads"), (503, 0, "does not answer")],
)
async def test_the_organiser_is_told_once_what_holds_up_the_games(
    server, league, status, code, why
):
    await league.sign_up()
    server.env.inject_error("POST", THREADS, status=status, code=code, times=None)
    await league.press(server.ann, "Start")
    await server.wait(2 * MINUTE)
    assert server.pinged() == [server.ann] and league.threads == []
    assert why in league.posts("waiting to open")[0].content and why in league.message.content

    server.env.backend.faults.clear()
    await server.wait(5 * MINUTE)
    assert len(league.threads) == 4 and why not in league.message.content
    assert len(league.posts("waiting to open")) == 1


async def test_a_season_ends_even_if_its_games_never_opened(server, league):
    await league.sign_up()
    server.env.inject_error("POST", THREADS, status=403, code=50013, times=None)
    await league.press(server.ann, "Start")
    await league.end()
    assert "Nobody won" in league.message.content and "Next season" in buttons(league.message)


async def test_a_large_league_opens_its_games_with_rests_and_through_a_crash(server, league):
    league.players += [server.member(f"Twin{n}", nick="Twin") for n in range(5)]
    await league.start()
    assert len(league.threads) == 8
    await server.restart(crash=True)
    await server.wait(MINUTE)
    assert len({server.mover(thread) for thread in league.threads}) == len(league.threads) == 9
    assert len(league.points) == 9 and "Twin (twin3)" in league.points
    shown = said(await server.ann.select(league.message, ["1"]))
    assert "Group 2" in shown and "Group 1" not in shown


async def test_a_deleted_message_is_posted_again(server, league):
    await league.sign_up()
    server.env.backend.delete_message(server.channel.id, league.message.id)
    await server.run(server.bo, "league standings")
    assert "Ann, Bo, Cy, Dee" in league.message.content


async def test_a_first_board_respects_quiet_hours(server, league):
    await server.env.bot.services[PeopleStore].update(server.bo.id, quiet_from=0, quiet_until=600)
    await league.start()
    assert server.bo not in server.pinged()


async def test_a_blocked_member_leaves_the_sign_up_and_cannot_rejoin(server, league):
    await league.sign_up()
    admin = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    await server.run(server.member("Root", roles=[admin]), "bunny-admin block", member=server.ann)
    assert "blocked" in await league.press(server.ann, "Join")
    assert "Ann" not in league.message.content
    assert f"Organiser: <@{server.bo.id}>" in league.message.content


async def test_forgetting_leaves_no_trace_and_keeps_the_table(server, league):
    server.ann = league.players[0] = zeb = server.member("Zebedee")
    await league.start()
    for thread in league.threads:
        await server.move(thread)
    await league.end()
    points = league.points
    await forget(server, zeb)

    file = server.env.bot.services.database.file
    held = b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*")).lower()
    assert [t for t in (zeb.id.to_bytes(8), str(zeb.id).encode(), b"zebedee") if t in held] == []
    standings = said(await server.run(server.bo, "league standings"))
    assert f"Former player: {points['Zebedee']:g} point" in standings
    assert f"Bo: {points['Bo']:g} point" in standings


async def test_a_moderator_who_plays_in_a_league_moderates_none_of_its_games(server, league):
    mod = server.moderator()
    league.players.append(mod)
    await league.start()
    assert len(league.threads) == 5  # so one is without them
    for thread in league.threads:
        assert "who is not playing" in await server.refused(mod, "Remove a player", thread)
        assert "No player can end" in await server.refused(mod, "End game", thread)


async def test_a_sign_up_is_listed_for_those_who_could_join_and_for_admins(server, league):
    role = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = server.member("Admin", roles=[role])
    await league.sign_up()
    for listed in (
        said(await server.from_games(admin, "Find a game")),
        said(await server.run(admin, "bunny-admin games")),
    ):
        assert "**Spring**" in listed and "96 free seats" in listed
    assert "Spring" not in said(await server.from_games(server.bo, "Find a game"))
    await league.press(server.ann, "Start")
    assert "Spring" not in said(await server.from_games(admin, "Find a game"))


async def test_a_season_without_a_move_crowns_nobody_and_gives_no_wins(server, league):
    await league.start()
    await league.end()
    assert "Nobody won" in league.message.content and set(league.points.values()) == {0}
    for player in league.players:
        assert not await ProfileStore(server.env.bot.services.database).totals(
            server.guild.id, player.id
        )

    await league.start()  # under the same name, so its threads need telling apart
    assert [" #" in thread.name for thread in league.threads] == [False] * 4 + [True] * 4


async def test_whoever_left_the_server_or_was_removed_is_not_dealt_in(server, league):
    league.players.append(eve := server.member("Eve"))
    await league.sign_up()
    await league.remove(server.ann, "Eve")
    assert "Eve (by Ann)" in league.message.content and "Players (4)" in league.message.content
    assert "You were removed" in await league.press(eve, "Join")
    server.env.backend.remove_member(server.guild.id, server.dee.id)
    refused = await league.press(server.ann, "Start")
    assert "1 player has left the server" in refused and "Waiting for 1 more" in refused
    await league.press(fay := server.member("Fay"), "Join")
    await league.press(server.ann, "Start")
    assert set(league.points) == {"Ann", "Bo", "Cy", "Fay"}
    await league.remove(server.ann, "Fay")
    assert "Fay (by Ann)" in league.message.content
    for thread in league.threads:
        assert server.mover(thread) is not fay
        assert "Take my seat back" not in await server.offered(fay, thread)


async def test_a_long_list_of_players_to_remove_has_pages(server, league):
    league.players += [server.member(f"Player {number}") for number in range(24)]
    await league.sign_up()
    asked = await league.manage(server.ann, "Remove a player")
    await choose(
        server.ann, private(await server.confirm(server.ann, asked, "Next"))[-1], "Player 23"
    )
    assert "Player 23 (by Ann)" in league.message.content


@pytest.mark.thorough
async def test_a_week_with_a_result_gets_one_digest_and_a_seat_can_be_found_again(server, league):
    await league.start()
    played, left, *others = league.threads
    await server.finish(played)
    for member in league.players:
        await server.run(member, "bunny away", days=20)  # which keeps the other games open
    for thread in (left, *others):
        await server.press(server.bo, "Leave", thread)
    for listed in (
        await league.press(server.bo, "My games"),
        said(await server.run(server.bo, "bunny games")),
    ):
        assert listed.count("the computer has your seat") == 3
    server.pinged()
    await idle(server, 15 * DAY)
    (digest,) = league.posts("This week")
    assert f"In the lead: {next(iter(league.points))}" in digest.content and server.pinged() == []
    assert "3 games are still open" in digest.content and f"<#{left.id}>" in digest.content


@pytest.mark.thorough
async def test_a_blocked_member_is_named_nowhere_until_unblocked(server, league):
    league.players[3] = zeb = server.member("Zebedee")
    await league.start()
    role = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = server.member("Root", roles=[role])
    for thread in league.threads * len(league.players):
        await server.move(thread)
    await server.run(admin, "bunny-admin block", member=zeb)
    await league.end()
    newest = [league.message, *(server.current(thread) for thread in league.threads)]
    shown = "".join(m.content + m.attachments[0].description for m in newest)
    assert "zebedee" not in shown.lower() and "Former player" in league.points
    await server.run(admin, "bunny-admin unblock", member=zeb)
    assert "Zebedee" in league.points


async def test_standings_are_the_channels_then_the_callers_then_a_choice(server, league):
    lounge, second, secret = map(server.guild.create_text_channel, ("lounge", "second", "secret"))
    await league.sign_up()
    await server.run(server.ann, "league night", second, name="Friday")
    await server.run(server.ann, "league new", secret, name="Hidden")
    eve, unseen = server.member("Eve"), discord.Permissions(view_channel=True).value
    server.env.backend.set_overwrite(secret.id, Overwrite(eve.id, 1, allow=0, deny=unseen))
    await server.env.settle()
    assert "Friday" in said(await server.run(server.bo, "league standings", second))
    assert "Spring" in said(await server.run(server.bo, "league standings", lounge))
    (asked,) = private(await server.run(eve, "league standings", lounge))
    options = asked.message.components[0].children[0].options
    assert {option.label for option in options} == {"Spring · Season 1", "Friday · Game night 1"}
    assert "**Friday**" in said(await choose(eve, asked, "Friday · Game night 1"))


async def test_games_worth_watching_are_those_of_others_that_are_moving(server):
    await server.start()
    assert "Worth watching" in said(await server.from_games(server.cy, "Find a game"))
    assert "Worth watching" not in said(await server.from_games(server.ann, "Find a game"))
    await idle(server, DAY + MINUTE)
    assert "Worth watching" not in said(await server.from_games(server.cy, "Find a game"))
