"""The process's log, which holds no secret."""

import logging

import discord

_WORDLIKE = 8
"""A password shorter than this may be an ordinary word, so it is blanked only in an address."""


class _Discreet(logging.Formatter):
    """Blanks secrets wherever they turn up, a library's traceback included."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            form = ":{}@" if len(secret) < _WORDLIKE else "{}"
            text = text.replace(form.format(secret), form.format("[secret]"))
        return text


def start_logging(level: str, *secrets: str | None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet([secret for secret in secrets if secret]))
    # Libraries stay at INFO or above: their debug lines hold payloads, and so hidden cards.
    logging.basicConfig(level=max(logging.INFO, getattr(logging, level)), handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    logging.getLogger("bot").setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
