"""Scenes that use every command and button once, for `benchmarks.answers`.

A new command or action needs one line in a scene. Ann and Bo have played all the stored games.
"""

SCENES = {}

# fmt: off
ACKNOWLEDGED_FIRST = {
    # Their answer is a message in the channel, and not the pressed one.
    "/bunny board", "move", "confirm", "finish", "whole-turn", "pick", "replay", "show-profile",
    "show-stats", "daily-share", "nudge", "level", "/bunny-admin block",
    # Two processes must not both do these.
    "/drops new", "/happy new", "/drops take", "/happy roll", "/happy pull", "new", "computer",
    "thread", "rematch", "add-computer", "add-guest", "start", "challenge-accept", "offer",
    "accept", "decline", "hand-over", "vote", "resume", "lend", "take-back",
    "leave-game", "end", "eject", "remove", "forget", "/bunny-admin unblock",
    "/league new", "/league night", "league-next", "league-start", "league-end", "someone",
}
"""Any other answer must be the acknowledgement itself."""
# fmt: on
_PRIVATE_IN = {"refusals": {"/drops take", "/bunny board", "move"}, "practice": {"move"}}
ASK_DISCORD = {"/bunny stats", "stats"}
"""These take a trip to Discord before they can answer, as it tells us of no new nickname."""
TOUCH_EVERY_GAME = {"forget", "/bunny-admin block", "/bunny-admin unblock", *ASK_DISCORD}
"""These remove or restore a member's name in each of their games, or add up their results."""


def may_wait(name, scene):
    return name in ACKNOWLEDGED_FIRST and name not in _PRIVATE_IN.get(scene, ())


def scene(steps):
    SCENES[steps.__name__] = steps
    return steps


async def begin(v, game="drops", **options):
    await v.run(v.ann, f"/{game} new", **options)
    await v.press(v.bo, "join")
    await v.press(v.ann, "start")


async def end(v):
    await v.press(v.admin, "end-ask")
    await v.press(v.admin, "end")


@scene
async def help(v):
    await v.run(v.ann, "/bunny help")
    await v.press(v.ann, "rules")
    await v.press(v.ann, "lesson-next")
    await v.press(v.ann, "lesson-previous")
    await v.press_old(v.ann, "bb:commands::0:")
    await v.press_old(v.ann, "bb:deck-template::0:")
    await v.press(v.ann, "computer")
    await v.press(v.ann, "move")
    await end(v)


@scene
async def settings(v):
    await v.run(v.ann, "/bunny settings", timezone="Berlin")
    await v.press(v.ann, "switch-on")
    await v.press(v.ann, "switch-off")
    await v.press(v.ann, "own-animal")
    await v.run(v.ann, "/bunny away", days=3)
    await v.press(v.ann, "back")
    await v.run(v.admin, "/bunny-admin setup", channel=v.channel)
    await v.press(v.admin, "summary-off")
    await v.press(v.admin, "summary-on")
    await v.run(v.admin, "/bunny-admin block", member=v.bo)
    await v.run(v.admin, "/bunny-admin unblock", member=v.bo)
    await v.run(v.cy, "/bunny forget-me")
    await v.press(v.cy, "cancel")
    await v.run(v.cy, "/bunny forget-me")
    await v.press(v.cy, "forget")


@scene
async def lobby(v):
    await v.run(v.ann, "/drops new")
    await v.run(v.bo, "/bunny games")
    await v.press(v.bo, "find")
    await v.run(v.admin, "/bunny-admin games")
    await v.press(v.bo, "how-to-play")
    await v.press(v.bo, "join")
    await v.press(v.bo, "leave")
    await v.press(v.ann, "add-computer")
    await v.press(v.ann, "level")
    await v.press(v.ann, "add-guest")
    await v.press(v.ann, "animal")
    await v.press(v.ann, "first-menu")
    await v.press(v.ann, "first")
    await v.press(v.ann, "remove-menu")
    await v.press(v.ann, "remove")
    await v.press_old(v.bo, "bb:thread::0:drops,,relaxed,0,en,0")
    await end(v)


@scene
async def pairing(v):
    for member in (v.ann, v.bo):
        await v.run(member, "/bunny games")
        await v.press(member, "someone")
    await end(v)


@scene
async def challenge(v):
    await v.run(v.ann, "/drops new", **{"with": v.bo})
    await v.press(v.ann, "challenge-withdraw")
    await v.run(v.bo, "/drops new", **{"with": v.ann})
    await v.press(v.ann, "challenge-decline")
    await v.run(v.ann, "/drops new", **{"with": v.cy})
    await v.press(v.cy, "challenge-accept")
    await end(v)


@scene
async def drops(v):
    await begin(v)
    await v.press(v.idler, "nudge")
    await v.run(v.mover, "/drops take", line="row 1")
    await v.run(v.mover, "/bunny settings", confirm=True)
    await v.press(careful := v.mover, "move")
    await v.press(careful, "confirm")
    await v.run(careful, "/bunny settings", confirm=False)
    await v.run(v.ann, "/bunny games")
    await v.run(v.ann, "/bunny board")
    await v.play_out("move")
    await v.press(v.ann, "hand")
    await v.press(v.ann, "cards-of")
    await v.press(v.ann, "describe")
    await v.press(v.ann, "seal")
    await v.press(v.ann, "record")
    await v.press(v.ann, "history")
    for action in ("history-first", "history-next", "history-last", "history-previous"):
        await v.press(v.ann, action)
    await v.press(v.ann, "review")
    await v.press(v.ann, "review-page")
    await v.press(v.ann, "replay")
    await v.press(v.ann, "rematch")
    await end(v)


