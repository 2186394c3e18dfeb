"""A game in a channel: lobby, seats, turns and clocks.

Each rule here is a function that changes a `Table` in memory or raises a `Refusal`.
`Tables.change` runs one and saves the outcome.
"""
