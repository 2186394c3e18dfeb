import subprocess
from urllib.parse import quote

import pytest
import sqlalchemy as sa

from bot.engine.errors import Refusal
from bot.storage.address import describe, parse_address
from bot.storage.database import Database, DatabaseDown
from tests.postgres import Postgres, needs_postgres, shared_server

PASSWORDS = ["p@ss", "@a@b@", "a/b?c#d", "a@b?c/d", "a:b c", "100%", "$HOME&x=[1]+\\", "pässwörd"]


async def ask(address, question="SELECT current_user"):
    database = Database(address)
    try:
        return (await database.read(sa.text(question)))[0][0]
    finally:
        await database.close()


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2", "POSTGRES"])
def test_a_url_works_as_hosts_hand_it_out(scheme):
    url = parse_address(f' "{scheme}://u:p@h:6543/d?sslmode=require&channel_binding=require"\r\n')
    assert url.render_as_string(False) == "postgresql+asyncpg://u:p@h:6543/d?ssl=require"


@pytest.mark.parametrize("password", PASSWORDS)
@pytest.mark.parametrize("tail", ["", "/d", "/d?application_name=a@b"])
def test_a_password_may_be_pasted_or_escaped(password, tail):
    for written in (password, quote(password, safe="")):
        url = parse_address(f"postgres://me@work:{written}@[::1]:5433{tail}")
        assert (url.username, url.password, url.host) == ("me@work", password, "::1")
        assert password not in describe(url)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("games.db", "not a database address"),
        ("postgres://u:secret@h:port/d", "not a database address"),
        ("mysql://u:secret@h/d", '"mysql", which is not supported'),
        ("sqlite://", "must name a file"),
        ("sqlite://games.db", "must name a file"),
        ("sqlite:///:memory:", "must name a file"),
        ("sqlite:///file:x?mode=memory&uri=true", "must name a file"),
        ("postgres://u:secret@h/d?sslmode=yes", "sslmode must be one of"),
        ("postgres://u:secret@h/d?sslmod=require", 'unknown option "sslmod"'),
        ("postgres://u:" + "secret@" * 1_000, "limit of 4,000"),
        ("postgres://u:secret@h/d?port=abc", "port must be a number"),
        ("postgres://u:secret@h:99999/d", "port must be a number"),
    ],
    ids=range(12),
)
def test_a_bad_address_is_refused_without_its_password(address, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        parse_address(address)
    assert "secret" not in str(refused.value)


def test_an_sqlite_file_may_lie_at_home_and_carry_another_programs_options(monkeypatch):
    monkeypatch.setenv("HOME", "/home/ann")
    assert parse_address("sqlite:///~/g.db?timeout=x") == parse_address("sqlite:////home/ann/g.db")


def test_without_asyncpg_the_extra_is_named(monkeypatch):
    monkeypatch.setattr("bot.storage.address.find_spec", lambda name: None)
    with pytest.raises(Refusal, match="postgres extra"):
        parse_address("postgres://u:p@h/d")


@needs_postgres
async def test_a_real_server_takes_an_odd_password_and_hosts_options():
    server, password = shared_server(), "p@ss/w:ö#rd? 5%$"
    server.sql(f"CREATE ROLE odd LOGIN PASSWORD '{password}'")
    options = "&channel_binding=require&connect_timeout=9&application_name=hop"
    escaped = server.url("postgres", "odd", password) + options
    assert await ask(escaped.replace(quote(password, safe=""), password)) == "odd"
    assert await ask(escaped, "SHOW application_name") == "hop"
    with pytest.raises(DatabaseDown, match="password authentication failed"):
        await ask(server.url("postgres", "odd", "wrong"))
    with pytest.raises(DatabaseDown, match="SSL"):
        await ask(escaped.replace("disable", "require"))


@pytest.fixture
def server_with_tls(tmp_path):
    """Its certificate is server.crt in `tmp_path`, beside a stranger.crt."""
    for name in ("server", "stranger"):
        subprocess.run(
            f"openssl req -x509 -newkey rsa:2048 -nodes -keyout {name}.key -out {name}.crt "
            "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1".split(),
            cwd=tmp_path,
            check=True,
            capture_output=True,
        )
    server = Postgres(ssl="on", fsync="off")
    for name in ("server.key", "server.crt"):
        server.install(tmp_path / name)
    with server:
        yield server


@needs_postgres
async def test_sslmode_encrypts_and_verifies(server_with_tls, tmp_path):
    base = server_with_tls.url("postgres").removesuffix("disable")
    encrypted = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
    assert not await ask(f"{base}disable", encrypted)
    assert await ask(f"{base}require&channel_binding=require", encrypted)
    assert await ask(f"{base}verify-full&sslrootcert={tmp_path}/server.crt", encrypted)
    with pytest.raises(DatabaseDown, match="certificate verify failed"):
        await ask(f"{base}verify-full&sslrootcert={tmp_path}/stranger.crt")


def test_a_folder_in_the_files_place_is_named_as_the_cause(tmp_path):
    with pytest.raises(Refusal, match="is a folder and not a file"):
        parse_address(f"sqlite:///{tmp_path}")
