"""The scenes of benchmarks/answer_cases.py, without their timings."""

import pytest

from benchmarks import profile
from benchmarks.answer_cases import SCENES, may_wait
from benchmarks.visits import Visit, add_server, everything, refusals_of


@pytest.mark.thorough
async def test_every_answer_is_benchmarked_and_takes_one_trip_unless_it_must_wait(
    unstarted, monkeypatch
):
    local, (members, channel) = unstarted, add_server(unstarted.stub)
    await profile.fill_games(local.database_url, channel, members[:-1], 8, local.now())
    await local.start()
    # A busy machine must not pass for a slow link.
    local.services.link.hold = local.services.link.slow = local.services.api.patience = 20
    refusals, used, slow = refusals_of(monkeypatch), set(), set()
    for scene, steps in SCENES.items():
        visit = Visit(local, members, channel, refusals)
        await visit.skip(days=1)
        await steps(visit)
        used |= set(visit.timings)
        late = [name for name, its in visit.timings.items() if not its[0].is_acknowledgement]
        slow |= {(name, scene) for name in late if not may_wait(name, scene)}
    assert (everything(local.stub) - used, slow) == (set(), set())
