import re
from io import BytesIO

import pytest
from PIL import Image

from tests.club import LINES, buttons, private, said


async def test_history_pages_privately_through_the_boards_that_were_posted(club):
    await club.start()
    boards = [await club.current().attachments[0].read()]
    for label in ("Row 1", "Column B"):
        await club.press(club.mover(), label)
        boards.append(await club.current().attachments[0].read())
    posted = len(club.messages())

    (page,) = private(await club.run(club.dee, "drops history"))
    assert buttons(page) == ["First", "Previous"]
    for label, number, text in [
        ("First", 0, "The start"),
        ("Next", 1, "row 1"),
        ("Last", 2, "column B"),
    ]:
        await club.dee.click(page, label=label)
        assert f"move {number} of 2" in page.content
        assert text in page.content
        assert await page.attachments[0].read() == boards[number]
    assert len(club.messages()) == posted


@pytest.mark.parametrize("game", ["drops", "happy"])
async def test_replay_posts_every_position_as_an_animation(club, game):
    await club.start(game)
    assert "finished" in said(await club.run(club.ann, f"{game} replay"))
    await club.finish()
    club.pinged()
    await club.run(club.dee, f"{game} replay")
    (film,) = club.messages()[-1].attachments
    assert film.size < 10 * 2**20
    assert film.description
    frames = Image.open(BytesIO(await film.read())).n_frames
    assert frames == len((await club.exported(game))["moves"]) + 1
    assert club.pinged() == []


async def test_export_gives_the_last_finished_game_while_the_next_goes_on(club):
    for players in ([club.ann], [club.bo]):
        await club.start("happy", players)
        await club.finish()
    await club.start("happy", [club.cy])
    assert (await club.exported("happy"))["players"] == ["Bo"]


async def test_board_posts_the_game_afresh_without_a_ping(club):
    await club.start()
    await club.move()
    old = club.current()
    club.pinged()
    await club.run(club.dee, "drops board")
    assert club.current().id > old.id
    assert club.current().content == old.content
    assert [m.id for m in club.messages() if buttons(m)] == [club.current().id]
    assert club.pinged() == []


async def test_bunny_drops_can_be_played_to_the_end_from_text_alone(club):
    """The player takes the line with the fewest drops, and checks what arrives."""
    await club.start()
    while not club.is_over():
        mover = club.mover()
        described = re.findall(
            r"\*\*(\w+ \w):\*\* (.*) with (.*)", said(await club.press(mover, "Describe"))
        )
        assert [label for label, _, _ in described] == LINES
        label, header, greens = min(described, key=lambda line: line[2].count("Drop"))
        assert f"{label}: {header} with {greens}." in club.current().attachments[0].description
        await club.run(mover, "drops take", line=label)
        assert f"{header.split(' (')[0]} with {greens}." in club.current().content
    assert re.search("wins|share the win", said(await club.press(club.ann, "Describe")))


async def test_happy_bunny_can_be_played_to_the_end_from_text_alone(club):
    await club.start("happy", mode="competitive")
    while not club.is_over():
        mover = club.mover()
        text = said(await club.press(mover, "Describe"))
        if owed := re.search(r"Pull (\d)", text):
            holes = re.findall(r"\b[A-H][1-5]\b", text)
            alt_text = club.current().attachments[0].description
            assert sorted(holes) == sorted(re.findall(r"\b[A-H][1-5]\b", alt_text))
            reply = await club.run(mover, "happy pull", holes=" ".join(holes[: int(owed[1])]))
            assert f"pulled {holes[0]}" in said(reply)
        else:
            colour = re.search(r"rolled \*\*(\w+)", said(await club.run(mover, "happy roll")))[1]
            foretold = re.search(rf"- {colour} \(\w+\): (.*)", text)[1]
            assert club.is_over() == (foretold == "ends the game")
    assert re.search("wins|share the win", club.current().attachments[0].description)
