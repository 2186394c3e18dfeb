import re

import pytest

from bot.chat import limits
from bot.engine.records import read_record
from bot.games import RULES
from tests.days import idle
from tests.decks import own_deck
from tests.server import DAY, HOUR, buttons, private, said


def state(server):
    return [(m.id, m.content, buttons(m)) for m in server.messages()]


async def test_a_press_out_of_turn_or_by_a_stranger_changes_nothing(server):
    await server.start()
    before = state(server)
    assert "not your turn" in said(await server.press(server.other(), "Row 1"))
    assert "not playing" in said(await server.press(server.dee, "Row 1"))
    assert "not a row or column" in said(
        await server.run(server.mover(), "drops take", line="row 4")
    )
    assert "playing Bunny Drops" in said(await server.run(server.mover(), "happy roll"))
    assert state(server) == before


async def test_buttons_that_could_not_be_retired_are_harmless_and_go_when_pressed(server):
    await server.start(players=[server.ann], computers=1)
    old = server.current()
    server.env.inject_error("POST", "*/callback", status=503)
    server.env.inject_error("PATCH", "*", status=503)
    await server.move()
    current = server.current()
    assert len([m for m in server.messages() if buttons(m)]) == 2
    assert "out of date" in said(await server.ann.click(old, label="Row 2"))
    assert [m.id for m in server.messages() if buttons(m)] == [current.id]


async def test_a_games_commands_answer_privately_where_there_is_no_game(server):
    for command in ("bunny board", "happy roll"):
        assert "No game" in said(await server.run(server.ann, command))
    assert server.messages() == []


async def test_a_lobby_has_no_moves_yet(server):
    await server.lobby()
    assert "not started" in said(await server.run(server.ann, "drops take", line="1"))
    assert "not started" in await server.refused(server.ann, "My cards")


async def test_ending_needs_the_host_or_a_moderator_and_a_confirmation(server):
    await server.start()
    assert "Only the host" in await server.refused(server.bo, "End game")
    before = state(server)
    await server.confirm(server.ann, await server.press(server.ann, "End game"), "Cancel")
    assert state(server) == before
    moderator = server.moderator()
    await server.end(moderator)
    assert "Mod ended this game" in server.messages()[-1].content
    assert [buttons(m) for m in server.messages() if buttons(m)] == [["More"]]
    assert "lobby is open" in said(await server.run(server.bo, "happy new"))


async def test_a_confirmation_left_open_cannot_end_the_next_game(server):
    await server.start()
    first, second = [await server.press(server.ann, "End game") for _ in range(2)]
    await server.confirm(server.ann, first, "End game")
    await server.start()
    assert "was ended" in said(await server.confirm(server.ann, second, "End game"))
    assert "Row 1" in buttons(server.current())


async def test_leaving_hands_the_seat_to_the_computer_and_the_last_one_ends_the_game(server):
    await server.start()
    leaver, stayer = server.mover(), server.other()
    server.pinged()
    await server.press(leaver, "Leave")
    assert "left, so the computer plays" in server.current().content
    assert server.pinged() == [stayer]
    before, question = state(server), await server.press(stayer, "Leave")
    assert "ends this game for good" in said(question) and state(server) == before
    await server.confirm(stayer, question, "Leave and end it")
    assert "Everyone has left" in server.messages()[-1].content
    assert [buttons(m) for m in server.messages() if buttons(m)] == [["More"]]


@pytest.mark.parametrize(
    "nick",
    [
        "@everyone @here",
        "<@1> <#2> <t:3> <@&4>",
        "**a** ||b|| `c` ~~d~~ _e_",
        "[a](https://x.example)",
    ],
)
async def test_a_name_can_neither_ping_nor_format(server, nick):
    rogue = server.member("Rogue", nick=nick)
    await server.start(
        players=[rogue, server.bo], deck=("ours.csv", own_deck(name=nick[:15] + "{n}"))
    )
    texts = [said(await server.press(rogue, "Describe"))]
    texts.append(said(await server.run(server.mover(), "drops take", line=nick)))
    await server.finish()
    ours = rf"<@({rogue.id}|{server.bo.id})>|<t:\d{{10}}:R>|</\w+ \w+:\d+>|https://discord.com/\S+"
    for text in [*texts, *(message.content for message in server.messages())]:
        assert not re.search(
            r"@everyone|@here|(?<!\\)[<\[|~_]|\*\*a|`c`|(?<!\\)://", re.sub(ours, "", text)
        )
    assert set(server.pinged()) == {rogue, server.bo}
    assert nick in read_record(await server.record(), RULES).players


async def test_the_longest_names_and_cards_fit_discords_limits(server):
    """SimCord refuses an overlong message, label or id as Discord does."""
    players = [server.member(f"P{n}", nick=f"{n}" + "*_" * 15 + "|") for n in range(6)]
    needs = "lettuce carrot radish apple berry"
    rows = [f"{'*' * 97}{n:03},purple,{needs},3 lettuce" for n in range(140)]
    deck = "\n".join(["bunny,colour,needs,back", *rows]).encode()
    await server.start(players=players, deck=("long.csv", deck), pace="daily")
    for player in players:
        await server.run(player, "bunny away", days=30)
    for _ in range(29):
        await server.move()
        assert len(server.current().attachments[0].description) <= 1024
    assert "Column C: " in server.current().attachments[0].description
    choices = await server.ann.autocomplete(server.channel, "drops take", "line", "")
    assert max(len(choice["name"]) for choice in choices) <= 100
    assert said(await server.press(server.ann, "Describe")).count("; missing: ") == 29
    result = await server.finish()
    assert len(re.findall(r": -?\d+\*\*$", result.content, re.MULTILINE)) == 6


async def test_a_flood_is_refused_for_a_while_and_slows_nobody_else(server):
    await server.start()
    replies = [said(await server.press(server.dee, "How to play")) for _ in range(limits.BURST + 2)]
    assert sum("Slow down" in reply for reply in replies) == 2
    assert said(await server.move()) == ""
    await server.wait(HOUR)
    assert "Megan Staley" in said(await server.press(server.dee, "How to play"))


@pytest.mark.parametrize(
    ("game", "maker"), [("drops", "Tin Robot Games"), ("happy", "Blue Orange")]
)
async def test_the_rules_open_with_the_credit_and_end_with_our_rulings(server, game, maker):
    await server.lobby(game)
    (rules,) = private(await server.press(server.ann, "How to play"))
    assert maker in rules.content
    while "Next" in buttons(rules):
        await server.ann.click(rules, label="Next")
    assert "Our own rulings" in rules.content


async def test_only_a_servers_commands_need_one_and_none_needs_a_privileged_intent(server):
    loners = server.env.create_user("loner").available_commands()
    assert {name.split()[0] for name in loners} == {"bunny", "drops", "happy"}
    assert [name for name, on in server.env.bot.intents if on] == ["guilds"]


async def test_a_shelved_game_says_how_to_resume_it_and_can_be_left(server):
    await server.start()
    await idle(server, 31 * DAY)
    assert "bring it back" in said(await server.run(server.ann, "drops take", line="1"))
    await server.press(server.ann, "Leave")
    assert "no unfinished games" in said(await server.run(server.ann, "bunny games"))
    assert "shelved" in said(await server.run(server.bo, "bunny games"))
