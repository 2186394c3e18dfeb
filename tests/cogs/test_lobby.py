import discord
import pytest

from tests.club import HOUR, buttons, private, said


def names_in(message):
    return [line[2:] for line in message.content.splitlines() if line.startswith("- ")]


async def choose(member, message, label):
    """Pick the menu option with this label."""
    message = getattr(message, "message", message)
    (menu,) = [
        i for r in message.components for i in r.children if isinstance(i, discord.SelectMenu)
    ]
    value = next(option.value for option in menu.options if option.label == label)
    return await member.select(message, [value], custom_id=menu.custom_id)


async def test_new_opens_a_lobby_with_the_caller_seated(club):
    await club.run(club.ann, "drops new")
    lobby = club.current()
    assert names_in(lobby) == ["Ann (host)"]
    assert buttons(lobby) == ["Join", "Leave", "Add computer", "Add guest", "Remove", "Start"]
    assert club.pinged() == []


async def test_joining_updates_the_lobby_in_place_and_tells_the_host_once(club):
    await club.run(club.ann, "drops new")
    first = club.current().id
    for member, label in [
        (club.bo, "Join"),
        (club.bo, "Leave"),
        (club.bo, "Join"),
        (club.cy, "Join"),
    ]:
        await club.press(member, label)
    assert club.current().id == first
    assert names_in(club.current()) == ["Ann (host)", "Bo", "Cy"]
    assert club.pinged() == [club.ann]


async def test_the_host_is_not_told_of_their_own_computers(club):
    await club.lobby(players=[club.ann], computers=2)
    assert names_in(club.current()) == ["Ann (host)", "Computer 1 (normal)", "Computer 2 (normal)"]
    assert club.pinged() == []


@pytest.mark.parametrize(
    ("who", "label", "why"),
    [
        ("ann", "Join", "already have a seat"),
        ("cy", "Leave", "no seat"),
        ("cy", "Add computer", "Join the game first"),
        ("bo", "Start", "Only the host"),
        ("bo", "Remove", "Only the host"),
    ],
)
async def test_a_wrong_press_is_refused_privately(club, who, label, why):
    await club.lobby()
    before = club.current().content
    assert why in said(await club.press(getattr(club, who), label))
    assert club.current().content == before


@pytest.mark.parametrize("options", [{"game": "drops"}, {"game": "happy", "mode": "competitive"}])
async def test_one_player_is_too_few(club, options):
    await club.lobby(players=[club.ann], **options)
    assert "at least 2 players" in said(await club.press(club.ann, "Start"))


async def test_the_seventh_seat_is_refused(club):
    await club.lobby(computers=4)
    assert "full" in said(await club.press(club.cy, "Join"))
    assert "full" in said(await club.press(club.ann, "Add computer"))
    assert len(names_in(club.current())) == 6


async def test_the_host_removes_a_person_or_a_computer(club):
    await club.lobby(players=[club.ann, club.bo, club.cy], computers=1)
    for name in ("Bo", "Computer 1"):
        await choose(club.ann, private(await club.press(club.ann, "Remove"))[0], name)
    assert names_in(club.current()) == ["Ann (host)", "Cy"]


async def test_a_remove_menu_left_open_removes_nobody_else(club):
    await club.lobby(players=[club.ann, club.bo, club.cy])
    (menu,) = private(await club.press(club.ann, "Remove"))
    await club.press(club.bo, "Leave")
    assert "no longer in the lobby" in said(await choose(club.ann, menu, "Bo"))
    assert names_in(club.current()) == ["Ann (host)", "Cy"]


async def test_the_host_alone_chooses_each_computers_level(club):
    await club.lobby(computers=2)
    await choose(club.ann, club.current(), "Computer 2: hard")
    assert "Only the host" in said(await choose(club.bo, club.current(), "Computer 1: easy"))
    assert names_in(club.current())[2:] == ["Computer 1 (normal)", "Computer 2 (hard)"]
    await club.press(club.ann, "Start")
    assert "wins" in (await club.finish()).content or "share" in club.current().content


