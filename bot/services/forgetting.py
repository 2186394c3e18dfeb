"""Removing a person from everything that is stored."""

from collections.abc import Awaitable, Callable, Sequence

from bot.engine.errors import Refusal
from bot.services.runner import TableRunner
from bot.services.tables import Tables
from bot.storage.database import Database
from bot.storage.people_store import PeopleStore
from bot.tables import seating
from bot.tables.labels import FORGOTTEN
from bot.text import phrase

Forget = Callable[[int], Awaitable[bool]]
"""Removes an account from one part of the data, and says whether it was there."""


class Forgetting:
    def __init__(
        self,
        database: Database,
        tables: Tables,
        people: PeopleStore,
        runner: TableRunner,
        elsewhere: Sequence[Forget],
    ) -> None:
        self._database = database
        self._tables = tables
        self._people = people
        self._runner = runner
        self._elsewhere = elsewhere

    async def forget(self, user_id: int) -> None:
        # Closed games go at once, however many there are. Only the open ones need the rules.
        found = [await self._people.forget_results(user_id, str(FORGOTTEN))]
        keys = await self._tables.keys_naming(user_id)
        await self._runner.change_each(keys, seating.forget, user_id)
        found += [await forget(user_id) for forget in (*self._elsewhere, self._people.forget)]
        if keys or any(found):  # scrubbing is slow, so never for nothing
            await self._database.scrub()
        if await self._tables.keys_naming(user_id):
            raise Refusal(
                phrase("Some of your games were busy, so I am not done. Please press again.")
            )
