"""The daily deal, as members meet it in Discord."""

import json
import re

import discord
import pytest
import sqlalchemy as sa

from bot.engine.records import read_record
from bot.games import RULES
from bot.settings.store import PeopleStore, ServerStore
from tests.daily.playing import board, play, press
from tests.days import NEW_YEAR, forget, hours, requests, stamps
from tests.offers import took
from tests.pictures import pixels
from tests.pseudo import english_words, pseudo_language
from tests.server import DAY, HOUR, LINES, MINUTE, buttons, new_replies, private, said

pytestmark = pytest.mark.usefixtures("quick_par")


def score_of(message):
    return int(re.search(r"\*\*(-?\d+) points?\*\*", message.content)[1])


async def set_up(server, **options):
    role = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = server.member("Admin", roles=[role])
    await server.run(admin, "bunny-admin setup", **options)
    return admin


async def test_a_day_is_played_in_one_private_message_and_only_once(server):
    first = await board(server, server.ann)
    assert buttons(first) == [*LINES, "My cards", "How to play", "More"]
    assert re.search(r"Par \d+", first.content) and "Seal" in first.content
    (seal,) = re.findall(r"[0-9a-f]{64}", first.content)
    assert len(first.content) < 260
    assert stamps(first) == [NEW_YEAR + hours(24)]
    assert first.attachments[0].description.startswith("Bunny Drops, round 1")

    seen, told = requests(server), took(first, "Row 2")
    second = await press(server.ann, first, "Row 2")
    assert second.id == first.id
    assert f"You {told}" in second.content
    assert "Computer 1 (normal) took" in second.content
    made = server.env.backend.http_requests[seen:]
    assert made and all(re.match("/(interactions|webhooks)/", each.path) for each in made)

    assert "Ann: score" in said(await server.ann.click(second, label="My cards"))
    more = await server.ann.click(second, label="More")
    assert "To move: Ann" in said(await server.confirm(server.ann, more, "Describe"))
    assert seal in said(await server.confirm(server.ann, more, "Seal"))
    (lesson,) = new_replies(await server.ann.click(second, label="How to play"))
    assert lesson.ephemeral and lesson.attachments

    await server.restart()
    assert "Round 2 of 8" in (await board(server, server.ann)).content
    result = await play(server, server.ann)
    assert buttons(result) == ["Share", "Review", "My cards", "More"]
    assert re.search(r"par.*Place 1 of 1 so far\. Streak: 1 day\.", result.content, re.DOTALL)
    assert "Seal" not in second.content + result.content
    more = await server.ann.click(result, label="More")
    (described,) = new_replies(await server.confirm(server.ann, more, "Describe"))
    about = result.attachments[0].description
    assert re.search(r"Deal finished|Computer beaten|Par reached", about)
    assert re.search(r"Computer 1 \(normal\): -?\d+", about)[0] in result.content.splitlines()
    assert "win" not in about + described.content
    assert (await board(server, server.ann)).content == result.content
    assert server.messages() == []


async def test_a_stale_press_moves_nothing_and_brings_the_board_up_to_date(server):
    old, new = await board(server, server.ann), await board(server, server.ann)
    new = await press(server.ann, new, "Row 1")
    text = new.content
    old = await press(server.ann, old, "Column C")
    assert old.content.startswith("That board was out of date.")
    assert old.content.endswith(text)


async def test_a_member_who_confirms_moves_can_cancel_one(server):
    await server.run(server.ann, "bunny settings", confirm=True)
    preview = await press(server.ann, await board(server, server.ann), "Row 1")
    assert buttons(preview) == ["Confirm", "Cancel"]
    again = await press(server.ann, preview, "Cancel")
    assert "Round 1 of 8" in again.content
    told = took(again, "Row 3")
    moved = await press(server.ann, await press(server.ann, again, "Row 3"), "Confirm")
    assert f"You {told}" in moved.content