async def test_the_last_person_leaving_closes_the_lobby(club):
    await club.lobby(players=[club.ann], computers=1)
    await club.press(club.ann, "Leave")
    assert buttons(club.messages()[-1]) == []
    await club.run(club.bo, "happy new")
    assert names_in(club.current()) == ["Bo (host)"]


async def test_a_second_game_in_the_channel_is_refused(club):
    await club.lobby()
    posted = len(club.messages())
    assert "already has a game of Bunny Drops" in said(await club.run(club.cy, "happy new"))
    assert len(club.messages()) == posted


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        ({"attach_files": True}, "**Attach Files**"),
        ({"send_messages": True, "attach_files": True}, "**Send Messages and Attach Files**"),
    ],
)
async def test_a_missing_permission_is_named_and_no_lobby_opens(club, denied, named):
    club.deny(**denied)
    assert named in said(await club.run(club.ann, "drops new"))
    club.deny()
    assert "lobby is open" in said(await club.run(club.ann, "drops new"))


async def test_the_first_player_is_drawn_and_play_follows_the_joining_order(club):
    orders = set()
    for _ in range(40):
        await club.start("happy", [club.ann, club.bo, club.cy])
        orders.add(club.messages()[-2].content.split("Order of play: ")[1].split(".")[0])
        await club.confirm(club.ann, await club.run(club.ann, "happy end"), "End game")
        if len(orders) == 3:
            break
    assert orders == {"Ann, Bo, Cy", "Bo, Cy, Ann", "Cy, Ann, Bo"}


async def test_a_rematch_is_one_lobby_with_the_same_options_and_the_next_seat_first(club):
    await club.start("happy", [club.ann, club.bo, club.cy], 1, mode="competitive", pace="daily")
    result = await club.finish()
    order = (await club.exported("happy"))["players"]
    club.pinged()
    posted = len(club.messages())

    assert "Only this game's players" in said(await club.dee.click(result, label="Rematch"))
    await club.bo.click(result, label="Rematch")
    assert "already open" in said(await club.bo.click(result, label="Rematch"))
    assert len(club.messages()) == posted + 1
    assert sorted(member.name for member in club.pinged()) == ["ann", "cy"]
    assert "competitive" in club.current().content
    assert "Daily pace" in club.current().content

    await club.ann.click(result, label="Rematch")
    await club.press(club.cy, "Join")
    await club.press(club.bo, "Start")
    await club.finish()
    assert (await club.exported("happy"))["players"] == order[1:] + order[:1]


async def test_a_rematch_can_start_without_someone_who_stays_away(club):
    await club.start("happy")
    await club.finish()
    await club.press(club.ann, "Rematch")
    await club.press(club.ann, "Start")
    await club.finish()
    assert (await club.exported("happy"))["players"] == ["Ann"]


async def test_the_host_hears_after_their_quiet_hours_and_a_new_host_hears_too(club):
    await club.run(club.ann, "bunny settings", quiet_hours="22:00-07:00")
    await club.lobby(players=[club.ann, club.bo, club.cy])
    assert club.pinged() == []
    await club.wait(8 * HOUR)
    assert club.pinged() == [club.ann]
    await club.press(club.ann, "Leave")
    assert club.pinged() == [club.bo]


async def test_a_rematch_invites_once_and_only_from_the_latest_result(club):
    await club.start("happy")
    result = await club.finish()
    club.pinged()
    await club.ann.click(result, label="Rematch")
    await club.press(club.ann, "Leave")
    await club.ann.click(result, label="Rematch")
    assert club.pinged() == [club.bo]
    await club.press(club.ann, "Start")
    await club.finish()
    assert "Another game" in said(await club.ann.click(result, label="Rematch"))
