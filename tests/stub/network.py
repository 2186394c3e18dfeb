"""The network between the bot and the stub, which can fall silent."""

import asyncio


class Network:
    """In a silence nothing passes either way, and no connection is reset.

    Afterwards what was held up arrives, as TCP would send it again, unless its sender has given up.
    """

    def __init__(self):
        self._working = asyncio.Event()
        self._working.set()
        self._timer = None

    @property
    def silent(self):
        return not self._working.is_set()

    def silence(self, seconds=None):
        """For that long, or until `restore`."""
        self._cancel_timer()
        self._working.clear()
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.restore)

    def restore(self):
        self._cancel_timer()
        self._working.set()

    async def working(self):
        await self._working.wait()

    async def carry(self, request):
        """Hold an HTTP request up for as long as the silence lasts."""
        if self.silent:
            await self.working()
            if not request.transport or request.transport.is_closing():
                raise ConnectionError

    def _cancel_timer(self):
        if self._timer:
            self._timer.cancel()
