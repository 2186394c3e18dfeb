import json
import re
from io import BytesIO

import pytest
from PIL import Image

from bot.components.shipped import DECK_FILE
from bot.engine.drops.lines import LINES as MOVES
from bot.engine.records import read_record
from bot.games import RULES
from bot.text import translate
from bot.text.bunny_names import NAMES
from tests.decks import own_deck
from tests.offers import took
from tests.server import LINES, buttons, open_server, private, said


async def test_a_whole_game_through_restarts_scores_as_its_record_does(server):
    await server.start(players=[server.ann, server.bo, server.cy])
    for turn in range(21):
        mover, board = server.mover(), server.current()
        pressed_start = turn == 0 and mover is server.ann
        assert server.pinged() == ([] if pressed_start else [mover])
        assert buttons(board) == [*LINES, "My cards", "How to play", "More"]
        if turn % 8 == 3:
            await server.restart(crash=turn > 10)
        posted = len(server.messages())
        assert said(await server.press(mover, LINES[turn % 6])) == ""
        assert len(server.messages()) == posted + 1
    result = server.current()
    assert sorted(member.name for member in [*server.pinged(), mover]) == ["ann", "bo", "cy"]
    assert [m.id for m in server.messages() if buttons(m)] == [result.id]

    record = read_record(await server.record(), RULES)
    assert list(record.moves) == [MOVES[turn % 6] for turn in range(21)]
    outcome = record.replay().view.outcome()
    for name, score in zip(record.players, outcome.scores, strict=True):
        assert f"**{name}: {score}**" in result.content.splitlines()
    assert record.players[outcome.winners[0]] in re.search(r".*(wins|share).*", result.content)[0]


@pytest.mark.no_shortcuts
async def test_a_board_is_a_square_picture_whose_alt_text_gives_every_line(server):
    await server.start()
    (picture,) = server.current().attachments
    width, height = Image.open(BytesIO(await picture.read())).size
    assert 1000 <= width <= 1200
    assert height <= width
    assert all(f"{line}: " in picture.description for line in LINES)


@pytest.mark.parametrize(
    ("typed", "taken"),
    [("R1", "row 1"), (" 3", "row 3"), ("col b", "column B"), ("Row 2: wild + Clover", "row 2")],
)
async def test_a_line_can_be_typed(server, typed, taken):
    await server.start()
    told = took(server.current(), taken)
    assert said(await server.run(server.mover(), "drops take", line=typed)) == "Move made."
    assert told in server.current().content


async def test_autocomplete_shows_each_lines_cards(server):
    await server.start()
    choices = await server.ann.autocomplete(server.channel, "drops take", "line", "")
    assert [choice["value"] for choice in choices] == list(MOVES)
    alt_text = server.current().attachments[0].description
    for label, choice in zip(LINES, choices, strict=True):
        header, greens = re.search(rf"{label}: (.*?) with (.*?)\.", alt_text).groups()
        assert choice["name"] == f"{label}: {greens} + {header}"
    (only,) = await server.ann.autocomplete(server.channel, "drops take", "line", "b")
    assert only["value"] == "column B"


async def test_autocomplete_has_nothing_to_say_without_a_game(server):
    assert await server.ann.autocomplete(server.channel, "drops take", "line", "") == []


async def test_my_cards_shows_a_private_score_that_adds_up(server):
    await server.start()
    mover = server.mover()
    assert "No cards yet" in said(await server.press(mover, "My cards"))
    await server.move()
    hand = said(await server.press(mover, "My cards"))
    total = int(re.search(r"score (-?\d+)", hand)[1])
    assert total == sum(map(int, re.findall(r": ([+-]\d+)$", hand, re.MULTILINE)))
    assert f"{mover.name.title()} {total}" in server.current().attachments[0].description
    watching = said(await server.press(server.dee, "My cards"))
    assert watching == said(await server.press(server.mover(), "My cards")) != hand


async def test_computer_turns_in_a_row_share_one_post(server):
    await server.start(players=[server.ann], computers=3)
    posted = len(server.messages())
    server.pinged()
    await server.move()
    assert len(server.messages()) == posted + 1
    assert re.findall(r"^(.*?) took", server.current().content, re.MULTILINE) == [
        "Ann",
        *(f"Computer {n} (normal)" for n in (1, 2, 3)),
    ]
    assert server.pinged() == []  # Ann has just pressed


async def test_the_turn_message_lists_what_the_others_did_since(server):
    await server.start(players=[server.ann, server.bo, server.cy, server.dee])
    movers = []
    for _ in range(5):
        movers.append(server.mover().name.title())
        await server.move()
    assert re.findall(r"^(\w+) took", server.current().content, re.MULTILINE) == movers[-3:]