async def test_share_posts_once_and_tells_of_no_card_or_move(server):
    result = await play(server, server.ann)
    server.deny(send_messages=True)
    await server.env.settle()
    assert "Send Messages" in said(await server.ann.click(result, label="Share"))
    server.deny()
    await server.env.settle()
    await server.ann.click(result, label="Share")
    assert "already" in said(await server.ann.click(result, label="Share"))

    (shared,) = server.messages()
    assert "Ann" in shared.content and score_of(shared) == score_of(result)
    assert re.search("^[🟩🟨🟥]{8}$", shared.content, re.MULTILINE)
    assert not re.search(r"(?i)\b(row|column|took)\b", shared.content)
    assert "Place" not in shared.content  # it could change all day
    assert not shared.attachments and not server.pinged()
    (theirs,) = private(await server.bo.click(shared, label="Play today's deal"))
    assert "Round 1 of 8" in theirs.content


@pytest.mark.no_shortcuts
async def test_a_day_is_secret_until_it_closes_and_then_gives_its_record(server):
    async def day(member, number):
        (reply,) = private(await server.run(member, "drops daily", day=number))
        return reply

    assert "Nobody has played" in (await day(server.ann, 1)).content
    seal = re.search("[0-9a-f]{64}", (await board(server, server.ann)).content)[0]
    score = score_of(await play(server, server.ann))
    unfinished = await press(server.bo, await board(server, server.bo), "Row 1")
    for number, why in ((1, "still open"), (2, "no such"), (0, "no such"), (2**40, "no such")):
        refusal = await day(server.ann, number)
        assert why in refusal.content and not refusal.attachments

    await server.wait(DAY + 11 * MINUTE)
    assert server.messages() == []  # no channel is set
    closed = await press(server.bo, unfinished, "Row 1")
    assert "Day 1 closed" in closed.content and buttons(closed) == ["Play today's deal"]
    assert "did not finish" in (await day(server.bo, 1)).content

    standings = await day(server.ann, 1)
    picture, file = standings.attachments
    assert f"1. Ann {score}" in picture.description and "Bo" not in standings.content
    raw = await file.read()
    assert json.loads(raw)["seal"] == seal
    assert read_record(raw, RULES).replay().view.outcome().scores[0] == score

    watching = await day(server.cy, 1)
    assert [each.filename for each in watching.attachments] == ["daily.png"]
    (replay,) = new_replies(await server.cy.click(watching, label="Replay the best game"))
    assert replay.ephemeral and (await replay.attachments[0].read()).startswith(b"GIF")


async def test_one_summary_comes_at_the_servers_midnight_and_pings_nobody(server):
    await set_up(server, channel=server.channel, timezone="Asia/Tokyo")
    twin = server.guild.add_member(server.env.create_user("annie", global_name="Ann"))
    for member in (server.ann, twin):
        result = await play(server, member)
    assert "Place 1 of 2" in result.content  # the same moves meet the same replies
    assert set(stamps(result)) == {NEW_YEAR + hours(15)}

    await server.wait(15 * HOUR - 1)
    assert server.messages() == []
    await server.wait(2)
    await server.restart()
    await server.wait(2 * DAY)
    (summary,) = server.messages()
    assert "`1` Ann (ann):" in summary.content and "`1` Ann (annie):" in summary.content
    assert "Best of the day: Ann (a" in summary.content.splitlines()[1]
    assert "week's leaders" in summary.content and "streak: 1 day" in summary.content
    assert "1. Ann (annie)" in summary.attachments[0].description
    assert not server.pinged()

    (own,) = private(await twin.click(summary, label="Standings and my record"))
    assert "`1` Ann (annie): " in own.content and "Par " not in summary.content
    assert own.attachments[1].filename == "drops-daily-1.json"
    (today,) = private(await twin.click(summary, label="Play today's deal"))
    assert "day 4" in today.content
    assert "Nobody played" in said(await server.run(twin, "drops daily", day=2))


