"""Many games at once through the real bot, with every notification held against the rules.

The rules are stated here afresh, and use nothing from `bot.tables`. `make soak` plays 200 games.
"""

import os
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.tables.service import Tables
from tests.chance import CHANCE
from tests.days import hours, idle_until, utc
from tests.server import said
from tests.simulation import MOVES, Person, Simulation

GAMES = 200 if os.environ.get("SOAK") == "full" else 24
SEED = int(os.environ.get("SEED", "1"))

TITLES = {"drops": "Bunny Drops", "happy": "Happy Bunny"}
REMINDERS = {"relaxed": [hours(36), hours(72)], "daily": [hours(18)], "live": []}
LIMITS = {"daily": hours(24), "live": timedelta(minutes=5)}
SECOND = timedelta(seconds=1)


def is_quiet(person, moment):
    start, end = person.quiet or (0, 0)
    return (moment.astimezone(ZoneInfo(person.zone)).hour - start) % 24 < (end - start) % 24


def within(spans, moment):
    return any(start <= moment < end for start, end in spans)


def may_notify(person, moment):
    return not is_quiet(person, moment) and not within(person.holidays, moment)


@dataclass
class Turn:
    person: Person
    moves: int
    began: datetime
    notes: Counter = field(default_factory=Counter)
    renewed: datetime | None = None
    """When downtime last brought it a fresh board."""
    may_ping_again: bool = False


