"""Review, as a player pages through it."""

import re

from bot.daily import rules as daily_rules
from bot.engine.drops.cards import Card
from bot.engine.drops.rules import DropsDeal
from tests.server import LINES, buttons, choose, new_replies, private, said


async def opened(member, result):
    (page,) = new_replies(await member.click(result, label="Review"))
    assert page.ephemeral
    return page


async def picture(page):
    (upload,) = page.attachments
    assert upload.description
    return await upload.read()


async def everything_in(member, page):
    """Each page's words and picture, with its answer."""
    seen = [(page.content, page.attachments[0].description, await picture(page))]
    while labels := {"Show the answer", "Next"} & set(buttons(page)):
        await member.click(page, label=max(labels))
        seen.append((page.content, page.attachments[0].description, await picture(page)))
    return seen


async def test_it_opens_with_a_chart_and_each_mistake_can_be_tried_again(server):
    await server.start()
    result, ann = await server.finish(), server.ann
    assert "did not play" in said(await server.press(server.dee, "Review"))
    page = await opened(ann, result)
    costs = [int(n) for n in re.findall(r"you took row 1, which cost about (\d+)", page.content)]
    assert 1 <= len(costs) <= 3 and costs == sorted(costs, reverse=True) and costs[-1] >= 2
    chart = page.attachments[0].description
    worst = re.search(r"Round \d", page.content)[0]
    assert f"{worst}: your costliest mistake" in chart
    final = re.search(r"Ann.?'s score after each round: (?:-?\d+, ){7}(-?\d+)\.", chart)[1]
    assert re.search(rf"Ann\W+{final}\b", result.content)

    await ann.click(page, label="Next")
    assert worst in page.content and "You took: Row 1" in page.attachments[0].description
    unmarked, verdicts = await picture(page), {}
    for line in LINES[1:]:
        await ann.click(page, label="Try again")
        assert buttons(page) == [*LINES[1:], "Show the answer"]
        await ann.click(page, label=line)
        verdicts[line] = page.content
        assert re.search(r"\*\*(Better|Worse|About the same)", page.content)
        assert await picture(page) != unmarked
        if "would have taken" in page.content:
            assert f"Better move: {line}" in page.attachments[0].description
            for label in ("Previous", "Next"):
                await ann.click(page, label=label)
        else:
            assert "Better move" not in page.attachments[0].description
    (best,) = [line for line, text in verdicts.items() if "computer's choice too" in text]
    await ann.click(page, label="Show the answer")
    assert f"would have taken **{best[0].lower()}{best[1:]}**" in page.content
    assert server.messages()[-1].id == result.id


async def test_a_player_who_follows_every_hint_has_made_no_mistake(server):
    (board,) = private(await server.run(server.ann, "drops practice"))
    while "Hint" in buttons(board):
        hint = said(await server.ann.click(board, label="Hint"))
        line = re.search(r"I would take \*\*(.+?)\*\*", hint)[1]
        await server.ann.click(board, label=line[0].upper() + line[1:])
    page = await opened(server.ann, board)
    assert "No mistakes" in page.content and "your best move" in page.attachments[0].description
    assert not buttons(page) and "Review" in buttons(board)


async def test_a_member_reviews_their_guests_seat_too(server):
    await server.lobby(players=[server.ann])
    await server.press(server.ann, "Add guest")
    await server.press(server.ann, "Start")
    page = await opened(server.ann, await server.finish())
    assert page.content.startswith("**Review for Ann**")
    own, guest = page.message.components[-1].children[0].options
    await choose(server.ann, page, guest.label)
    assert own.label == "Ann" and not page.content.startswith("**Review for Ann**")


async def test_an_open_daily_deal_is_reviewed_alike_whatever_its_unseen_cards_are(
    server, monkeypatch
):
    monkeypatch.setattr("bot.daily.rules.PAR_GAMES", 1)
    (board,) = private(await server.run(server.ann, "drops daily"))
    while "Row 1" in buttons(board):
        await server.ann.click(board, label="Row 1")
    before = await everything_in(server.ann, await opened(server.ann, board))
    assert len(before) >= 3 and server.messages() == []

    def with_the_rest_reversed(day, dealt=daily_rules.dealt):
        deck = dealt(day).deck
        # The pink side of card 76 shows on the pile, and the green sides of 72 on never do.
        pinks, greens = ([card[side] for card in deck] for side in (0, 1))
        pinks[76:], greens[71:] = pinks[:75:-1], greens[:70:-1]
        return DropsDeal(tuple(map(Card, pinks, greens)), 2)

    monkeypatch.setattr(daily_rules, "dealt", with_the_rest_reversed)
    assert await everything_in(server.ann, await opened(server.ann, board)) == before
