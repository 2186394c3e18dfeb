import json
import re
from io import BytesIO

import pytest
from PIL import Image

from tests.days import last, turn_to
from tests.offers import took
from tests.pictures import pixels
from tests.server import LINES, buttons, private, said
from tests.shortcuts import first


@pytest.mark.no_shortcuts
async def test_history_pages_privately_through_the_boards_that_were_posted(server):
    await server.start()
    boards = [await server.current().attachments[0].read()]
    told = ["The start"]
    for label in ("Row 1", "Column B"):
        told.append(took(server.current(), label))
        await server.press(server.mover(), label)
        boards.append(await server.current().attachments[0].read())
    posted = len(server.messages())

    (page,) = private(await server.press(server.dee, "History"))
    assert buttons(page) == ["First", "Previous"]
    for number, label in enumerate(("First", "Next", "Last")):
        await server.dee.click(page, label=label)
        assert f"move {number} of 2" in page.content
        assert told[number] in page.content
        assert pixels(await page.attachments[0].read()) == pixels(boards[number])
    assert len(server.messages()) == posted


@pytest.mark.parametrize("game", first(1, ["drops", "happy"]))
@pytest.mark.no_shortcuts
async def test_replay_posts_every_position_as_an_animation(server, game):
    await server.start(game)
    assert "not over" in await server.refused(server.ann, "Replay")
    await server.finish()
    server.pinged()
    await server.press(server.dee, "Replay")
    (film,) = server.messages()[-1].attachments
    assert film.size < 10 * 2**20
    assert film.description
    frames = Image.open(BytesIO(await film.read())).n_frames
    assert frames == len((await server.exported())["moves"]) + 1
    assert server.pinged() == []


async def test_a_result_gives_its_record_while_the_next_goes_on(server):
    for players in ([server.ann], [server.bo]):
        await server.start("happy", players)
        result = await server.finish()
    await server.start("happy", [server.cy])
    more = await server.dee.click(result, label="More")
    (record,) = private(await server.confirm(server.dee, more, "Record"))
    assert json.loads(await record.attachments[0].read())["players"] == ["Bo"]


async def test_board_posts_the_game_afresh_without_a_ping(server):
    await server.start()
    await server.move()
    old = server.current()
    server.pinged()
    await server.run(server.dee, "bunny board")
    assert server.current().id > old.id
    assert server.current().content == old.content
    assert [m.id for m in server.messages() if buttons(m)] == [server.current().id]
    assert server.pinged() == []


async def test_bunny_drops_can_be_played_to_the_end_from_text_alone(server):
    """The player takes the line with the fewest drops, and checks what arrives."""
    await server.start()
    while not server.is_over():
        mover = server.mover()
        described = re.findall(
            r"\*\*(\w+ \w):\*\* (.*) with (.*)", said(await server.press(mover, "Describe"))
        )
        assert [label for label, _, _ in described] == LINES
        label, header, greens = min(described, key=lambda line: line[2].count("drop"))
        assert f"{label}: {header} with {greens}." in server.current().attachments[0].description
        told = took(server.current(), label)
        await server.run(mover, "drops take", line=label)
        assert told in server.current().content
        assert header.split(" (")[0].lower() in said(await server.press(mover, "My cards")).lower()
    assert re.search("wins|share the win", said(await server.press(server.ann, "Describe")))


async def test_happy_bunny_can_be_played_to_the_end_from_text_alone(server):
    await server.start("happy", mode="competitive")
    while not server.is_over():
        mover = server.mover()
        text = said(await server.press(mover, "Describe"))
        if owed := re.search(r"Pull (\d)", text):
            holes = re.findall(r"\b[A-H][1-5]\b", text)
            alt_text = server.current().attachments[0].description
            assert sorted(holes) == sorted(re.findall(r"\b[A-H][1-5]\b", alt_text))
            await server.run(mover, "happy pull", holes=" ".join(holes[: int(owed[1])]))
            assert f"for {owed[1]} carrot" in server.current().content
            assert f"Pulled: {holes[0]}" in said(await server.press(mover, "Describe"))
        else:
            await server.run(mover, "happy roll")
            colour = re.findall(r"rolled (\w+)", server.current().content)[-1]
            foretold = re.search(rf"- {colour} \(\w+\): (.*)", text)[1]
            assert server.is_over() == (foretold == "ends the game")
    assert re.search("wins|share the win", server.current().attachments[0].description)


async def test_after_an_ended_game_nothing_passes_an_older_one_off_as_it(server):
    await server.start("happy", [server.cy])
    await server.finish()
    await server.start("happy")
    await server.move()
    await server.end(server.ann)
    history = said(await server.press(server.ann, "History"))
    assert "move 1 of 1" in history and "was ended" in history
    assert "No game is going on" in said(await server.run(server.ann, "bunny board"))
    assert "Ann ended this game" in server.messages()[-1].content
    assert "was ended" in await server.refused(server.ann, "Record")


async def test_history_and_review_credit_each_turn_to_whoever_played_it(server):
    await server.start()
    await turn_to(server, server.bo)
    await server.move()
    await server.press(server.bo, "Let the computer play for me")
    await server.move()
    await server.offer_seat(server.bo, server.cy)
    await server.cy.click(last(server), label="Accept")
    await server.finish()
    (page,) = private(await server.press(server.cy, "History"))
    await server.cy.click(page, label="First")
    movers = []
    for _ in range(8):
        await server.cy.click(page, label="Next")
        movers.append(re.search(r"^(.*?) took", page.content, re.MULTILINE)[1])
    # `turn_to` has Bo play a turn first if the draw made him begin.
    early = ["Bo"] * (1 + (movers[0] == "Bo")) + ["Bo (computer, normal)"]
    assert [name for name in movers if name != "Ann"] == (early + ["Cy"] * 2)[:4]

    async def rounds_reviewed(member):
        review = said(await server.press(member, "Review"))
        return {int(number) for number in re.findall(r"[Rr]ound (\d)", review)}

    assert (
        max(await rounds_reviewed(server.bo)) < len(early) < min(await rounds_reviewed(server.cy))
    )
    assert "Still needed" not in said(await server.press(server.cy, "Describe"))
