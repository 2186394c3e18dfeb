"""The eight kinds of race.

Most winning presses get no reply, so judging waits until the bot has stopped and can say no more.
"""

import asyncio
from collections import Counter
from datetime import UTC, datetime
from functools import partial

from tests.soak.audit import audit
from tests.soak.match import Match
from tests.soak.rig import LIVE_TURN, eventually, together
from tests.stub.local import under_more

WINNER_HEARS = {"two news": "Your lobby is open.", "two Play someones": "Your game has begun"}


def _words(interaction):
    return " ".join(reply.content for reply in interaction.private_replies)


def _question(press):
    return press.message if "Leave and end it" in press.message.buttons else None


class Races:
    def __init__(self, rig):
        self.rig, self.stub = rig, rig.stub
        self.heats = []  # the kind, both interactions, and what the loser must be told
        self.checks = []
        self.finished = []
        self.deadlines = Counter()

    async def run(self, each):
        """`each` heats of every kind."""
        await together(self._moves(share) for share in _shares(each, 8))
        kinds = (self._news, self._joins, self._starts, self._rematches)
        # The same people ask for each share's rematches, and one may open only 20 games.
        await together(kind(share) for kind in kinds for share in _shares(each, 18))
        for _ in range(each):  # one after another, as a server has one queue
            await self._pairing()
        for share in _shares(each, 24):
            await self._deadlines(share)

    def judge(self):
        for kind, pair, why in self.heats:
            losers = [one for one in pair if why in _words(one)]
            assert len(losers) == 1, (kind, [_words(one) for one in pair])
            (winner,) = set(pair) - set(losers)
            heard, due = _words(winner), WINNER_HEARS.get(kind)
            assert due in heard if due else not heard, (kind, heard)
        for check in self.checks:
            check()
        kinds = Counter(kind for kind, _, _ in self.heats)
        self.rig.count("races", kinds.total() + self.deadlines.total())
        for what, number in (kinds + self.deadlines).items():
            self.rig.count(what, number)
        audit(self.rig, self.finished)

    async def _race(self, kind, match, first, second, why):
        """Return the winner, once the loser has been told and the channel has changed."""
        before, pair = match.sight(), [first()]
        if match.chance.random() < 0.5:
            await asyncio.sleep(match.chance.uniform(0, 0.01))
        pair.append(second())
        self.heats.append((kind, pair, why))
        losers = await eventually(
            lambda: [one for one in pair if why in _words(one)], f"a loser of {kind} in {match}", 30
        )
        await match.changes(before)
        return next(one for one in pair if one is not losers[0])

    def _press(self, who, message, label):
        return partial(self.stub.press, who, message, label, stale=True)

    async def _moves(self, heats):
        match = await Match(self.rig).start()
        for kind in ("the same button twice", "two buttons at once") * heats:
            labels = match.chance.sample(match.move_labels(), 2)
            labels[1] = labels[0] if kind == "the same button twice" else labels[1]
            number, presses = (
                match.number,
                (self._press(match.mover, match.screen, x) for x in labels),
            )
            why = "out of date" if number < 15 else "game is over"
            winner = await self._race(kind, match, *presses, why)
            match.pressed[number] = {winner.data["custom_id"].rpartition(":")[2]}
        self.finished.append(await match.finish())

    async def _leave(self, match, who):
        before = match.sight()
        await under_more(self.stub, who, match.screen, "Leave")
        await match.changes(before)

    async def _news(self, heats):
        for _ in range(heats):
            match = Match(self.rig)
            lines = (f"/{match.chance.choice(['drops', 'happy'])} new" for _ in match.people)
            news = map(partial(partial, self.stub.run), match.people, [match.channel] * 2, lines)
            winner = await self._race("two news", match, *news, "lobby is open in")
            (thread,) = match.channel.threads
            (lobby,) = await eventually(partial(match.said, "(host)"), f"a lobby in {match}")
            assert f"- {winner.user.name} (host)" in lobby.content
            assert winner.user.name not in thread.name
            self._expect(match, "(host)", 1)

    async def _joins(self, heats):
        match = Match(self.rig, people=1, computers=4)
        while not match.said("- Computer 4"):
            await match.step()
        for _ in range(heats):
            rivals = [match.channel.guild.add_member(name) for name in ("Bo", "Cy")]
            presses = (self._press(who, match.screen, "Join") for who in rivals)
            winner = await self._race("two Joins for the last seat", match, *presses, "is full")
            assert [who for who in rivals if f"- {who.name}" in match.screen.content] == [
                winner.user
            ]
            await self._leave(match, winner.user)

    async def _starts(self, heats):
        for _ in range(heats):
            match = Match(self.rig, "happy")
            for _ in match.people:
                await match.step()
            start = self._press(match.host, match.screen, "Start")
            await self._race("two Starts", match, start, start, "already started")
            self._expect(match, "begins!", 1)
            self._expect(match, "your turn", 1)

    async def _rematches(self, heats):
        match = await Match(self.rig, "happy").finish()
        result = match.screen
        for _ in range(heats):
            presses = (self._press(who, result, "Rematch") for who in match.people)
            await self._race("two Rematches", match, *presses, "already open")
            await eventually(lambda: "Roll" in match.buttons, f"the second to accept in {match}")
            await self._leave(match, match.people[0])
            last, before = match.people[1], match.sight()
            asked = await under_more(self.stub, last, match.screen, "Leave")
            question = await eventually(partial(_question, asked), f"a question in {match}")
            self.stub.press(last, question, "Leave and end it")
            await match.changes(before)
        self._expect(match, "begins!", 1 + heats)

    async def _pairing(self):
        match = Match(self.rig)
        helps = [self.stub.run(who, match.channel, "/bunny help") for who in match.people]
        presses = [self._press(h.user, await h.private_reply(), "Play someone") for h in helps]
        await self._race("two Play someones", match, *presses, "You are waiting")
        await eventually(lambda: "Row 1" in match.buttons, f"the deal in {match}", 30)
        assert not match.channel.threads
        self._expect(match, "begins!", 1)
        self._expect(match, "your turn", 1)

    def _expect(self, match, words, times):
        def check():
            assert len(match.said(words)) == times, (words, match)

        self.checks.append(check)

    async def _deadlines(self, heats):
        matches = await together(Match(self.rig, pace="live").start() for _ in range(heats))
        waits = [1.5 + 0.15 * n for n in range(heats)]
        moments = await self.rig.set_clocks(matches, LIVE_TURN, waits)
        await together(map(self._deadline, matches, moments), at_once=heats)

    async def _deadline(self, match, moment):
        before, label = match.sight(), match.chance.choice(match.move_labels())
        press = self._press(match.mover, match.screen, label)
        left = (moment - datetime.now(UTC)).total_seconds()
        await asyncio.sleep(left + match.chance.uniform(-0.03, 0.03))
        pressed = press()
        await match.changes(before)
        if late := "time ran out" in match.screen.content:
            await pressed.private_reply()
        await self.rig.at_rest(match)
        moves = [move.lower() for move in (await self.rig.row(match)).moves]
        self.deadlines["deadline beat press" if late else "press beat deadline"] += 1

        def check():
            assert len(moves) == match.number == 1, match
            assert "out of date" in _words(pressed) if late else not _words(pressed)
            assert late or moves == [label.lower()]

        self.checks.append(check)
        self._expect(match, "your turn", 2)


def _shares(total, most):
    return [min(most, total - done) for done in range(0, total, most)]