@scene
async def looking_back(v):
    v.channel = v.old_channel
    await v.run(v.ann, "/bunny board")
    await v.run(v.ann, "/bunny games", finished=True)
    await v.run(v.ann, "/bunny stats")
    await v.press(v.ann, "show-profile")
    await v.press(v.bo, "stats")
    await v.press(v.ann, "show-stats")
    await v.press(v.bo, "stats")


@scene
async def refusals(v):
    await v.run(v.ann, "/drops take", line="row 1", refused=True)
    await v.run(v.ann, "/bunny board", refused=True)
    await begin(v)
    await v.press(v.idler, "move", refused=True)
    await end(v)


@scene
async def seats(v):
    await begin(v)
    await v.press(v.ann, "more", sent_as="seat-menu")
    for to, answer in ((v.members[3], "decline"), (v.cy, "accept")):
        await v.press(v.bo, "offer-menu")
        await v.press(v.bo, "offer", to)
        await v.press(to, answer)
    await v.press(v.cy, "lend")
    await v.press(v.cy, "take-back")
    for sent_as in ("hand-over", "vote"):
        silent = v.mover
        await v.stall(days=4)
        await v.press(v.cy if silent is v.ann else v.ann, "hand-over", sent_as=sent_as)
        await v.press(silent, "take-back")
    await v.press(v.admin, "eject-menu")
    await v.press(v.admin, "eject", str(v.cy.id))
    await v.press(v.ann, "leave-ask")
    await v.press(v.ann, "leave-game")


@scene
async def lost_channel(v):
    await begin(v)
    v.channel.delete()
    v.channel = v.new_channel()
    await v.run(v.ann, "/bunny games")
    await v.press(v.ann, "resume")
    await end(v)


@scene
async def happy(v):
    await begin(v, "happy")
    await v.run(v.mover, "/happy roll")
    await v.run(v.mover, "/happy pull", holes="H5")
    await v.play_out("finish", until="whole-turn")
    for action in ("move", "finish", "move", "focus", "focus", "pick"):
        await v.press(v.mover, action)
    await v.play_out("finish", until="whole-turn")
    await v.play_out("whole-turn")
    await v.press(v.ann, "history")
    await v.press(v.ann, "replay")


@scene
async def practice(v):
    await v.run(v.ann, "/drops practice")
    await v.press(v.ann, "hint")
    await v.press(v.ann, "hand")
    await v.run(v.ann, "/bunny settings", confirm=True)
    await v.press(v.ann, "move")
    await v.press(v.ann, "show")
    await v.run(v.ann, "/bunny settings", confirm=False)
    await v.play_out("move", v.ann, until="new")
    await v.press(v.ann, "new")
    await v.press(v.ann, "practice")
    await end(v)


@scene
async def daily(v):
    await v.local.run(v.cy, v.channel, "/drops daily")  # the day's first player waits for its par
    await v.run(v.ann, "/drops daily")
    for action in ("daily-hand", "daily-how-to-play", "daily-describe", "daily-seal"):
        await v.press(v.ann, action)
    await v.run(v.ann, "/bunny settings", confirm=True)
    for answer in ("daily-show", "daily-confirm"):
        await v.press(v.ann, "daily-move")
        await v.press(v.ann, answer)
    await v.run(v.ann, "/bunny settings", confirm=False)
    await v.play_out("daily-move", v.ann, until="daily-share")
    await v.press(v.ann, "daily-review")
    await v.press(v.ann, "daily-review-page")
    await v.press(v.ann, "daily-share")
    await v.press(v.bo, "daily-play")
    await v.run(v.admin, "/bunny-admin setup", channel=v.channel)
    await v.skip(days=1)
    await v.wait_for("daily-standings")
    await v.press(v.ann, "daily-standings")
    await v.press(v.ann, "daily-best")


@scene
async def league(v):
    home, v.channel = v.channel, v.new_channel()
    await v.run(v.admin, "/league night", name="Friday")
    v.channel = v.new_channel()
    await v.run(v.admin, "/league new", name="Spring")
    await v.wait_for("league-join")
    for member in v.members[:12]:
        await v.press(member, "league-join")
    await v.press(v.cy, "league-leave")
    await v.press(v.admin, "league-start")
    await v.wait_for("league-games")
    await v.press(v.ann, "league-games")
    await v.press(v.ann, "league-text")
    await v.press(v.ann, "league-group")
    await v.press(v.admin, "league-manage")
    await v.press(v.admin, "league-whom")
    await v.press(v.admin, "league-remove")
    await v.press(v.admin, "league-manage")
    await v.press(v.admin, "league-end")
    await v.press(v.admin, "league-end")
    await v.wait_for("league-next")
    await v.press(v.admin, "league-next")
    v.channel = home
    await v.run(v.admin, "/league standings")
    await v.press(v.admin, "league-pick")
