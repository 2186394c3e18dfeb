"""Seeded games that end in every way, with notes on what their people did."""

from dataclasses import dataclass, field
from random import Random

from bot.games import Dealer
from bot.leagues.rules import season
from bot.opponents.levels import Level
from bot.tables.model import UNDER_WAY, Status
from bot.tables.rules import endings, opening, seating, timers, turns
from bot.tables.table import Table
from tests.chance import dealer_of
from tests.leagues import seasons
from tests.tables import kit
from tests.tables.kit import MOD, NOW

ENDINGS = ("last move", "player", "moderator", "all leave", "cut off", "lost thread", "last day")
PLACES = ("rated", "computer", "competitive", "cooperative", "season", "night")
SUBSTITUTE = seasons.members(9)[-1]


@dataclass
class Played:
    table: Table
    ending: str
    """What really ended it, which may have come before what was planned."""
    moved: set[int] = field(default_factory=set)
    gone: set[int] = field(default_factory=set)
    """Those who left or gave their seat away."""
    ended_by: int | None = None


def _dealt(place, chance):
    game = "happy" if place in ("competitive", "cooperative") else "drops"
    dealer = Dealer(dealer_of(game).components, chance)
    if place in ("season", "night"):
        league = seasons.started(4) if place == "season" else seasons.night_of(chance.randint(3, 5))
        return season.table_for(league, 0, 2, NOW, dealer)
    computers = chance.randint(1, 2) if place == "computer" else 0
    people = seasons.members(chance.randint(1 if computers else 2, 4))
    mode = place if game == "happy" else None
    table = kit.open_lobby(*people, game=game, computers=computers, mode=mode)
    opening.begin(table, NOW, dealer)
    return table


def _take_turn(played, sleeper, chance):
    table = played.table
    table.outbox.clear()
    who, moves = table.mover.user_id, table.kind.rest_of_turn(table.position, Level.EASY, chance)
    if table.mover.by_person and who != sleeper:
        turns.play(table, NOW, table.member(who), len(table.moves), moves, typed=False)
        played.moved.add(who)
    else:
        turns.play_for_seat(table, NOW, moves)


def _somebody_goes(played, chance):
    table = played.table
    if not (here := [seat.user_id for seat in table.seats if seat.by_person]):
        return
    who, how = chance.choice(here), chance.choice(["leaves", "lends", "returns", "gives"])
    if how == "gives" and not table.league and not table.has_played(SUBSTITUTE.id):
        kit.give_seat(table, table.member(who), SUBSTITUTE)
        played.gone.add(who)
    elif how == "leaves":
        seating.leave(table, NOW, who)
        played.gone.add(who)
    else:
        seating.lend(table, NOW, who)
        if how == "returns":
            seating.take_back(table, NOW, who)


def _end(played, ending, chance):
    table = played.table
    if ending == "player" and not table.league:
        played.ended_by = chance.choice(table.players)
        endings.end(table, NOW, table.member(played.ended_by), moderates=True)
    elif ending == "moderator":
        endings.end(table, NOW, MOD, moderates=True)
    elif ending == "cut off":
        endings.cut_off(table, NOW)
    elif ending == "lost thread":
        endings.end_as_it_stands(table, NOW)
    elif ending == "last day" and table.league:
        turns.play_out(table, NOW)
    else:
        for who in table.players:
            seating.leave(table, NOW, who)
            played.gone.add(who)
        if table.status is Status.PAUSED:
            timers.expire(table, NOW)
        turns.play_out(table, NOW)  # a night's table plays on alone
        ending = "all leave"
    played.ending = ending


def played_game(seed):
    """Each has a server of its own. Seeds that follow each other go through every pairing."""
    chance = Random(seed)
    place, ending = PLACES[seed % len(PLACES)], ENDINGS[seed % len(ENDINGS)]
    played = Played(table := _dealt(place, chance), "last move")
    table.guild_id, table.origin = seed + 1, None
    sleeper = chance.choice(table.players) if chance.random() < 0.3 else None
    turns_planned = 99 if ending == "last move" else chance.randint(1, 3 * len(table.seats))
    while table.status is Status.PLAYING and table.view.turns_done < turns_planned:
        _take_turn(played, sleeper, chance)
        if table.status is Status.PLAYING and chance.random() < 0.08:
            _somebody_goes(played, chance)
    if table.status in UNDER_WAY:
        _end(played, ending, chance)
    elif table.position.view.to_move is not None:
        played.ending = "all leave"
    return played
