"""Discord fails, resets, limits and disconnects: players get an answer, and play goes on."""

import asyncio
from itertools import islice, product

from tests.soak.audit import audit
from tests.soak.match import Match, assorted
from tests.soak.rig import FULL, PATIENCE, eventually, short_form_on, sized, together
from tests.stub import Rate

pytestmark = short_form_on("sqlite")

FAULTS = [*product((500, 503, "reset"), (False, True)), (429, False)]
"""Each way to fail, and whether Discord has acted by then."""


def strike(stub, fault, after, *routes, **when):
    if fault == "reset":
        return stub.faults.drop(*routes, after=after, **when)
    return stub.faults.fail(fault, *routes, after=after, **when)


async def test_one_failed_request_needs_no_second_press(rig):
    stub, bot = rig.stub, await rig.start()

    async def move(match, route, fault, after):
        rule = strike(stub, fault, after, route, channel=match.channel)
        old, before, pressed = match.screen, match.sight(), match.press("Row 1")
        await match.changes(before, 30)
        await rig.at_rest(match)
        await eventually(lambda: pressed.callback_type, "the acknowledgement")
        await eventually(lambda: not old.attachments, "the old board to shrink")
        assert (rule.hits, match.number, len(match.said("your turn"))) == (1, 1, 2)
        assert all("saved" in reply.content for reply in pressed.private_replies)

    async def roll(match, route, fault, after):
        if route == "edit_reply":  # a roll needs that only if its acknowledgement cannot carry it
            stub.faults.drop("callback", channel=match.channel)
        rule = strike(stub, fault, after, route, channel=match.channel)
        before = match.sight()
        match.press("Roll")
        await match.changes(before, 30)
        assert (rule.hits, match.number) == (1, 1)

    async def refusal(match, route, fault, after):
        rule = strike(stub, fault, after, route, channel=match.channel)
        waiting = next(who for who in match.people if who is not match.mover)
        reply = await match.press("Row 1", waiting).private_reply()
        assert rule.hits and "not your turn" in reply.content

    async def command(match, route, fault, after):
        rule = strike(stub, fault, after, route, channel=match.channel)
        reply = await stub.run(match.host, match.channel, "/bunny games").private_reply()
        assert rule.hits and "Bunny Drops" in reply.content

    cases = [
        (case, route, *fault)
        for case, routes in {
            move: ("callback", "create_message"),
            roll: ("callback", "edit_reply"),
            refusal: ("callback",),  # these two answers are their own acknowledgement
            command: ("callback",),
        }.items()
        for route in routes
        for fault in FAULTS
    ]
    matches = await together(
        Match(rig, "happy" if case is roll else "drops").start() for case, *_ in cases
    )
    # Taking a lobby's buttons away would use up a fault.
    await eventually(
        lambda: not any("Start" in m.buttons for each in matches for m in each.channel.messages),
        "the lobbies' buttons to go",
    )

    async def try_one(match, case, *fault):
        try:
            await case(match, *fault)
        except (AssertionError, TimeoutError) as error:
            return case.__name__, *fault, str(error)[:80]

    tries = (try_one(match, *case) for match, case in zip(matches, cases, strict=True))
    assert [failure for failure in await together(tries, at_once=20) if failure] == []
    rig.count("faults", len(cases))
    assert rig.errors() == []
    assert "interaction-" not in bot.log  # the start of every interaction's token


async def test_games_end_although_requests_and_the_gateway_keep_failing(rig):
    stub, rig.loses_presses = rig.stub, True
    await rig.start()
    stub.limiter.per_channel = Rate(5, sized(1, 5))
    rules = [strike(stub, *fault, rate=sized(0.02, 0.01)) for fault in FAULTS]
    rules += [stub.faults.delay(1, rate=0.02, after=after) for after in (False, True)]
    matches = list(islice(assorted(rig), sized(6, 12)))
    playing = asyncio.ensure_future(together(match.finish() for match in matches))
    drops = 0
    while drops < sized(2, 12) and not playing.done():
        await asyncio.sleep(rig.chance.uniform(1, 3))
        drops += 1
        if drops % 3 == 2:
            stub.gateway.ask_to_reconnect()
        else:
            stub.gateway.drop(resumable=drops % 3 == 1)
        await stub.gateway.ready(within=PATIENCE)
    if not FULL:
        stub.faults.clear()
    await playing
    await rig.stop()

    rig.count("faults", sum(rule.hits for rule in rules))
    rig.count("gateway drops", drops)
    audit(rig, matches)
    assert not any("Traceback" in line or " bot." in line for line in rig.errors())


async def test_play_goes_on_in_an_archived_thread_and_after_a_locked_one(rig):
    await rig.start()
    threads = [rig.guilds[0].add_channel().add_thread() for _ in range(3)]
    drops, happy, locked = await together(
        Match(rig, game, channel=thread).start()
        for game, thread in zip(("drops", "happy", "drops"), threads, strict=True)
    )
    # A turn's end is a new message, but a roll is an edit, which an archived thread refuses.
    for match, label in ((drops, "Row 1"), (happy, "Roll")):
        await rig.at_rest(match)
        match.channel.archive()
        before = match.sight()
        match.press(label)
        await match.changes(before)
        assert (match.number, match.channel.archived) == (1, False)

    locked.channel.archive(locked=True)
    reply = await locked.press("Row 1").private_reply()
    assert "thread is locked" in reply.content
    locked.channel.reopen()
    await eventually(lambda: locked.number == 1, "the board that was held back")
    audit(rig, await together(match.finish() for match in (drops, locked)))
    assert rig.errors() == []
