import re

import pytest

from bot.chat import limits
from bot.engine.records import read_record
from bot.games import RULES
from tests.club import DAY, HOUR, buttons, private, said
from tests.cogs.test_drops import own_deck

SHARED = ["board", "leave", "end", "export", "history", "replay", "nudge", "seat", "resume"]


def state(club):
    return [(m.id, m.content, buttons(m)) for m in club.messages()]


async def test_a_press_out_of_turn_or_by_a_stranger_changes_nothing(club):
    await club.start()
    before = state(club)
    assert "not your turn" in said(await club.press(club.other(), "Row 1"))
    assert "not playing" in said(await club.press(club.dee, "Row 1"))
    assert "not a line" in said(await club.run(club.mover(), "drops take", line="row 4"))
    assert "playing Bunny Drops" in said(await club.run(club.mover(), "happy roll"))
    assert state(club) == before


async def test_buttons_that_could_not_be_retired_are_harmless_and_go_when_pressed(club):
    await club.start(players=[club.ann], computers=1)
    old = club.current()
    club.env.inject_error("PATCH", "*", status=503)
    await club.move()
    current = club.current()
    assert len([m for m in club.messages() if buttons(m)]) == 2
    assert "out of date" in said(await club.ann.click(old, label="Row 2"))
    assert [m.id for m in club.messages() if buttons(m)] == [current.id]


@pytest.mark.parametrize("game", ["drops", "happy"])
async def test_every_command_answers_privately_where_there_is_no_game(club, game):
    for command in SHARED:
        assert re.search(
            "No game|no such game", said(await club.run(club.ann, f"{game} {command}"))
        )
    assert club.messages() == []


async def test_a_lobby_has_no_moves_yet(club):
    await club.lobby()
    assert "not started" in said(await club.run(club.ann, "drops take", line="1"))
    assert "not started" in said(await club.run(club.ann, "drops hand"))


async def test_an_unfinished_game_is_never_exported(club):
    await club.start()
    result = await club.run(club.ann, "drops export")
    assert "finished" in said(result)
    assert private(result)[0].attachments == []


async def test_ending_needs_the_host_or_a_moderator_and_a_confirmation(club):
    await club.start()
    assert "Only the host" in said(await club.run(club.bo, "drops end"))
    before = state(club)
    await club.confirm(club.ann, await club.run(club.ann, "drops end"), "Cancel")
    assert state(club) == before
    moderator = club.moderator()
    await club.confirm(moderator, await club.run(moderator, "drops end"), "End game")
    assert "was ended" in club.messages()[-1].content
    assert not any(buttons(message) for message in club.messages())
    assert "lobby is open" in said(await club.run(club.bo, "happy new"))


async def test_a_confirmation_left_open_cannot_end_the_next_game(club):
    await club.start()
    first, second = [await club.run(club.ann, "drops end") for _ in range(2)]
    await club.confirm(club.ann, first, "End game")
    await club.start()
    assert "was ended" in said(await club.confirm(club.ann, second, "End game"))
    assert "Row 1" in buttons(club.current())


async def test_leaving_hands_the_seat_to_the_computer_and_the_last_one_ends_the_game(club):
    await club.start()
    leaver, stayer = club.mover(), club.other()
    club.pinged()
    await club.run(leaver, "drops leave")
    assert "left, so the computer plays" in club.current().content
    assert club.pinged() == [stayer]
    await club.run(stayer, "drops leave")
    assert "Everyone has left" in club.messages()[-1].content
    assert not any(buttons(message) for message in club.messages())


