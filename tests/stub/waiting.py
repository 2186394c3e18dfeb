"""Waiting for something to become true, without polling."""

import asyncio

PATIENCE = 10.0


class Watched:
    """Something that tests wait on. It calls `changed` whenever a wait might be over."""

    # Made on demand, as most of a large world is never waited on.
    _change = None

    def changed(self):
        if self._change:
            self._change.set()
            self._change = None

    async def until(self, find, within, what):
        """Return the first true value of `find()`."""
        try:
            async with asyncio.timeout(within):
                while not (found := find()):
                    self._change = self._change or asyncio.Event()
                    await self._change.wait()
        except TimeoutError:
            raise TimeoutError(f"Waited {within} s for {what}.") from None
        return found
