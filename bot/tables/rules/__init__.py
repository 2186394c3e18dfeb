"""The rules of a table: lobby, seats, turns and clocks.

Each rule is a function `rule(table, now, ...)` that changes a `Table` in memory or raises a
`Refusal`. `TableRunner.change` applies one, saves the outcome and posts it.
"""
