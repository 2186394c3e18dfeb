"""What is timed and counted as the bot runs. It holds no id or name."""

from prometheus_client import CollectorRegistry, Counter, Histogram

_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self.acknowledging = self._timer("acknowledge", "Acknowledging a command or a press")
        self.posting = self._timer("post", "Drawing and posting a board, or posting a note")
        self.rate_limited = Counter(
            "bunnybot_rate_limited", "Answers of 429 from Discord", registry=self.registry
        )

    def _timer(self, name: str, about: str) -> Histogram:
        return Histogram(
            f"bunnybot_{name}_seconds", about, buckets=_SECONDS, registry=self.registry
        )