async def test_a_streak_outlasts_a_holiday_and_downtime(server):
    await server.wait(12 * HOUR)
    await play(server, server.ann)
    await server.run(server.ann, "bunny away", days=1)
    await server.wait(2 * DAY)
    assert "Streak: 2 days" in (await play(server, server.ann)).content
    await server.restart(down_for=3 * DAY)
    assert "Streak: 3 days" in (await play(server, server.ann)).content


async def test_a_blocked_member_can_neither_begin_nor_carry_on(server):
    admin, begun = await set_up(server), await board(server, server.ann)
    await server.run(admin, "bunny-admin block", member=server.ann)
    assert "blocked" in said(await server.run(server.ann, "drops daily"))
    assert "blocked" in said(await server.ann.click(begun, label="Row 1"))
    await server.run(admin, "bunny-admin unblock", member=server.ann)
    assert "Round 1 of 8" in (await board(server, server.ann)).content


async def test_being_forgotten_gives_no_second_try(server):
    begun = await press(server.ann, await board(server, server.ann), "Row 1")
    await forget(server, server.ann)
    assert "no longer here" in said(await server.ann.click(begun, label="Row 1"))
    assert "had today's try" in said(await server.run(server.ann, "drops daily"))
    await server.wait(DAY)
    assert "Row 1" in buttons(await board(server, server.ann))


async def test_no_english_shows_in_another_language(server):
    with pseudo_language() as language:
        services = server.env.bot.services
        await services[PeopleStore].update(server.ann.id, language=language)
        await services[ServerStore].update(
            server.guild.id, language=language, summary_channel_id=server.channel.id
        )
        message, texts = await board(server, server.ann), []
        for _ in range(9):  # the last is Share
            texts += [message.content, message.attachments[0].description, *buttons(message)]
            message = (await server.ann.click(message, label=buttons(message)[0])).response
        await server.wait(DAY)
        (standings,) = private(await server.run(server.ann, "drops daily", day=1))
        assert len(server.messages()) == 2
        for each in (*server.messages(), standings):
            texts += [each.content, *buttons(each), *(a.description for a in each.attachments)]
    names = {
        card.pink.name
        for card, _ in services.dealers["drops"].components.cards
        if hasattr(card.pink, "name")
    }
    allowed = ["Ann", "Bunny Drops", *names]
    assert [word for text in texts for word in english_words(text or "", allowed)] == []


async def test_a_blocked_member_gets_no_name_into_the_summary(server):
    admin = await set_up(server, channel=server.channel)
    result = await play(server, server.bo)
    await server.run(admin, "bunny-admin block", member=server.bo)
    server.env.backend.edit_member(server.guild.id, server.bo.id, {"nick": "Rude"})
    await server.bo.click(result, label="My cards")
    await server.wait(DAY)
    summary = server.messages()[-1].content
    assert "Daily deal" in summary and "Rude" not in summary and "Bo:" not in summary
    assert "1. Someone" in server.messages()[-1].attachments[0].description


async def test_an_unblocked_member_has_their_name_back_in_the_summary(server):
    admin = await set_up(server, channel=server.channel)
    await play(server, server.bo)
    for command in ("block", "unblock"):
        await server.run(admin, f"bunny-admin {command}", member=server.bo)
    await server.wait(DAY)
    (summary,) = server.messages()
    assert "`1` Bo:" in summary.content and "1. Bo" in summary.attachments[0].description


async def test_a_try_that_is_finished_just_after_the_close_keeps_only_its_streak(server):
    message = await press(server.ann, await board(server, server.ann), "Row 1")
    await server.wait(DAY + 10)
    message = await press(server.ann, message, "Row 1")
    assert "Finish by" in message.content
    while "Row 1" in buttons(message):
        message = await press(server.ann, message, "Row 1")
    assert "no score or place. Streak: 1 day." in message.content
    assert buttons(message)[:2] == ["Play today's deal", "Review"]
    standings = said(await server.run(server.ann, "drops daily", day=1))
    assert "Nobody finished" in standings and "no score or place" in standings


