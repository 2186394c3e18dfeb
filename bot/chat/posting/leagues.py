"""Posting."""


class LeaguePoster:
    def __init__(self, *parts: object) -> None:
        pass
