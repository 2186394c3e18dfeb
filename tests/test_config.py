import codecs
import re

import pytest

from bot import config, paths
from bot.cli.settings import load_settings, token_of
from bot.config import Settings
from bot.engine.errors import Refusal

ROOT = paths.ASSETS.parent
TEXT = "DISCORD_TOKEN=a.b.c \r\n# Zoë’s bot\r\nOPERATOR_CONTACT = Zoë’s desk\r\nSHARD_COUNT=\r\n"

pytestmark = pytest.mark.usefixtures("own_env_file")


def write(text):
    config.ENV_FILE.write_text(text)


def test_arguments_come_before_the_environment_and_that_before_the_file(monkeypatch):
    write("LOG_LEVEL=debug\nSHARD_COUNT=2\nOPERATOR_CONTACT=file")
    monkeypatch.setenv("SHARD_COUNT", "3")
    monkeypatch.setenv("OPERATOR_CONTACT", "environment")
    found = Settings(operator_contact="argument")
    assert (found.log_level, found.shard_count, found.operator_contact) == ("DEBUG", 3, "argument")


@pytest.mark.parametrize(
    "raw",
    [
        *(TEXT.encode(e) for e in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("\r\n", "\r").encode(),
    ],
    ids=range(7),
)
def test_the_file_reads_alike_however_windows_saved_it(raw):
    config.ENV_FILE.write_bytes(raw)
    found = Settings()
    assert found.discord_token.get_secret_value().strip() == "a.b.c"
    assert (found.operator_contact, found.shard_count) == ("Zoë’s desk", None)


@pytest.mark.parametrize("line", ["{}", "'{}'", '"{}"', "{} # the host's"])
def test_a_password_keeps_its_odd_characters(line):
    address = "postgres://me:p#a$s%s=@db/games?sslmode=require&channel_binding=require"
    write(f"export DATABASE_URL={line.format(address)}")
    assert Settings().database_url == address


@pytest.mark.parametrize("written", ["2,0", "0 2", "[0, 2]", "0,2,2,"])
def test_shards_can_be_listed_in_any_usual_way(written):
    write(f"SHARD_COUNT=3\nSHARD_IDS={written}")
    assert Settings().shard_ids == [0, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ("SHARD_COUNT=0", "SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=one", "SHARD_IDS"),
        ("DISCORD_API_BASE=proxy", "DISCORD_API_BASE"),
        ("OPERATOR_CONTACT=" + "x" * 201, "at most 200"),
        ("SHARD_COUNT=2\nSHARD_IDS=0-1", "not a range"),
        *(
            (
                f"{a}DATABASE_URL=postgres://u:secret@h/d{z}",
                r"line 2 has a quote before DATABASE_URL",
            )
            for a, z in ('""', "''", "“”", "``")
        ),
        ('\nDATABASE_URL="postgres://u:secret@h/d', r"\.env: line 3 .* DATABASE_URL=value"),
        ("database_url: sqlite:///real.db", "line 2"),
        ("set DATABASE_URL=sqlite:///real.db", "line 2"),
    ],
    ids=range(14),
)
def test_a_bad_setting_is_named_without_the_token(text, cause):
    write(f"DISCORD_TOKEN=secret\n{text}")
    with pytest.raises(Refusal, match=cause) as refused:
        load_settings()
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize("form", ['"{}"', "'{}'", "“{}”", ' "{}"\r', '"{}" # say "hi"'])
def test_the_quotes_that_docker_leaves_are_dropped(form, monkeypatch):
    values = {
        "DISCORD_TOKEN": "a.b.c",
        "DATABASE_URL": "sqlite:///my games.db",
        "OPERATOR_CONTACT": "",
        "DECK_FILE": "deck.csv",
        "LOG_LEVEL": "debug",
        "SHARD_COUNT": "2",
        "SHARD_IDS": "0,1",
        "HEALTH_PORT": "8080",
        "HEALTH_HOST": "",
    }
    plain = Settings(**{name.lower(): value for name, value in values.items() if value})
    for name, value in values.items():
        monkeypatch.setenv(name, form.format(value))
    assert load_settings() == plain
    assert token_of(load_settings()) == "a.b.c"


@pytest.mark.parametrize(
    ("token", "cause"),
    [
        ('"secret.b.c', "a quote"),
        ("secret.b.c # mine", "a comment"),
        ("DISCORD_TOKEN=secret.b.c", "an equals sign"),
        ("<secret>", "a placeholder"),
        ("1" * 19, "Application ID"),
        ("0f" * 32, "Public Key"),
        ("secret.b\n.c", "a line break"),
        ("secret.b.c\u200b", "invisible"),
    ],
)
def test_what_cannot_be_a_token_is_refused_with_its_cause(token, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        token_of(Settings(discord_token=token))
    assert "secret" not in str(refused.value) and "Reset" not in str(refused.value)


@pytest.mark.parametrize("name", ["LOG_LEVEL", "HEALTH_PORT", "SHARD_IDS"])
def test_a_comment_that_docker_leaves_is_named(name, monkeypatch):
    monkeypatch.setenv(name, "1 # mine")
    with pytest.raises(Refusal, match=f"{name}: it has a comment"):
        load_settings()


@pytest.mark.parametrize(("name", "cause"), [(".env", "is a folder"), (".env.txt", "rename it")])
def test_a_missing_token_is_traced_to_the_file(name, cause):
    config.ENV_FILE.with_name(name).mkdir()
    with pytest.raises(Refusal, match=cause):
        token_of(load_settings())


def test_a_damaged_file_is_named():
    config.ENV_FILE.write_bytes(TEXT.encode("utf-16")[:-1])
    with pytest.raises(Refusal, match="damaged"):
        load_settings()


def test_a_title_in_the_file_is_no_error():
    write("My bot's settings\nSHARD_COUNT=2")
    assert load_settings().shard_count == 2


def test_secrets_stay_out_of_the_repr():
    assert "secret" not in repr(
        Settings(discord_token="secret", database_url="postgres://:secret@")
    )


def test_the_example_file_changes_no_default():
    defaults = Settings()
    write((ROOT / ".env.example").read_text())
    assert Settings() == defaults


@pytest.mark.parametrize("page", [".env.example", "docs/hosting.md"])
def test_every_setting_is_documented(page):
    named = set(re.findall(r"[A-Z_]{5,}", (ROOT / page).read_text()))
    assert {name.upper() for name in Settings.model_fields} <= named


@pytest.mark.parametrize("raw", [b"", codecs.BOM_UTF8])
def test_an_empty_file_is_read_without_a_warning(raw, caplog):
    config.ENV_FILE.write_bytes(raw)
    assert load_settings().discord_token is None
    assert caplog.records == []
