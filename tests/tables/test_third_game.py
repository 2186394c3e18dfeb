"""A game that `bot/` has never heard of gets all that tables offer."""

import json
import sys
from dataclasses import dataclass, replace
from types import SimpleNamespace

import discord
import pytest
from discord import app_commands
from PIL import Image

from bot.chat.answering import answer
from bot.cogs.game import GameCog
from bot.engine import ranking
from bot.engine.errors import IllegalMove
from bot.engine.records import read_record
from bot.games import GAMES, Game
from bot.opponents.levels import any_move
from bot.render.art import foods
from bot.render.controls import REMATCH, Button
from bot.render.paint.sheet import encode
from bot.render.words import LessonPage
from bot.tables.handlers.opening import Wishes, new_game
from bot.tables.model import Options
from tests.server import MINUTE, buttons, private, said

POINTS = {"hop, skip": 2, "side-step": 1}


@dataclass(frozen=True)
class Hopped(ranking.Ranked):
    moves: tuple

    @property
    def standings(self):
        return [(sum(map(POINTS.get, self.moves[seat::2])),) for seat in range(2)]


@dataclass(frozen=True)
class Hops:
    """Two players have two turns each. So small a game is its own deal, position and view."""

    moves: tuple = ()
    forfeits: frozenset | None = None

    @property
    def view(self):
        return self

    @property
    def turns_done(self):
        return len(self.moves)

    @property
    def turns(self):
        return tuple(SimpleNamespace(seat=turn % 2) for turn in range(self.turns_done))

    @property
    def to_move(self):
        return self.turns_done % 2 if self.turns_done < 4 and self.forfeits is None else None

    def legal_moves(self):
        return () if self.to_move is None else tuple(POINTS)

    def play(self, move):
        if move not in self.legal_moves():
            raise IllegalMove("That is no hop.")
        return replace(self, moves=(*self.moves, move))

    def outcome(self):
        return self.outcome_so_far() if self.to_move is None else None

    def outcome_so_far(self):
        return Hopped(self.moves, forfeits=self.forfeits or frozenset())

    def ended(self, forfeits):
        return replace(self, forfeits=forfeits)

    def deal(self, seats, mode, rng):
        return self

    def start(self):
        return self

    def as_json(self):
        return {}


RULES = SimpleNamespace(
    name="hops",
    title="Bunny Hops",
    modes=(),
    seat_range=lambda mode: range(2, 3),
    is_cooperative=lambda mode: False,
    read_deal=lambda record, seats: Hops(),
)
WORDS = SimpleNamespace(
    progress=lambda view: f"Turn {view.turns_done + 1}",
    goal=lambda view: "Hop the furthest.",
    prompt=lambda view: "Hop!",
    turn=lambda view, number, name: f"{name}: {view.moves[number]}.",
    alt_text=lambda view, names: "A meadow.",
    result=lambda view, names: f"{names[view.outcome().winners[0]]} wins!",
)
GAME = Game(
    RULES,
    Hops,
    any_move,
    lambda view, players, language: encode(Image.new("P", (8, 8))),
    WORDS,
    lambda view: [[Button(m, "move", m) for m in view.legal_moves()] or [REMATCH]],
    foods.carrot,
    lesson=lambda language: [LessonPage("Hop!", encode(Image.new("P", (8, 8))), "A meadow.")],
    skill=True,
)


class Cog(GameCog, name="hops"):
    game = "hops"

    @app_commands.command()
    async def new(self, interaction: discord.Interaction, pace: str):
        await answer(self.services, interaction, new_game, "hops", Options(), Wishes(pace))


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """The two things that adding a game takes: its entry in `GAMES`, and its cog."""
    monkeypatch.setitem(GAMES, "hops", GAME)
    monkeypatch.setitem(sys.modules, "bot.cogs.hops", sys.modules[__name__])


def board(server):
    return next(m for m in reversed(server.messages()) if "side-step" in buttons(m))


async def test_a_third_game_gets_a_lobby_a_clock_a_restart_a_record_a_rating_and_a_profile(server):
    await server.lobby("hops", pace="live")
    assert "**Bunny Hops** lobby" in server.current().content
    await server.press(server.ann, "Start")
    is_anns_turn = f"<@{server.ann.id}>" in board(server).content
    first, second = (server.ann, server.bo) if is_anns_turn else (server.bo, server.ann)
    winner = "Ann" if is_anns_turn else "Bo"

    await first.click(board(server), label="hop, skip")
    await second.click(board(server), label="side-step")
    await server.restart()
    await first.click(board(server), label="hop, skip")
    await server.wait(6 * MINUTE)
    result = server.current().content
    assert "time ran out" in result and f"{winner} wins!" in result
    assert f"**Ratings:** {winner} 1005? (+5)" in result

    raw = await server.record()
    assert json.loads(raw)["moves"][:3] == ["hop, skip", "side-step", "hop, skip"]
    assert read_record(raw, {"hops": RULES}).replay().view.outcome().winners == (0,)

    stats = await server.run(first, "bunny stats")
    profile, leaderboard = said(stats).split("\n\n")
    assert "Bunny Hops" in profile and "1 win" in profile
    assert "Bunny Hops" in leaderboard and f"{winner}: 1005? after 1 game" in leaderboard
    assert private(stats)[0].attachments
