"""The game that everyone plays on a day: its deal, the computer's replies, and par."""

from collections.abc import Awaitable, Callable, Sequence
from random import Random
from statistics import median_low

from bot.daily.model import Day
from bot.engine.drops.position import DropsPosition, DropsView
from bot.engine.drops.rules import DropsDeal, DropsRules
from bot.engine.errors import Refusal
from bot.engine.records import Record, seal_of
from bot.games import Dealer
from bot.opponents.drops.player import choose_line
from bot.opponents.levels import Level
from bot.storage.packing import pack, unpack
from bot.text import phrase

GAME = DropsRules.name
SEATS = 2
"""The member goes first, and the computer second."""
PAR_GAMES = 5

Think = Callable[[DropsView, Random], Awaitable[str]]
"""Chooses `hard`'s move, from no more than a player sees."""


class Damaged(Refusal):
    """The cause could quote a hidden card, so it is left out."""

    def __init__(self) -> None:
        super().__init__(phrase("That day's saved data is damaged. Each day brings a new deal."))


def deal(day: Day, dealer: Dealer) -> None:
    day.deal = pack(dealer.components.deal(SEATS, None, dealer.chance).as_json())
    day.salt = dealer.chance.randbytes(32).hex()


def dealt(day: Day) -> DropsDeal:
    try:
        return DropsRules().read_deal(unpack(day.deal or b""), SEATS)
    except Refusal:
        raise Damaged from None


def is_damaged(day: Day) -> bool:
    if day.deal is None:
        return False
    try:
        dealt(day)
    except Damaged:
        return True
    return False


def seal(day: Day) -> str:
    return seal_of(dealt(day), day.salt or "")


def position_after(day: Day, moves: Sequence[str]) -> DropsPosition:
    position = dealt(day).start()
    try:
        for move in moves:
            position = position.play(move)
    except Refusal:
        raise Damaged from None
    return position


def take(day: Day, position: DropsPosition, line: str) -> DropsPosition:
    """A member's move and the reply, which is the same for all who move alike."""
    position = position.play(line)
    tie_breaks = Random(f"{day.salt}:{','.join(position.moves)}")
    return position.play(choose_line(position.view, Level.NORMAL, tie_breaks))


def final_score(view: DropsView) -> int | None:
    outcome = view.outcome()
    return outcome.scores[0] if outcome else None


async def work_out_par(day: Day, think: Think) -> int:
    """The median of `hard`'s games in the member's seat. It is the same whoever works it out."""
    scores, start = [], dealt(day).start()
    for game in range(PAR_GAMES):
        position = start
        while (score := final_score(position.view)) is None:
            guesses = Random(f"{day.salt}:par:{game}:{len(position.moves)}")
            position = take(day, position, await think(position.view, guesses))
        scores.append(score)
    return median_low(scores)


def record(day: Day, moves: tuple[str, ...], players: Sequence[str]) -> Record:
    assert day.closed, "a record holds the whole deal"
    return Record(GAME, tuple(map(str, players)), dealt(day), moves, day.salt)
