"""`/bunny stats`: a player's results, and the server's leaderboard."""

import re

import pytest

from bot.settings.store import ServerStore
from bot.tables.service import Tables
from tests.days import forget, idle, last, link_to, stored
from tests.server import DAY, buttons, new_replies, private, said


async def stats(server, member, channel=None):
    return said(await server.run(member, "bunny stats", channel))


def leaders(text):
    return [(name, int(rating)) for name, rating in re.findall(r"`\d+` (\w+): (\d+)", text)]


async def played_out(server):
    """Finish the channel's game, and return each name's result by the rules."""
    key = (await stored(server)).key
    await server.finish()
    table = await server.env.bot.services[Tables].get(key)
    outcome = table.view.outcome()
    return {
        seat.name: (number in outcome.winners, outcome.scores[number], outcome.places[number])
        for number, seat in enumerate(table.seats)
    }


async def test_stats_count_games_wins_and_the_best_score_and_rate_them(server):
    assert "No finished games" in await stats(server, server.ann)
    results = []
    for _ in range(2):
        await server.start()
        results.append(await played_out(server))
        await server.wait(1)
    await server.start()  # an unfinished game counts for nothing
    wins, best = sum(r["Ann"][0] for r in results), max(r["Ann"][1] for r in results)
    text = await stats(server, server.ann)
    assert re.search(rf"Bunny Drops: 2 games, {wins} wins?, best score {best}\n", text)
    lead = sum(r["Bo"][2] - r["Ann"][2] for r in results)
    ratings = [1000 + 5 * lead, 1000 - 5 * lead]
    assert dict(leaders(text)) == dict(zip(("Ann", "Bo"), ratings, strict=True))
    assert [rating for _, rating in leaders(text)] == sorted(ratings, reverse=True)
    assert leaders(await stats(server, server.cy)) == leaders(text)

    elsewhere = server.env.create_guild()
    ann, channel = elsewhere.add_member(server.ann.user), elsewhere.create_text_channel("games")
    text = await stats(server, ann, channel)
    assert "No finished games" in text and leaders(text) == []


@pytest.mark.parametrize("mode", ["cooperative", "competitive"])
async def test_happy_bunny_has_a_record_and_no_rating(server, mode):
    await server.start("happy", mode=mode)
    won, score, _ = (await played_out(server))["Bo"]
    text = await stats(server, server.bo)
    assert re.search(rf"Happy Bunny, {mode}: 1 game, {won:d} win.*best score {score}\n", text)
    assert leaders(text) == []


@pytest.mark.parametrize("why", ["computer", "guest", "hints", "lent seat", "given seat"])
async def test_a_game_with_computers_guests_hints_or_an_early_change_of_seats_is_unrated(
    server, why
):
    players = (server.ann,) if why in ("computer", "guest") else (server.ann, server.bo)
    await server.lobby(players=players, hints=why == "hints")
    if len(players) == 1:
        await server.press(server.ann, f"Add {why}")
    await server.press(server.ann, "Start")
    if why == "lent seat":
        await server.press(server.bo, "Let the computer play for me")
    if why == "given seat":
        await server.offer_seat(server.bo, server.cy)
        await server.cy.click(last(server), label="Accept")
    await server.finish()
    text = await stats(server, server.ann)
    assert "Bunny Drops: 1 game" in text and leaders(text) == []


async def after_the_first_round(server, *players):
    await server.start(players=players)
    for _ in players:
        await server.move()


async def test_whoever_leaves_or_gives_a_seat_away_is_rated_last_and_a_newcomer_is_not(server):
    await after_the_first_round(server, server.ann, server.bo, server.cy)
    assert "rated last" in said(await server.press(server.bo, "Leave"))
    await server.offer_seat(server.cy, server.dee)
    await server.dee.click(last(server), label="Accept")
    result = (await server.finish()).content
    text = await stats(server, server.bo)
    assert "1 game, 0 wins, 1 left early" in text
    assert sorted(re.findall(r"`(\d)` (\w+)", text)) == [("1", "Ann"), ("2", "Bo"), ("2", "Cy")]
    for name, rating in leaders(text):
        assert f"{name} {rating}? ({rating - 1000:+})" in result


