"""Button ids and menu values that the bot never posted."""

import re

import bot.app
import bot.cogs.drops  # noqa: F401  (these two declare the handlers)
from bot.chat.request import HANDLERS
from tests.soak.match import Match
from tests.soak.rig import eventually, short_form_on, sized, together

ACTIONS = sorted(HANDLERS)
ARGUMENTS = [
    *("", " ", ",", "0", "1", "5", "6", "9999", "99999", "A", "Z", "row 1", "row 9", "column B"),
    *("roll", "roll red", "pull A1", "pull Z9", "pull", "Computer 1", "hard,Computer 1", "hard,"),
    *(
        "normal,Ann",
        "drops,,live,1",
        "happy,,relaxed,0",
        "drops,cooperative,live,0",
        "chess,,live,",
    ),
]
ODD = [*"\0\n:-*`'\"%\\²٣ß\u202e🐰", "<@1>", "@everyone", "' OR 1=1 --", "9" * 30, "x" * 100]
PRESSES_A_TABLE = 50  # within one person's allowance


def garbled(chance, text):
    at = chance.randrange(len(text) + 1)
    return (text[:at] + chance.choice(ODD) + text[at + chance.randrange(3) :])[:100]


async def _table(rig, stage):
    match = Match(rig, rig.chance.choice(["drops", "happy"]), 2, rig.chance.randrange(2))
    if stage == "lobby":
        for _ in range(3 if match.computers else 2):
            await match.step()
    else:
        await (match.finish() if stage == "finished" else match.start())
    return match


async def _fuzz(rig, match, keys):
    chance, key, message = match.chance, match.key, match.screen
    people = [*match.people, match.channel.guild.add_member("Stranger")]
    refused = 0
    for _ in range(PRESSES_A_TABLE):
        await rig.at_rest(match, key)
        before = await rig.row(match, key)
        moves = len(before.moves)
        action = chance.choice(ACTIONS)
        parts = [action, key, str(moves), chance.choice(ARGUMENTS)]
        wrong = [
            chance.choice(["", "explode", action.upper()]),
            chance.choice(["", "0" * 16, *keys]),
            chance.choice(["", "-1", "9999", str(moves + 1)]),
            garbled(chance, parts[3]),
        ]
        parts = [
            bad if chance.random() < 0.1 else good for good, bad in zip(parts, wrong, strict=True)
        ]
        custom_id = ":".join(["bb", *parts])[:100]
        if chance.random() < 0.1:
            custom_id = garbled(chance, custom_id)
        values = [chance.choice([parts[3], wrong[3]])] if chance.random() < 0.3 else []

        def seen():
            return [(m.id, m.edited_at) for m in match.channel.messages]

        was, ask = (
            seen(),
            rig.stub.press_unknown(chance.choice(people), message, custom_id, *values),
        )
        # Some of these are fair presses, which show in the channel instead.
        await eventually(lambda: ask.private_replies or seen() != was, f"an answer to {ask}", 30)  # noqa: B023
        text = " ".join(reply.content for reply in ask.private_replies)
        assert not re.search("went wrong|my database|Discord did not|Slow down", text), (
            ask,
            values,
        )
        if not re.match(rf"bb:({'|'.join(ACTIONS)}):\w*:\d+:", custom_id):
            assert "do not know that button" in (await ask.private_reply()).content
            assert (await rig.row(match, key)).moves == before.moves
            refused += 1
    return refused


@short_form_on("postgres")
async def test_made_up_buttons_and_menu_values_get_a_clear_answer_and_log_no_error(rig):
    assert {"move", "start", "level"} < set(ACTIONS)
    await rig.start()
    rounds, malformed = sized(1, 5), 0
    for _ in range(rounds):
        stages = ("lobby", "playing", "playing", "finished") * 2
        matches = await together(_table(rig, stage) for stage in stages)
        keys = [match.key for match in matches]
        malformed += sum(await together(_fuzz(rig, match, keys) for match in matches))
    await rig.stop()
    rig.count("presses", rounds * len(stages) * PRESSES_A_TABLE)
    rig.count("malformed", malformed)
    assert rig.errors() == []
    assert not any(m.notified for m in rig.stub.world.messages.values() if m.private)
