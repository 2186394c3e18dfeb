"""A table's options travel as one value."""

from dataclasses import dataclass, fields

import pytest

from bot.chat.buttons import Press, UnknownButton, read_press
from bot.settings.model import Pace
from bot.tables.handlers.threads import read_options, write_options
from bot.tables.model import Options
from bot.tables.rules import opening
from bot.tables.schema import games
from tests.tables.kit import ANN, BO, NOW, play_to_the_end, start


@dataclass(frozen=True)
class MoreOptions(Options):
    players: int | None = None


def through_a_button(options):
    press = Press("thread", str(2**63 - 1), 0, ",".join(["happy", *write_options(options)]))
    assert press.fits
    return read_options(read_press(press.custom_id).argument.split(",")[1:], type(options))


def test_a_new_option_survives_a_threads_button():
    options = MoreOptions("competitive", Pace.DAILY, language="pt-BR", players=3)
    assert through_a_button(options) == options


def test_a_new_option_survives_a_rematch():
    old = start(ANN, BO)
    old.options = MoreOptions(hints=True, players=2)
    play_to_the_end(old)
    assert opening.rematch(old, ANN, NOW).options == MoreOptions(hints=True, players=2)


def test_every_option_is_stored():
    assert {each.name for each in fields(Options)} <= {*games.c.keys()}


@pytest.mark.parametrize(
    ("argument", "options"),
    [
        (",live,1", Options(pace=Pace.LIVE, hints=True)),
        ("competitive,daily,0", Options("competitive", Pace.DAILY)),
        ("cooperative,relaxed,0,pt_BR,1", Options("cooperative", language="pt-BR", anyone=True)),
    ],
)
def test_the_buttons_of_earlier_releases_are_still_read(argument, options):
    assert read_options(argument.split(",")) == options


@pytest.mark.parametrize("argument", ["pace warp", "hints maybe", "live", ",warp,0", ",live,0,en"])
def test_a_button_that_the_bot_never_posted_is_unknown(argument):
    with pytest.raises(UnknownButton):
        read_options(argument.split(","))
