"""Two things at once at one table: exactly one wins, and the other is told why."""

from tests.soak.races import Races
from tests.soak.rig import sized


async def test_every_race_has_one_winner(rig):
    await rig.start()
    races = Races(rig)
    await races.run(each=sized(3, 144))
    await rig.stop()
    races.judge()
    assert rig.errors() == []
