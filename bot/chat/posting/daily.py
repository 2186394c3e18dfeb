"""Posting."""


class DailyPoster:
    def __init__(self, *parts: object) -> None:
        pass
