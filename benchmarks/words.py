"""How much English two players read in a game.

    python -m benchmarks.words [--deck FILE] [--happy cooperative|competitive]

To compare releases, run each one's copy of this file, with the same deck file.
A seed then gives the same cards and moves in both.
"""

import argparse
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from bot.chat.model import Member
from bot.components.deck_file import load_deck
from bot.components.shipped import DECK_FILE, shipped_garden
from bot.games import Dealer
from bot.tables.messages import story
from bot.tables.messages.board import words_of
from bot.tables.messages.notes import note_for
from bot.tables.model import Options, PostKind, Status
from bot.tables.rules import lobby, opening, receipts, turns
from bot.tables.rules.ratings import Change

ANN, BO = Member(10**17 + 1, "Ann", "ann"), Member(10**17 + 2, "Bo", "bo")
RATINGS = {ANN.id: Change(1000, 1005, 9), BO.id: Change(1000, 995, 9)}


def as_shown(content):
    """Without markup, and with mentions and times as Discord writes them."""
    for member in (ANN, BO):
        content = content.replace(f"<@{member.id}>", f"@{member.name}")
    content = re.sub(r"<t:\d+:\w>", "a minute ago", content)
    return re.sub(r"\*\*|`|^-# ", "", content, flags=re.MULTILINE)


def log(table, now, post, message_id):
    """Note a board as posted, and give what the one before shrinks to."""
    old = receipts.shown(table, now, post, receipts.showing(table, message_id, True))
    if old and old.turns is not None:
        yield "log", story.shrunk_message(table, old.turns, old.awaited).content


def messages(components, seed, mode=None):
    """The kind and content of everything that is posted from the start to the result.

    With a `mode`, the game is Happy Bunny, and each turn takes one press.
    """
    chance, now = Random(seed), datetime(2026, 1, 1, tzinfo=UTC)
    table = opening.new_table("happy" if mode else "drops", Options(mode), 1, 2, ANN, now)
    lobby.join(table, now, BO)
    table.outbox.clear()
    lobby.start(table, now, ANN.id, Dealer(components, chance), None)
    seal = next(post for post in table.outbox if post.kind == PostKind.SEAL)
    yield "start", note_for(table, seal, now).content
    receipts.told(table, now, seal, 1)
    while table.status is Status.PLAYING:
        yield "boards", words_of(table, now).content
        board, number = table.outbox[-1], len(table.moves)
        yield from log(table, now, board, number + 2)
        now += timedelta(minutes=1)
        mover = table.member(table.mover.user_id)
        turns.play(table, now, mover, number, turns.choose_turn(table), typed=False)
    yield "result", words_of(table, now, None if mode else RATINGS).content
    yield from log(table, now, table.outbox[-1], len(table.moves) + 2)


def measure(components, games, mode=None):
    """Characters in a mean game, by kind of message."""
    total = Counter()
    for seed in range(games):
        for kind, content in messages(components, seed, mode):
            total[kind] += len(as_shown(content)) / games
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deck", type=Path, default=DECK_FILE)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--happy", choices=("cooperative", "competitive"))
    options = parser.parse_args()
    components = shipped_garden() if options.happy else load_deck(options.deck)
    total = measure(components, options.games, options.happy)
    print(f"Characters in a two-player game, as the mean of {options.games}:")
    for kind, count in (*total.items(), ("in all", total.total())):
        print(f"  {kind:8}{count:6.0f}")


if __name__ == "__main__":
    main()
