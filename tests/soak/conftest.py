"""A stub, a database and real processes for each test, and the counts that the run prints."""

import pytest

from tests.postgres import database_url  # noqa: F401
from tests.soak.rig import open_rig


@pytest.fixture
async def rig(database_url, request):  # noqa: F811
    async with open_rig(database_url, request.node) as rig:
        yield rig


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.getreports("passed"):
        if "soak" in report.nodeid and report.user_properties:
            counts = ", ".join(f"{what}: {count:,}" for what, count in report.user_properties)
            terminalreporter.write_line(f"{report.head_line}: {counts}")
