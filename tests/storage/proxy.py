"""A TCP proxy on loopback that can lose its connections without telling either end."""

import asyncio
import contextlib


class Proxy:
    """Use it with `async with`. It listens on `port`."""

    def __init__(self, target_port):
        self._target_port = target_port
        self._writers = []
        self._lost = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.sleep(0.01)

    def lose_connections(self):
        """As a firewall that forgets them does. New connections still work."""
        self._lost.update(self._writers)

    async def _serve(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target_port)
        self._writers += [to_client, to_server]
        await asyncio.gather(self._copy(from_client, to_server), self._copy(from_server, to_client))

    async def _copy(self, reader, writer):
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(65_536):
                if writer not in self._lost:
                    writer.write(data)
        if writer not in self._lost:
            writer.close()