@pytest.mark.parametrize(
    "nick",
    [
        "@everyone @here",
        "<@1> <#2> <t:3> <@&4>",
        "**a** ||b|| `c` ~~d~~ _e_",
        "[a](https://x.example)",
    ],
)
async def test_a_name_can_neither_ping_nor_format(club, nick):
    rogue = club.member("Rogue", nick=nick)
    await club.start(players=[rogue, club.bo], deck=("ours.csv", own_deck(name=nick[:15] + "{n}")))
    texts = [said(await club.press(rogue, "Describe"))]
    texts.append(said(await club.run(club.mover(), "drops take", line=nick)))
    await club.finish()
    ours = rf"<@({rogue.id}|{club.bo.id})>|<t:\d{{10}}:R>|https://discord.com/\S+"
    for text in [*texts, *(message.content for message in club.messages())]:
        assert not re.search(
            r"@everyone|@here|(?<!\\)[<\[|~_]|\*\*a|`c`|(?<!\\)://", re.sub(ours, "", text)
        )
    assert set(club.pinged()) == {rogue, club.bo}
    assert nick in read_record(await club.record(), RULES).players


async def test_the_longest_names_and_cards_fit_discords_limits(club):
    """SimCord refuses an overlong message, label or id as Discord does."""
    players = [club.member(f"P{n}", nick=f"{n}" + "*_" * 15 + "|") for n in range(6)]
    needs = "lettuce carrot radish apple berry"
    rows = [f"{'*' * 97}{n:03},purple,{needs},3 lettuce" for n in range(140)]
    deck = "\n".join(["bunny,colour,needs,back", *rows]).encode()
    await club.start(players=players, deck=("long.csv", deck), pace="daily")
    for player in players:
        await club.run(player, "bunny away", days=30)
    for _ in range(29):
        await club.move()
        assert len(club.current().attachments[0].description) <= 1024
    assert "Column C: " in club.current().attachments[0].description
    choices = await club.ann.autocomplete(club.channel, "drops take", "line", "")
    assert max(len(choice["name"]) for choice in choices) <= 100
    assert said(await club.press(club.ann, "Describe")).count("is not fed") == 29
    result = await club.finish()
    assert result.content.count("unfed") == 6
    assert result.content.endswith("saves it.")


async def test_a_flood_is_refused_for_a_while_and_slows_nobody_else(club):
    await club.start()
    replies = [said(await club.run(club.dee, "drops rules")) for _ in range(limits.BURST + 2)]
    assert sum("Slow down" in reply for reply in replies) == 2
    assert said(await club.move()) == ""
    await club.wait(HOUR)
    assert "Megan Staley" in said(await club.run(club.dee, "drops rules"))


@pytest.mark.parametrize(
    ("game", "maker"), [("drops", "Tin Robot Games"), ("happy", "Blue Orange")]
)
async def test_the_rules_fit_one_message_with_credit_and_our_rulings(club, game, maker):
    (rules,) = private(await club.run(club.ann, f"{game} rules"))
    assert maker in rules.content
    assert "Our own rulings" in rules.content


async def test_help_names_every_command(club):
    text = said(await club.run(club.ann, "bunny help"))
    commands = {name.split()[1] for name in club.ann.available_commands(club.channel)}
    assert {name for name in commands if not re.search(rf"{name}`", text)} == {"help"}


async def test_commands_are_for_servers_only_and_need_no_privileged_intent(club):
    assert club.env.create_user("loner").available_commands() == ()
    assert [name for name, on in club.env.bot.intents if on] == ["guilds"]


async def test_offers_of_a_seat_cannot_be_used_to_pester(club):
    await club.start()
    club.pinged()
    for member in (club.cy, club.dee) * 3:
        reply = said(await club.run(club.ann, "drops seat", to=member))
    assert "3 offers" in reply
    assert len(club.pinged()) == 3


async def test_a_shelved_game_says_how_to_resume_it_and_can_be_left(club):
    await club.start()
    await club.wait(31 * DAY)
    assert "/drops resume" in said(await club.run(club.ann, "drops take", line="1"))
    await club.run(club.ann, "drops leave")
    assert "no unfinished games" in said(await club.run(club.ann, "bunny games"))
    assert "shelved" in said(await club.run(club.bo, "bunny games"))
