"""A member's animal: picking it, and wearing it everywhere."""

import pytest

from bot.render.animals import BY_KEY, drawn_by_lot
from bot.render.plaques import fit_names
from bot.settings.model import Preferences
from bot.tables.messages.board import alt_text, players
from bot.tables.rules import lobby, seating
from tests.daily import playing as daily
from tests.leagues.playing import League
from tests.pictures import pixels
from tests.server import DAY, choose, click_id, private, said
from tests.tables.kit import ANN, BO, CY, NOW, open_lobby, play, play_to_the_end, start


async def pick(server, member, key):
    (settings,) = private(await server.run(member, "bunny settings"))
    return said(await choose(member, settings, BY_KEY[key].with_name))


def faces(table):
    return [player.face for player in players(table, NOW)]


async def test_a_picked_animal_lasts_until_its_member_is_forgotten(server):
    ann, by_lot = server.ann, BY_KEY[drawn_by_lot(server.ann.id)]
    other = next(animal for animal in BY_KEY.values() if animal != by_lot)
    assert by_lot.with_name in said(await server.run(ann, "bunny settings"))
    assert other.with_name in await pick(server, ann, other.key)
    await server.restart()
    (settings,) = private(await server.run(ann, "bunny settings"))
    assert other.with_name in settings.content
    assert "do not know" in said(await click_id(ann, settings, "bb:own-animal::0:dragon"))
    await server.confirm(ann, await server.run(ann, "bunny forget-me"), "Forget me")
    assert by_lot.with_name in said(await server.run(ann, "bunny settings"))


@pytest.mark.thorough
async def test_every_picture_of_a_member_has_their_animal(server):
    ann, elsewhere = server.ann, server.guild.create_text_channel("elsewhere")
    await daily.play(server, ann)
    await server.start(channel=elsewhere)
    await server.finish(elsewhere)
    await server.wait(DAY)
    await League(server).start()

    async def pictures(key):
        await pick(server, ann, key)
        await server.run(ann, "bunny board", elsewhere)
        result, stats = server.current(elsewhere), await server.run(ann, "bunny stats")
        replies = [
            stats,
            await server.press(ann, "Review", elsewhere),
            await server.run(ann, "drops daily"),
            await server.run(ann, "drops daily", day=1),
            await server.run(ann, "league standings"),
        ]
        shown = [result, *(private(reply)[0] for reply in replies)]
        await server.confirm(ann, stats, "Post the leaderboard")
        shown.append(server.messages()[-1])
        await server.wait(600)
        return [pixels(await message.attachments[0].read()) for message in shown]

    one, other = [key for key in BY_KEY if key != drawn_by_lot(server.bo.id)][:2]
    before, after, again = [await pictures(key) for key in (one, other, one)]
    assert before == again
    assert [n for n, png in enumerate(before) if png == after[n]] == []


def test_a_member_has_one_face_in_any_seat_and_while_the_computer_plays_it():
    table = start(ANN, BO, CY)
    own = [drawn_by_lot(member.id) for member in (ANN, BO, CY)]
    assert faces(table) == own == faces(start(CY, BO, ANN))[::-1]
    play(table, 3)
    seating.lend(table, NOW, BO.id)
    play_to_the_end(table)
    assert faces(table) == own
    assert fit_names(players(table, NOW), 28, 120, "en") == ["Ann", "Bo", "Cy"]


def test_picking_a_rivals_animal_in_mid_game_leaves_it_theirs():
    table = start(ANN, BO)
    theirs = faces(table)[1]
    table.preferences[ANN.id] = Preferences(animal=theirs)
    spare = faces(table)[0]
    play_to_the_end(table)
    assert faces(table) == [spare, theirs] and spare != theirs


def test_a_new_guest_leaves_a_member_the_animal_that_they_picked():
    table = open_lobby(ANN)
    table.preferences[ANN.id] = Preferences(animal="fox")
    lobby.add_guest(table, NOW, ANN.id)
    assert table.labels == ("Ann", "Guest Frog")


def test_a_computer_has_its_level_in_text_and_in_pictures():
    table = start(ANN, computers=2)
    assert "Computer 1 (normal) 0, Computer 2 (normal) 0." in alt_text(table, table.view)
    assert fit_names(players(table, NOW), 28, 120, "en") == ["Ann", "Normal 1", "Normal 2"]


def test_a_computer_has_no_level_in_a_game_of_chance():
    assert start(ANN, game="happy", computers=1).labels == ("Ann", "Computer 1")
