import asyncio

from tests.stub.local import until


async def test_a_scheduler_that_is_woken_as_it_stops_stays_stopped(local):
    services = local.services
    await until(lambda: services.alarm._wake_at, "the scheduler to sleep")
    await asyncio.sleep(0)
    services.alarm.poke()
    await services.scheduler.stop()
    assert "scheduler" not in [task.get_name() for task in asyncio.all_tasks()]
    assert not services.downtime.served