class Audit:
    """Reads one game's posts in order, and fails on the first that breaks a rule."""

    def __init__(self, game, downtimes, tally):
        self.game, self.downtimes, self.tally = game, downtimes, tally
        self.turn, self.once = None, Counter()

    def clock(self, until, but_for=None):
        """How long the turn has run. Quiet hours begin and end on half hours of UTC."""
        person, began, pace = self.turn.person, self.turn.began, self.game.pace
        downtimes = [each for each in self.downtimes if pace in LIMITS and each != but_for]
        stops = person.holidays + downtimes
        halves = range(int(began.timestamp()) // 1800, int(until.timestamp()) // 1800 + 1)
        cuts = {datetime.fromtimestamp(half * 1800, began.tzinfo) for half in halves}
        cuts |= {began, until, *(moment for stop in stops for moment in stop)}
        run = timedelta()
        for start, end in pairwise(sorted(cut for cut in cuts if began <= cut <= until)):
            if not within(stops, start) and not (pace == "daily" and is_quiet(person, start)):
                run += end - start
        return run

    def holidays_ended(self, until):
        """Those of the mover's holidays that ended while this turn waited."""
        return [end for _, end in self.turn.person.holidays if self.turn.began < end <= until]

    def read(self, post):
        is_board = bool(set(MOVES) & set(post.labels))
        if is_board:
            self.follow_board(post)
        elif "Rematch" in post.labels or "is paused" in post.text or "shelved" in post.text:
            self.end_turn(post)
            self.tally["pauses"] += "is paused" in post.text
        elif "Accept" in post.labels:
            self.once["offers open", post.cause.person] += 1
        for person in post.notified:
            assert may_notify(person, post.at)
            self.tally[self.check_notification(post, person, is_board)] += 1

    def follow_board(self, post):
        (person,), old = post.mentioned, self.turn
        if (
            old
            and old.person is person
            and (old.moves == post.moves or "Pull for me" in post.labels)
        ):
            if not post.cause:
                self.renew_turn(post)
            return
        self.end_turn(post)
        self.turn = Turn(person, post.moves, post.at)
        if post.cause and post.cause.person is person and post.cause.name in ("move", "start"):
            assert not post.notified
        elif may_notify(person, post.at) and not (post.cause and post.cause.person is person):
            assert post.notified == [person]

    def renew_turn(self, post):
        """A board comes again unasked only if its deadline fell in downtime, or soon after."""
        limit = LIMITS[self.game.pace]
        downtime = max(each for each in self.downtimes if each[0] <= post.at)
        assert post.at - downtime[1] < timedelta(minutes=1)
        assert limit - self.clock(post.at, but_for=downtime) <= min(limit / 2, hours(1))
        assert post.notified or not may_notify(self.turn.person, post.at)
        self.turn.renewed, self.turn.may_ping_again = post.at, True
        self.tally["fresh boards"] += 1

    def end_turn(self, post):
        turn = self.turn
        if turn and not post.cause and not turn.person.gone and "shelved" not in post.text:
            run, limit = self.clock(post.at), LIMITS[self.game.pace]
            restarted = any(turn.began <= end <= post.at for _, end in self.downtimes)
            assert run > limit - SECOND and (restarted or run < limit + SECOND)
            assert not turn.renewed or post.at - turn.renewed > min(limit, hours(1)) - SECOND
            self.tally["time-outs"] += 1
        self.turn = None

    def check_notification(self, post, person, is_board):
        cause = post.cause and post.cause.name
        assert is_board or TITLES[self.game.name] in post.text  # a board's picture shows its game
        if "Rematch" in post.labels or "enough players" in post.text:
            kind = "results" if post.labels else "lobbies ready"
            self.once[kind, person] += 1
            assert self.once[kind, person] == 1 and person in self.game.people
            return kind
        if "Accept" in post.labels:
            assert cause == "offer"
            return "offers"
        if "accepted your seat" in post.text or "your offer" in post.text:
            assert self.once["offers open", person] > 0
            self.once["offers open", person] -= 1
            return "ends of offers"

        turn = self.turn
        assert person is turn.person and (person.by_dm or not post.is_dm)
        assert is_board or f"/{self.game.channel.id}/" in post.text
        if "nudge" in post.text:
            kind = "nudges"
            assert cause == "nudge" and post.cause.person is not person and person.reminders
            assert not turn.notes[kind]
        elif "reminder" in post.text:
            kind = "reminders"
            due = [
                span for span in REMINDERS[self.game.pace] if span < self.clock(post.at) + SECOND
            ]
            assert person.reminders and turn.notes[kind] < len(due)
        elif not is_board and self.holidays_ended(post.at):
            kind = "turns after a holiday"
            assert turn.notes[kind] < len(self.holidays_ended(post.at))
        else:
            kind = "turns" if is_board else "held-back turns"
            assert not turn.notes or turn.may_ping_again
            assert is_board or not may_notify(person, turn.renewed or turn.began)
            turn.may_ping_again = False
        turn.notes[kind] += 1
        self.tally["DMs"] += post.is_dm
        return kind


@pytest.mark.thorough
async def test_no_game_stalls_blocks_a_channel_or_notifies_beyond_the_rules(server):
    CHANCE.seed(SEED)
    await idle_until(server, utc("03-22 12:00"))  # Europe and Australia soon change their clocks
    simulation, tally = Simulation(server, SEED), Counter()
    await simulation.live(GAMES, days=45)

    for game in simulation.games.values():
        audit = Audit(game, simulation.downtimes, tally)
        for post in game.posts:
            try:
                audit.read(post)
            except AssertionError as error:
                error.add_note(
                    f"Seed {SEED}, {game.channel.name}, {game.pace}, {post.at}: {post.text}"
                )
                raise
        status = (await server.env.bot.services[Tables].get(game.key)).status
        assert status in ("finished", "paused", "shelved")
        tally[str(status)] += 1
        newcomer = server.member(f"Newcomer{game.channel.id}")
        assert "lobby is open" in said(await server.run(newcomer, "happy new", game.channel))

    print(f"\n{GAMES} games, seed {SEED}: {dict(tally)}\nDeeds: {dict(simulation.deeds)}")
    wanted = {
        "finished",
        "shelved",
        "pauses",
        "time-outs",
        "held-back turns",
        "reminders",
        "nudges",
    }
    assert wanted <= set(+tally)
    assert {"fall_silent", "go_away", "restart"} <= set(simulation.deeds)
    assert {"leave", "quit_server", "be_forgotten"} & set(simulation.deeds)
