"""An empty database of the newest schema."""

from bot.storage.address import parse_address, sqlite_file
from bot.storage.migrations import migrate

_first = bytearray()


async def make_empty(address):
    """A new SQLite file is a copy of the first one, which saves each test its migrations."""
    url = parse_address(address)
    file = sqlite_file(url)
    if file and _first:
        file.touch(0o600, exist_ok=False)
        file.write_bytes(_first)
        return
    await migrate(url)
    if file:
        _first.extend(file.read_bytes())