async def test_a_move_makes_six_queries_and_the_last_one_eleven(server):
    message, heard = await board(server, server.ann), []

    def hear(connection, cursor, statement, *_):
        if statement.startswith(("SELECT", "WITH", "INSERT", "UPDATE", "DELETE")):
            heard.append(statement)

    sa.event.listen(server.env.bot.services.database.engine, "before_cursor_execute", hear)
    counts = []
    while "Row 1" in buttons(message):
        heard.clear()
        message = await press(server.ann, message, "Row 1")
        counts.append(len(heard))
    assert counts == [6] * 7 + [11]


@pytest.mark.no_shortcuts
async def test_a_profile_shows_todays_deal_to_its_owner_alone(server):
    async def seen_by(reader):
        (reply,) = private(await server.run(reader, "bunny stats", member=server.ann))
        return reply.content, [pixels(await each.read()) for each in reply.attachments]

    await play(server, server.ann)
    assert "no profile" in (await seen_by(server.bo))[0]
    await server.wait(DAY)
    before = await seen_by(server.bo)
    assert "streak 1, best streak 1" in before[0]
    await play(server, server.ann)
    assert await seen_by(server.bo) == before
    assert "2 games, streak 2, best streak 2" in (await seen_by(server.ann))[0]
    await server.confirm(
        server.ann, await server.run(server.ann, "bunny stats"), "Show to the channel"
    )
    assert "best streak 1" in server.messages()[-1].attachments[0].description


async def test_other_commands_lead_back_to_an_unfinished_deal(server):
    await board(server, server.ann)
    assert "by its buttons" in said(await server.run(server.ann, "drops take", line="row 1"))
    assert "Daily deal, day 1" in said(await server.run(server.ann, "bunny games"))
    await play(server, server.ann)
    assert "Daily deal" not in said(await server.run(server.ann, "bunny games"))


async def test_a_result_earns_its_stars_and_leads_with_them(server):
    for member, first in zip((server.ann, server.bo, server.cy, server.dee), LINES, strict=False):
        result = await play(server, member, [first, *LINES])
        own, theirs = (int(n) for n in re.findall(r": (-?\d+)", result.attachments[0].description))
        stars, headline = re.match(r"(⭐+) \*\*(.*)\*\*", result.content.split("\n")[1]).groups()
        at_par = "short of par" not in result.content
        assert ("beaten" in headline) == (own > theirs) or own == theirs
        assert ("reached" in headline) == at_par
        assert len(stars) == 1 + ("beaten" in headline) + at_par


@pytest.mark.thorough
async def test_only_those_who_have_finished_see_the_top_ten_and_who_shared(server):
    members = [server.member(f"Player{letter}") for letter in "ABCDEFGHJKMN"]
    results = [await play(server, member) for member in members]  # all alike, so in this order
    await members[11].click(results[11], label="Share")
    assert "Player" not in (await board(server, server.ann)).content
    listed = re.findall(r"^`1` Player(.): \S+ ⭐", (await board(server, members[0])).content, re.M)
    assert "".join(listed) == "ABCDEFGHJKN"


@pytest.mark.thorough
async def test_an_admin_stops_the_summary_from_the_summary_and_can_start_it_again(server):
    admin = await set_up(server)

    async def next_summary():
        await server.ann.click(await play(server, server.ann), label="Share")
        await server.wait(DAY)
        return message if "Best of" in (message := server.messages()[-1]).content else None

    summary = await next_summary()
    assert "Manage Server" in said(await server.bo.click(summary, label="Stop the daily summary"))
    (settings,) = private(await admin.click(summary, label="Stop the daily summary"))
    assert await next_summary() is None
    await admin.click(settings, label="Start the daily summary")
    assert await next_summary()
