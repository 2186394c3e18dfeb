"""The rules of seasons and game nights.

A rule is a function `rule(league, now, ...)` that changes a `League` in memory or raises a
`Refusal`. `Leagues.change` applies one and saves the outcome.
"""
