"""`/drops practice`: a private game against the easy computer."""

import re

from tests.days import idle, stored
from tests.offers import took
from tests.server import DAY, LINES, MINUTE, buttons, new_replies, private, said


async def practice(server, channel=None, **options):
    (board,) = private(await server.run(server.ann, "drops practice", channel, **options))
    return board


def round_of(board):
    return int(re.search(r"Round (\d) of 8", board.content)[1])


async def test_it_is_one_private_message_that_coaches_and_then_offers_a_real_game(server):
    board = await practice(server)
    assert await stored(server) is None
    for number, line in enumerate([*LINES, *LINES[:2]], 1):
        assert round_of(board) == number and board.attachments[0].description
        assert len(board.content) < 400, "it shares a phone's screen with the board"
        told = took(board, line)
        assert new_replies(await server.ann.click(board, label=line)) == []
        assert board.content.startswith(f"You {told}")
        assert "Computer 1 (easy) took" in board.content
    assert "with:" in board.content and "computer:" in board.content
    assert "Ann: " in board.content and "Row 1" not in buttons(board)
    assert "Review for Ann" in said(await server.ann.click(board, label="Review"))
    assert "No finished games" in said(await server.run(server.ann, "bunny stats"))
    assert server.messages() == []

    await server.ann.click(board, label="Play a real game")
    assert "Ann (host)" in server.current().content
    await server.ann.click(board, label="Practise again")
    assert round_of(board) == 1


async def test_hints_cards_and_the_lesson_leave_the_board_as_it_is(server):
    board = await practice(server)
    before = board.content
    for label, answer in (("Hint", "I would"), ("My cards", "score 0"), ("How to play", "Feed")):
        (reply,) = new_replies(await server.ann.click(board, label=label))
        assert reply.ephemeral and answer in reply.content and board.content == before


async def test_it_needs_no_free_channel_and_no_permission_to_post(server):
    await server.start()
    server.deny(send_messages=True)
    board = await practice(server)
    await server.ann.click(board, label="Row 1")
    assert round_of(board) == 2 and not (await stored(server)).moves


async def test_it_outlives_a_restart_and_shows_again_anywhere(server):
    old = await practice(server)
    await server.ann.click(old, label="Row 1")
    await server.restart(DAY)
    new = await practice(server, server.guild.create_text_channel("elsewhere"))
    assert new.content == old.content
    await server.ann.click(new, label="Row 2")
    assert "out of date" in said(await server.ann.click(old, label="Row 3"))
    assert round_of(old) == round_of(new) == 3
    assert round_of(await practice(server, restart=True)) == 1


async def test_it_expires_a_week_after_its_last_move_and_reminds_nobody(server):
    board = await practice(server)
    await server.ann.click(board, label="Row 1")
    await idle(server, 7 * DAY - MINUTE)
    assert "Round 2 of 8" in said(await server.run(server.ann, "bunny games"))
    await idle(server, 2 * MINUTE)
    assert "no unfinished games" in said(await server.run(server.ann, "bunny games"))
    assert round_of(await practice(server)) == 1
    assert server.messages() == server.pinged() == []


async def test_typed_commands_reach_it_where_the_channel_has_no_game(server):
    await practice(server)
    assert len(await server.ann.autocomplete(server.channel, "drops take", "line", "")) == 6
    (board,) = private(await server.run(server.ann, "drops take", line="b"))
    assert round_of(board) == 2
    assert "No game" in said(await server.run(server.bo, "drops take", line="b"))


async def test_a_preview_takes_the_boards_place_until_it_is_answered(server):
    await server.run(server.ann, "bunny settings", confirm=True)
    board = await practice(server)
    for answer, next_round in (("Cancel", 1), ("Confirm", 2)):
        await server.ann.click(board, label="Row 1")
        await server.ann.click(board, label=answer)
        assert round_of(board) == next_round and board.attachments


async def test_another_members_lobby_or_game_leaves_a_learner_their_typed_commands(server):
    await practice(server)
    await server.run(server.dee, "drops daily")
    await server.lobby(players=[server.bo, server.cy])
    for next_round in (2, 3):
        (board,) = private(await server.run(server.ann, "drops take", line="b"))
        assert round_of(board) == next_round
        assert "daily deal" in said(await server.run(server.dee, "drops take", line="b"))
        await server.wait(MINUTE)
        await (server.press(server.bo, "Start") if next_round == 2 else server.move())
