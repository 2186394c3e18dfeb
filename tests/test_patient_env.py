"""`PatientEnv` overrides a private part of SimCord, and would do nothing if that were renamed."""

from inspect import signature

import simcord


def test_simcord_still_takes_its_time_limit_where_we_raise_it():
    assert {"timeout", "idle"} <= set(signature(simcord.Env._settle_internal).parameters)
