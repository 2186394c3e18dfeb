"""`/bunny stats`: a player's results, and the server's leaderboard."""

import re

import pytest
from openskill.models import PlackettLuce

from tests.days import last, seat_menu, stored
from tests.server import said


async def stats(server, member, channel=None):
    return said(await server.run(member, "bunny stats", channel))


def leaders(text):
    return [(name, int(rating)) for name, rating in re.findall(r"`\d+` (\w+): (\S+)", text)]


async def played_out(server):
    """Finish the channel's game, and return each name's result by the rules."""
    key = (await stored(server)).key
    await server.finish()
    table = await server.env.bot.services.tables.get(key)
    outcome = table.view.outcome()
    return {
        seat.name: (number in outcome.winners, outcome.scores[number], outcome.places[number])
        for number, seat in enumerate(table.seats)
    }


async def test_stats_count_games_wins_and_the_best_score_and_rate_by_openskill(server):
    assert "No finished games" in await stats(server, server.ann)
    model, results = PlackettLuce(), []
    teams = [[model.rating()], [model.rating()]]
    for _ in range(2):
        await server.start()
        results.append(await played_out(server))
        teams = model.rate(teams, ranks=[results[-1][name][2] for name in ("Ann", "Bo")])
        await server.wait(1)
    await server.start()  # an unfinished game counts for nothing
    wins, best = sum(r["Ann"][0] for r in results), max(r["Ann"][1] for r in results)
    text = await stats(server, server.ann)
    assert re.search(rf"Bunny Drops: 2 games, {wins} wins?, best score {best}\n", text)
    ratings = [1000 + round((rating.mu - 25) * 20) for (rating,) in teams]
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
        await seat_menu(server, server.bo, "Give to the computer")
    if why == "given seat":
        await server.run(server.bo, "drops seat", to=server.cy)
        await server.cy.click(last(server), label="Accept")
    await server.finish()
    text = await stats(server, server.ann)
    assert "Bunny Drops: 1 game" in text and leaders(text) == []
