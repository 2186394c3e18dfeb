"""Settings: from arguments, then the environment, then `.env`."""

import re
from io import StringIO
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv import dotenv_values
from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.text.decoding import decode_file

ENV_FILE = Path(".env")
MAX_SHARDS = 10_000

_IN_QUOTES = re.compile(r"""(?:"(.*?)"|'(.*?)'|“(.*?)”|‘(.*?)’)(?:\s+#.*)?""")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_ignore_empty=True, extra="ignore", hide_input_in_errors=True, str_strip_whitespace=True
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default="sqlite:///bunnybot.db", repr=False)
    new_application_id: int | None = None
    """The application that may take over a database that belongs to another."""
    operator_contact: str | None = Field(default=None, max_length=200)
    deck_file: Path | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    shard_count: int | None = Field(default=None, ge=1, le=MAX_SHARDS)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    discord_api_base: str | None = None
    health_port: int | None = Field(default=None, ge=1, le=65_535)
    health_host: str = "127.0.0.1"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        values = {name.lower(): value for name, value in env_file_values().items() if value}
        return (
            init_settings,
            env_settings,
            dotenv_settings,
            InitSettingsSource(settings_cls, values),
        )

    @model_validator(mode="before")
    @classmethod
    def _without_quotes(cls, given: dict[str, object]) -> dict[str, object]:
        """Docker's `--env-file` and Windows' `set` leave the quotes on a value."""
        values = {name: _unquoted(value) for name, value in given.items()}
        return {name: value for name, value in values.items() if value != ""}

    @field_validator("discord_api_base")
    @classmethod
    def _web_address(cls, value: str | None) -> str | None:
        if value is not None and not re.fullmatch(r"https?://\S+", value):
            raise ValueError(
                "write an address that starts with http:// or https://, with no spaces"
            )
        return value

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().upper() if isinstance(value, str) else value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        if isinstance(value, int):
            return [value]
        if isinstance(value, str):
            if re.search(r"\d\s*(-|\.\.)\s*\d", value):
                raise ValueError("list each shard, as in 0,1,2, and not a range")
            return value.strip("[] ").replace(",", " ").split() or None
        return value

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids is not None:
            if self.shard_count is None:
                raise ValueError("SHARD_IDS needs SHARD_COUNT too")
            if not all(0 <= shard < self.shard_count for shard in self.shard_ids):
                raise ValueError(f"SHARD_IDS must be from 0 to {self.shard_count - 1}")
            self.shard_ids = sorted(set(self.shard_ids))
        return self


def _unquoted(value: object) -> object:
    if not isinstance(value, str):
        return value
    match = _IN_QUOTES.fullmatch(value.strip())
    return ("".join(match.groups("")) if match else value).strip()


def env_file_values() -> dict[str, str | None]:
    """Windows saves `.env` with a byte-order mark, as UTF-16, or in its own code page."""
    if not ENV_FILE.is_file():
        return {}
    return dotenv_values(stream=StringIO(decode_file(ENV_FILE.read_bytes()).text, newline=None))
