import pytest

from tests.days import stored
from tests.locales import ids_of
from tests.server import HOUR, buttons, choose, click_id, private, said


def names_in(message):
    return [line[2:] for line in message.content.splitlines() if line.startswith("- ")]


async def test_new_opens_a_lobby_with_the_caller_seated(server):
    await server.run(server.ann, "drops new")
    lobby = server.current()
    assert names_in(lobby) == ["Ann (host)"]
    assert buttons(lobby) == ["Join", "Start", "Add computer", "How to play", "More"]
    assert server.pinged() == []


async def test_joining_updates_the_lobby_in_place_and_tells_the_host_once(server):
    await server.run(server.ann, "drops new")
    first = server.current().id
    for member, label in [
        (server.bo, "Join"),
        (server.bo, "Leave"),
        (server.bo, "Join"),
        (server.cy, "Join"),
    ]:
        await server.press(member, label)
    assert server.current().id == first
    assert names_in(server.current()) == ["Ann (host)", "Bo", "Cy"]
    assert server.pinged() == [server.ann]


@pytest.mark.parametrize(
    ("who", "label", "why"),
    [
        ("ann", "Join", "already have a seat"),
        ("cy", "Add computer", "Join the game first"),
        ("bo", "Start", "Only the host"),
    ],
)
async def test_a_wrong_press_is_refused_privately(server, who, label, why):
    await server.lobby()
    before = server.current().content
    assert why in said(await server.press(getattr(server, who), label))
    assert server.current().content == before


async def test_the_host_removes_a_person_or_a_computer(server):
    await server.lobby(players=[server.ann, server.bo, server.cy], computers=1)
    for name in ("Bo", "Computer 1 (normal)"):
        await choose(
            server.ann, private(await server.press(server.ann, "Remove a player"))[0], name
        )
    assert names_in(server.current()) == ["Ann (host)", "Cy"]


async def test_a_remove_menu_left_open_removes_nobody_else(server):
    await server.lobby(players=[server.ann, server.bo, server.cy])
    (menu,) = private(await server.press(server.ann, "Remove a player"))
    await server.press(server.bo, "Leave")
    assert "no longer in the lobby" in said(await choose(server.ann, menu, "Bo"))
    assert names_in(server.current()) == ["Ann (host)", "Cy"]


async def test_the_host_alone_chooses_each_computers_level(server):
    await server.lobby(computers=2)
    await choose(server.ann, await server.more(server.ann), "Computer 2: hard")
    more, key = await server.more(server.bo), (await stored(server)).key
    assert not ids_of(more, "level")
    stale = await click_id(server.bo, more, f"bb:level:{key}:0:easy,Computer 1")
    assert "Only the host" in said(stale)
    assert names_in(server.current())[2:] == ["Computer 1 (normal)", "Computer 2 (hard)"]
    await server.press(server.ann, "Start")
    assert "wins" in (await server.finish()).content or "share" in server.current().content


async def test_the_last_person_leaving_closes_the_lobby(server):
    await server.lobby(players=[server.ann], computers=1)
    await server.press(server.ann, "Leave")
    assert buttons(server.messages()[-1]) == []
    await server.run(server.bo, "happy new")
    assert names_in(server.current()) == ["Bo (host)"]


async def test_a_second_game_in_the_channel_is_refused_if_it_is_to_have_no_thread(server):
    await server.lobby()
    posted = len(server.messages())
    refusal = await server.run(server.cy, "happy new", thread=False)
    assert "already has a game of Bunny Drops" in said(refusal)
    assert len(server.messages()) == posted


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        ({"attach_files": True}, "**Attach Files**"),
        ({"send_messages": True, "attach_files": True}, "**Send Messages and Attach Files**"),
    ],
)
async def test_a_missing_permission_is_named_and_no_lobby_opens(server, denied, named):
    server.deny(**denied)
    assert named in said(await server.run(server.ann, "drops new"))
    server.deny()
    assert "lobby is open" in said(await server.run(server.ann, "drops new"))


async def test_a_rematch_is_one_lobby_with_the_same_options_and_the_next_seat_first(server):
    await server.start(
        "happy", [server.ann, server.bo, server.cy], 1, mode="competitive", pace="daily"
    )
    result = await server.finish()
    order = (await server.exported())["players"]
    server.pinged()
    posted = len(server.messages())

    assert "Only this game's players" in said(await server.dee.click(result, label="Rematch"))
    await server.bo.click(result, label="Rematch")
    assert "already open" in said(await server.bo.click(result, label="Rematch"))
    assert len(server.messages()) == posted + 1
    assert sorted(member.name for member in server.pinged()) == ["ann", "cy"]
    assert "competitive" in server.current().content
    assert "Daily pace" in server.current().content

    await server.ann.click(result, label="Rematch")
    await server.press(server.cy, "Accept")
    await server.finish()
    assert (await server.exported())["players"] == order[1:] + order[:1]


async def test_the_host_hears_after_their_quiet_hours_and_a_new_host_hears_too(server):
    await server.run(server.ann, "bunny settings", quiet_hours="22:00-07:00")
    await server.lobby(players=[server.ann, server.bo, server.cy])
    assert server.pinged() == []
    await server.wait(8 * HOUR)
    assert server.pinged() == [server.ann]
    await server.press(server.ann, "Leave")
    assert server.pinged() == [server.bo]


async def test_a_rematch_invites_once_and_only_from_the_latest_result(server):
    await server.start("happy")
    result = await server.finish()
    server.pinged()
    await server.ann.click(result, label="Rematch")
    await server.press(server.ann, "Leave")
    await server.ann.click(result, label="Rematch")
    assert server.pinged() == [server.bo]
    await server.press(server.ann, "Start")
    await server.finish()
    assert "Another game" in said(await server.ann.click(result, label="Rematch"))
