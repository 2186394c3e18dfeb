"""Two processes on one database: on the same shard, as during a deploy, or on a shard each."""

import asyncio

from tests.soak.audit import audit
from tests.soak.match import Match, assorted
from tests.soak.races import Races
from tests.soak.rig import FIRST_REMINDER, LIVE_TURN, eventually, short_form_on, sized, together
from tests.stub.process import SERVE

REMINDER = "a reminder"


async def test_two_processes_settle_races_and_remind_once(rig):
    rig.stub.delivery = "random"
    await together([rig.start(), rig.start()])
    races = Races(rig)
    await races.run(each=sized(2, 24))

    idle = await together(Match(rig).start() for _ in range(sized(6, 40)))
    await rig.set_clocks(idle, FIRST_REMINDER, [1.5 + n // 4 * 0.3 for n in range(len(idle))])
    await eventually(lambda: all(match.said(REMINDER) for match in idle), "the reminders")
    await together(rig.at_rest(match) for match in idle)
    await rig.stop()

    races.judge()
    assert [len(match.said(REMINDER)) for match in idle] == [1] * len(idle)
    rig.count("reminders", len(idle))
    assert all(rig.stub.count("create_message", token=bot.token) for bot in rig.bots)
    assert rig.errors() == []


@short_form_on("sqlite")
async def test_a_slow_post_is_left_to_the_process_that_began_it(rig):
    stub = rig.stub
    await rig.start(command=SERVE)
    await rig.timers_served()
    await rig.start(command=SERVE)  # the newer one gets the presses
    match = await Match(rig).start()
    await rig.at_rest(match)
    before, held = stub.count("create_message"), stub.faults.delay(3, "create_message")
    match.press("Row 1")
    await held.struck()
    holder = (await rig.row(match)).lease_holder
    rig.wake_schedulers()
    await asyncio.sleep(2)
    assert (await rig.row(match)).lease_holder in (holder, None)
    await eventually(lambda: match.number, "the board")
    await rig.at_rest(match)
    assert stub.count("create_message") == before + 1


@short_form_on("postgres")
async def test_games_carry_on_through_deploys(rig):
    rig.stub.delivery = "both"  # each hears every press, and the first to acknowledge it acts
    rig.loses_presses = True
    old, fresh, matches = await rig.start(), assorted(rig), []
    deploys, done = sized(1, 8), 0

    async def keep_playing():
        while done < deploys:
            matches.append(match := next(fresh))
            await match.finish(pause=0.2)

    async with asyncio.TaskGroup() as group:
        for _ in range(6):
            group.create_task(keep_playing())
        while done < deploys:
            new = await rig.start()
            await asyncio.sleep(rig.chance.uniform(1, 3))
            assert await (old.kill() if done % 2 else old.stop()) == (-9 if done % 2 else 0)
            old, done = new, done + 1
    await rig.stop()

    rig.count("deploys", done)
    audit(rig, matches)
    heard_twice = rig.stub.count("callback", code=40060)
    rig.count("presses heard by both", heard_twice)
    assert heard_twice
    assert rig.errors() == []


@short_form_on("postgres")
async def test_each_shard_serves_only_its_own_timers_and_posts(rig):
    stub = rig.stub
    bots = await together(rig.start(shard_count=2, shard_ids=[shard]) for shard in (0, 1))
    tokens = [{bot.token} for bot in bots]

    def on_each_shard(**options):
        return together(Match(rig, channel=g.add_channel(), **options).start() for g in rig.guilds)

    live, relaxed = await on_each_shard(pace="live"), await on_each_shard()
    await together(rig.at_rest(match) for match in (*live, *relaxed))
    await rig.timers_served()
    assert await bots[1].stop() == 0
    await rig.set_clocks(live, LIVE_TURN, [2, 1])
    await rig.set_clocks(relaxed, FIRST_REMINDER, [2, 1])
    await eventually(lambda: live[0].number and relaxed[0].said(REMINDER), "shard 0's timers")
    assert not live[1].number
    assert not relaxed[1].said(REMINDER)

    await bots[1].start()
    tokens[1].add(bots[1].token)
    await eventually(lambda: relaxed[1].said(REMINDER), "shard 1's reminder")
    await eventually(lambda: len(live[1].said("your turn")) > 1, "a fresh board after the downtime")
    assert not live[1].number
    await rig.set_clocks(live[1:], LIVE_TURN, [1])
    await eventually(lambda: live[1].number, "shard 1's deadline")
    audit(rig, await together(match.finish() for match in (*live, *relaxed)), spoiled=live[1:])
    await rig.stop()

    assert [len(match.said(REMINDER)) for match in relaxed] == [1, 1]
    for request in stub.requests:
        if request.counted and request.channel_id:
            assert request.token in tokens[stub.world.channels[request.channel_id].guild.shard(2)]
    assert rig.errors() == []