async def test_a_confirmation_previews_the_cards_and_moves_only_when_confirmed(server):
    await server.start()
    mover, board = server.mover(), server.current()
    await server.run(mover, "bunny settings", confirm=True)
    cards = re.search(r"Row 2: (.*?)\.", board.attachments[0].description)[1]

    preview = await server.press(mover, "Row 2")
    assert said(preview) == f"**Row 2:** {cards}.", "the score would be a hint"
    await server.confirm(mover, preview, "Cancel")
    typed, second = [await server.run(mover, "drops take", line="2") for _ in range(2)]
    assert server.current().id == board.id

    told = took(board, "Row 2")
    await server.confirm(mover, typed, "Confirm")
    assert told in server.current().content
    assert [m.id for m in server.messages() if buttons(m)] == [server.current().id]
    assert "out of date" in said(await server.confirm(mover, second, "Confirm"))


async def test_hints_are_private_and_only_where_they_were_asked_for(server):
    await server.start()
    assert "Hint" not in buttons(server.current())
    assert "Hints are off" in await server.refused(server.mover(), "Hint")
    channel = server.guild.create_text_channel("learners")
    await server.start(channel=channel, hints=True)
    mover = server.mover(channel)
    hint = said(await server.press(mover, "Hint", channel))
    assert re.fullmatch(r"I would take \*\*(row [123]|column [ABC])\*\*\. .+\.", hint)
    assert hint == said(await server.press(mover, "Hint", channel))
    await server.run(mover, "bunny settings", confirm=True)
    assert "Your score would go from 0" in said(await server.press(mover, "Row 1", channel))
    waiting = server.bo if mover is server.ann else server.ann
    assert "not your turn" in said(await server.press(waiting, "Hint", channel))


async def test_a_group_plays_its_own_deck_and_a_rematch_keeps_it(server):
    await server.start(deck=("ours.csv", own_deck()))
    await server.finish()
    assert {card["back"] for card in (await server.exported())["deck"]} == {"2 carrot"}
    await server.restart()
    await server.press(server.ann, "Rematch")
    await server.press(server.bo, "Accept")
    assert "Nibbles" in server.current().attachments[0].description


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (own_deck().decode("utf-16").replace("apples", "aples", 1).encode(), "row 3"),
        (own_deck(20), "2 players need 75"),
        (b"x" * 200_000, "100 KB"),
        (b"", "empty"),
    ],
    ids=["typo", "short", "huge", "empty"],
)
async def test_a_bad_deck_is_refused_by_file_and_cause(server, content, why):
    refusal = said(await server.run(server.ann, "drops new", deck=("ours.csv", content)))
    assert "ours.csv" in refusal
    assert why in refusal.lower() or why in refusal
    assert server.messages() == []


async def test_a_small_deck_seats_only_as_many_as_can_play_and_says_why(server):
    await server.lobby(deck=("ours.csv", own_deck(80)))
    assert "cards for only 2 players" in server.current().content
    assert "Unrated: it has its own deck" in server.current().content
    for member, label in [
        (server.cy, "Join"),
        (server.bo, "Add computer"),
    ]:
        assert "cards for only 2 players" in said(await server.press(member, label))
    assert "cards for only 2 players" in await server.refused(server.bo, "Add guest")
    await server.press(server.ann, "Start")
    assert "Row 1" in buttons(server.current())


async def test_the_operators_deck_is_dealt_but_games_in_progress_keep_theirs(sqlite_url, tmp_path):
    (tmp_path / "deck.csv").write_bytes(own_deck())
    async with open_server(sqlite_url, deck_file=tmp_path / "deck.csv") as server:
        await server.start()
        (tmp_path / "deck.csv").write_bytes(own_deck(name="Thumper {n}"))
        await server.restart()
        await server.finish()
        record = json.dumps(await server.exported())
        assert "Nibbles" in record
        assert "Thumper" not in record


async def test_the_lesson_and_a_refused_deck_offer_the_shipped_deck_as_a_template(server):
    (refusal,) = private(await server.run(server.ann, "drops new", deck=("ours.csv", b"")))
    await server.lobby()
    (page,) = private(await server.press(server.ann, "How to play"))
    while "Next" in buttons(page):
        await server.ann.click(page, label="Next")
    for message in (refusal, page):
        template = private(await server.ann.click(message, label="Deck template"))[-1]
        assert await template.attachments[0].read() == DECK_FILE.read_bytes()


async def test_an_own_deck_keeps_a_name_that_the_shipped_deck_would_translate(server):
    assert translate(NAMES["Poppy"], "de") != "Poppy"
    deck = ("ours.csv", own_deck(name="Poppy"))
    await server.run(server.ann, "drops new", deck=deck, language="de", computer="easy")
    assert "Poppy" in server.messages()[-1].attachments[0].description


async def test_a_small_deck_refuses_more_players_than_it_has_cards_for(server):
    refusal = await server.run(server.ann, "drops new", deck=("ours.csv", own_deck(80)), players=3)
    assert "cards for only 2 players" in said(refusal) and server.messages() == []
