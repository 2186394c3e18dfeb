"""What takes too long for `make test`: a thousand game nights, and a slow one of ten players."""

import re

from tests.leagues.playing import NIGHT, Night
from tests.leagues.seasons import check_that_everyone_present_is_seated
from tests.server import MINUTE, buttons


def test_everyone_present_is_seated_in_every_round_of_a_thousand_nights():
    check_that_everyone_present_is_seated(nights=1_000)


async def test_ten_players_of_whom_one_never_moves_finish_three_rounds_in_an_hour(
    server, record_property
):
    night = Night(server)
    night.players += [server.dee, *(server.member(f"P{n}") for n in range(6))]
    began = server.env.now()
    await night.start()
    while NIGHT not in buttons(night.message):
        await server.wait(30)
        assert (server.env.now() - began).total_seconds() <= 60 * MINUTE
        for thread in night.threads:
            if not server.is_over(thread) and server.mover(thread) is not server.dee:
                await server.move(thread)
    assert len(night.seatings) == 3 and night.seated == {*night.players} - {server.dee}
    standings = await night.press(server.bo, "Show as text")
    assert re.search(r"^`10` Dee: 0 points", standings, re.M)
    record_property("minutes", round((server.env.now() - began).total_seconds() / MINUTE))
