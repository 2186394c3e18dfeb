"""`/bunny stats`: a player's results, and the server's leaderboard."""

import re

import pytest
from openskill.models import PlackettLuce

from tests.club import said
from tests.days import last, seat_menu, stored


async def stats(club, member, channel=None):
    return said(await club.run(member, "bunny stats", channel))


def leaders(text):
    return [(name, float(rating)) for name, rating in re.findall(r"`\d+` (\w+): (\S+)", text)]


async def played_out(club):
    """Finish the channel's game, and return each name's result by the rules."""
    key = (await stored(club)).key
    await club.finish()
    table = await club.env.bot.desk.tables.get(key)
    outcome = table.view.outcome()
    return {
        seat.name: (number in outcome.winners, outcome.scores[number], outcome.places[number])
        for number, seat in enumerate(table.seats)
    }


async def test_stats_count_games_wins_and_the_best_score_and_rate_by_openskill(club):
    assert "No finished games" in await stats(club, club.ann)
    model, results = PlackettLuce(), []
    teams = [[model.rating()], [model.rating()]]
    for _ in range(2):
        await club.start()
        results.append(await played_out(club))
        teams = model.rate(teams, ranks=[results[-1][name][2] for name in ("Ann", "Bo")])
        await club.wait(1)
    await club.start()  # an unfinished game counts for nothing
    wins, best = sum(r["Ann"][0] for r in results), max(r["Ann"][1] for r in results)
    text = await stats(club, club.ann)
    assert re.search(rf"Bunny Drops: 2 games, {wins} wins?, best score {best}\n", text)
    ratings = [round(rating.ordinal(), 1) for (rating,) in teams]
    assert dict(leaders(text)) == dict(zip(("Ann", "Bo"), ratings, strict=True))
    assert [rating for _, rating in leaders(text)] == sorted(ratings, reverse=True)
    assert leaders(await stats(club, club.cy)) == leaders(text)

    elsewhere = club.env.create_guild()
    ann, channel = elsewhere.add_member(club.ann.user), elsewhere.create_text_channel("games")
    text = await stats(club, ann, channel)
    assert "No finished games" in text and leaders(text) == []


@pytest.mark.parametrize("mode", ["cooperative", "competitive"])
async def test_happy_bunny_has_a_record_and_no_rating(club, mode):
    await club.start("happy", mode=mode)
    won, score, _ = (await played_out(club))["Bo"]
    text = await stats(club, club.bo)
    assert re.search(rf"Happy Bunny, {mode}: 1 game, {won:d} win.*best score {score}\n", text)
    assert leaders(text) == []


@pytest.mark.parametrize("why", ["computer", "guest", "hints", "lent seat", "given seat"])
async def test_a_game_with_computers_guests_hints_or_changed_seats_is_unrated(club, why):
    players = (club.ann,) if why in ("computer", "guest") else (club.ann, club.bo)
    await club.lobby(players=players, hints=why == "hints")
    if len(players) == 1:
        await club.press(club.ann, f"Add {why}")
    await club.press(club.ann, "Start")
    if why == "lent seat":
        await seat_menu(club, club.bo, "Give to the computer")
    if why == "given seat":
        await club.run(club.bo, "drops seat", to=club.cy)
        await club.cy.click(last(club), label="Accept")
    await club.finish()
    text = await stats(club, club.ann)
    assert "Bunny Drops: 1 game" in text and leaders(text) == []
