"""Doing a league's stored work, one step at a time. Any step is safe to repeat after a crash."""

import logging
from datetime import datetime
from functools import partial

from bot.chat.services import Services
from bot.leagues.model import League, Stage
from bot.leagues.posting import LeaguePoster
from bot.leagues.rules import pairings, season, work
from bot.leagues.rules.work import HeldUp, Job, Step
from bot.leagues.store import LeagueStore, Rule
from bot.runtime.outbox import LEASE, Failed, Sent
from bot.runtime.saving import Args
from bot.storage.model import Post
from bot.tables.model import UNFINISHED
from bot.tables.rules import seating
from bot.tables.runner import TableRunner
from bot.tables.service import ChannelBusy, Tables
from bot.tables.table import Table

log = logging.getLogger(__name__)

GAMES_AT_A_TIME = 8
"""How many are opened, finished or archived between two rests."""
_ON_GAMES = (Job.OPEN_GAME, Job.FINISH_GAME, Job.ARCHIVE)


class LeagueRunner:
    def __init__(self, store: LeagueStore, services: Services) -> None:
        self._store = store
        self._api = services.api
        self._tables = services[Tables]
        self._runner = services[TableRunner]
        self._dealer = services.dealers[season.GAME]
        self._poster = LeaguePoster(services)

    async def work_on(self, key: str) -> None:
        """Until nothing is due, or it is time for a rest."""
        began = now = self._tables.now()
        if (league := await self._store.get(key)) is None:
            return
        league, games = await self._claim(league), 0
        while self._store.holds_lease(league):
            before, now = now, self._tables.now()
            if now - before > LEASE:
                # The process may have been frozen, so wait for the scheduler to give the time back.
                await self._store.apply(league, work.rest, now)
                return
            step = work.next_step(league, now)
            # A round of a game night is small, and its players are waiting.
            hurries = league.is_night and league.stage is Stage.PLAYING
            games += step is not None and step.job in _ON_GAMES and not hurries
            if step is None:
                league = await self._claim(league)
            elif step.job is Job.DELETE:
                await self._store.delete(league)
                return
            elif games > GAMES_AT_A_TIME:
                league = await self._store.apply(league, work.rest, began)
            else:
                league = await self._take(league, step)

    async def _claim(self, league: League) -> League:
        return await self._store.apply(league, work.claim, self._store.process)

    async def _note(self, league: League, rule: Rule[*Args], *args: *Args) -> League:
        """Save what a step did, and keep the lease if there is more to do."""

        def note(league: League, now: datetime) -> None:
            rule(league, now, *args)
            work.claim(league, now, self._store.process)

        return await self._store.apply(league, note)

    async def _take(self, league: League, step: Step) -> League:
        match step.job:
            case Job.GIVE_BACK:
                return await self._note(league, work.give_back)
            case Job.NEXT_ROUND:
                return await self._note(league, season.next_round, self._dealer.chance)
            case Job.DIGEST:
                return await self._note(league, season.digest)
            case Job.OPEN_GAME:
                return await self._open_game(league, step.fixture)
            case Job.FINISH_GAME:
                return await self._finish_game(league, step.fixture)
            case Job.ARCHIVE:
                return await self._archive(league, step.fixture)
            case Job.SCORE:
                return await self._score(league)
            case Job.POST:
                return await self._post(league, league.outbox[0])
        return await self._note(league, season.cancel)

    async def _open_game(self, league: League, number: int) -> League:
        table = await self._tables.by_origin(season.origin(league, number))
        if table is None:
            thread = await self._thread_for(league, number)
            if isinstance(thread, HeldUp):
                return await self._note(league, work.held_up, thread)
            dealt = season.table_for(league, number, thread, self._tables.now(), self._dealer)
            try:
                table = await self._runner.open(dealt)
            except ChannelBusy:  # someone was quick to start a game of their own in it
                return await self._claim(league)
            log.info("League %s, game %d: opened as %s", league.key, number + 1, table.key)
        league = await self._note(league, work.opened, number, table)
        await self._catch_up(league, number, table)
        return league

    async def _thread_for(self, league: League, number: int) -> int | HeldUp:
        last = pairings.last_thread(league, number)
        if last and not (await self._api.obstacle_in(last) or await self._tables.active_in(last)):
            return last
        found = await self._poster.find_thread(league, number)
        if found is None or await self._store.played_in(found):
            return await self._poster.open_thread(league, number)
        return found

    async def _catch_up(self, league: League, number: int, table: Table) -> None:
        """On what happened to the league while this game was being opened."""
        fixture = league.fixtures[number]
        for seat, each in zip(table.seats, fixture.entrants, strict=True):
            entrant = league.entrants[each]
            if seat.user_id is not None and entrant.withdrawn:
                rule = seating.forget if entrant.user_id is None else seating.depart
                await self._runner.change_each([table.key], rule, seat.user_id)
        if fixture.ended_at and table.status in UNFINISHED:
            await self._runner.change_each([table.key], season.last_rule(fixture, table))

    async def _finish_game(self, league: League, number: int) -> League:
        table = await self._tables.by_origin(season.origin(league, number))
        if table and table.status in UNFINISHED:
            rule = season.last_rule(league.fixtures[number], table)
            table = await self._runner.finish(table, rule)
            league = await self._store.existing(league.key)  # the game's ending has changed it
        return await self._note(league, season.note_game, number, table)

    async def _score(self, league: League) -> League:
        async def score(fresh: League) -> None:
            tables, now = await self._tables.of_league(fresh.key), self._tables.now()
            season.note_games(fresh, now, tables)
            work.claim(fresh, now, self._store.process)

        return await self._store.apply_slowly(league, score)

    async def _post(self, league: League, post: Post) -> League:
        told = league.holdup

        def note(fresh: League, now: datetime, post: Post, receipt: Sent | Failed) -> None:
            if isinstance(receipt, Failed):
                work.post_failed(fresh, now, post, receipt)
            else:
                work.posted(fresh, now, post, receipt.message_id, told)
            work.claim(fresh, now, self._store.process)

        send = partial(self._poster.post, await self._store.for_showing(league), post)
        return await self._store.deliver(league, post, send, note)

    async def _archive(self, league: League, number: int) -> League:
        thread_id = league.fixtures[number].thread_id
        if thread_id and not await self._tables.active_in(thread_id):  # such as a rematch
            await self._api.archive_thread(thread_id)
        return await self._note(league, work.archived, number)