async def test_ending_a_rated_game_needs_a_warning_and_its_result_is_kept(server):
    await server.start()
    asked_early = await server.press(server.ann, "End game")
    assert "no result" in said(asked_early)
    await server.move()
    await server.move()
    warning = await server.confirm(server.ann, asked_early, "End game")
    assert "you would be rated last" in said(warning) and await stored(server)
    await server.confirm(server.ann, warning, "End game")
    assert "Ann ended" in last(server).content and "Ann 995? (-5)" in last(server).content
    assert "1 left early" in await stats(server, server.ann)
    assert "1 game, 1 win" in await stats(server, server.bo)
    assert "Review for Bo" in said(await server.press(server.bo, "Review"))
    for member, outcome in ((server.ann, "left early"), (server.bo, "**won**")):
        listed = await server.run(member, "bunny games", finished=True)
        assert outcome in said(listed) and buttons(*private(listed)) == ["Review 1"]
    assert "Ann: score" in said(await server.press(server.ann, "My cards"))
    await idle(server, 40 * DAY)
    assert leaders(await stats(server, server.cy)) == [("Bo", 1005), ("Ann", 995)]


async def test_stats_go_to_the_channel_as_a_picture_that_tells_namesakes_apart(server):
    await after_the_first_round(server, server.ann, server.bo)
    await server.end(server.ann)
    server.env.backend.edit_member(server.guild.id, server.bo.id, {"nick": "Ann"})
    await server.env.settle()
    server.pinged()
    assert "`1` Ann (bo): 1005" in await stats(server, server.cy)  # Bo has done nothing since
    own = await server.run(server.bo, "bunny stats")
    await server.confirm(server.bo, own, "Show to the channel")
    assert last(server).content == "**Ann (bo)'s results on this server**"
    assert "1005? after 1 game" in last(server).attachments[0].description
    assert "1005? after 1 game" in said(await server.cy.click(last(server), label="Show as text"))

    await server.confirm(server.bo, own, "Post the leaderboard")
    (picture,) = last(server).attachments
    assert picture.description == "Leaderboard: 1. Ann (bo) 1005?, 2. Ann (ann) 995?"
    assert (await picture.read()).startswith(b"\x89PNG") and server.pinged() == []
    assert "1005" not in last(server).content
    assert "`2` Ann (ann): 995" in said(await server.cy.click(last(server), label="Show as text"))


async def test_another_members_profile_has_your_record_unless_they_are_blocked_or_forgotten(server):
    async def profile_of(member, reader=server.ann):
        (reply,) = private(await server.run(reader, "bunny stats", member=member))
        return reply

    newcomer = await profile_of(server.ann)
    assert "/drops practice" in newcomer.content and buttons(newcomer) == []
    await after_the_first_round(server, server.ann, server.bo)
    await server.end(server.ann)
    theirs = await profile_of(server.bo)
    for told in (theirs.content, theirs.attachments[0].description):
        assert "Against you: 1 win, 0 losses" in told and "1005? after 1 game" in told
    assert "not played each other" in (await profile_of(server.bo, server.cy)).content
    nobody = (await profile_of(server.cy)).content
    assert "no profile" in nobody

    servers = server.env.bot.services[ServerStore]
    await servers.block(server.guild.id, server.bo.id)
    assert (await profile_of(server.bo)).content == nobody
    assert "blocked" in await stats(server, server.bo)
    assert leaders(await stats(server, server.cy)) == [("Someone", 1005), ("Ann", 995)]
    await servers.unblock(server.guild.id, server.bo.id)
    assert leaders(await stats(server, server.cy))[0] == ("Bo", 1005)
    await forget(server, server.bo)
    assert (await profile_of(server.bo)).content == nobody
    assert leaders(await stats(server, server.cy)) == [("Ann", 995)]


async def test_finished_games_are_listed_with_players_result_link_and_review(server):
    assert "no finished games" in said(await server.run(server.ann, "bunny games", finished=True))
    await server.start(players=[server.ann], computers=1)
    won, score, _ = (await played_out(server))["Ann"]
    elsewhere = server.guild.create_text_channel("elsewhere")
    listing = await server.run(server.ann, "bunny games", elsewhere, finished=True)
    for part in (link_to(server, last(server)), f"Ann: {score}", "Computer 1 (normal): "):
        assert part in said(listing)
    assert ("**won**" if won else "place 2 of 2") in said(listing)
    (review,) = new_replies(await server.confirm(server.ann, listing, "Review 1"))
    assert review.ephemeral and review.attachments
    record = "1 win, 0 losses" if won else "0 wins, 1 loss"
    assert f"Computer (normal): {record}" in await stats(server, server.ann)
