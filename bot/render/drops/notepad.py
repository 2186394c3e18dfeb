"""The notepad under the cards: whose turn it is, their bunnies, and what they need and hold."""

from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import DROPS_PER_BROOM, Hand
from bot.render.art import bunnies, foods, panels, things
from bot.render.drops import tally
from bot.render.drops.card_words import MOST_NAMED
from bot.render.drops.tiles import LARGE_PORTRAIT, Box, Style, draw_tile
from bot.render.drops.wants import closest_to_fed, food_must_move, wants
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, RIGHT, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_mark, write_name
from bot.text import ENGLISH, Text, phrase, phrase_in, translate

NAME_SIZE, NAME_ROOM = 36, 176
_PAD = Box(6, 651, 988, 280)
_TILES = Box(12, 656, 976, 218)
_TOTALS_Y = 900


def draw_blank_notepad(sheet: Sheet) -> None:
    sheet.paste(piece(panels.plaque, _PAD.width, _PAD.height, c.WOOD, c.PAPER), *_PAD[:2])


def draw_notepad(
    sheet: Sheet, view: DropsView, seat: int, name: str, player: Player, language: str = ENGLISH
) -> None:
    hand = view.hands[seat]
    count = len(hand.bunnies)
    title, *cells = _cells(count)
    y = title.top + title.height // 2
    draw_mark(sheet, seat, player, (title.left + 30, y - 4), 52, c.PAPER)
    x = title.left + 62
    to_move = translate(phrase_in("in a picture", "To move"), language)
    sheet.write(to_move, x, y - 36, 24, c.PAPER, room=NAME_ROOM, align=LEFT, ink=c.FADED_INK)
    write_name(sheet, name, player, (x, y - 3), NAME_SIZE, NAME_ROOM, c.PAPER)
    round_ = phrase("Round {round} of {rounds}", round=view.round, rounds=view.rounds)
    sheet.write(
        translate(round_, language), title.left + 8, y + 36, 28, c.PAPER, room=230, align=LEFT
    )
    for serving, cell in zip(closest_to_fed(hand).servings, cells, strict=False):
        draw_tile(sheet, serving, cell, Style(language))
    if not count:
        _draw_welcome(sheet, hand, language)
    _draw_totals(sheet, hand, language)


def _cells(count: int) -> list[Box]:
    """The title's, then the bunnies'. Nobody has an eighth bunny before the game is over."""
    if count > 6:
        return _TILES.cells(4, 2)
    title = _TILES._replace(width=_TILES.width // 4)
    rest = _TILES._replace(left=title.left + title.width, width=_TILES.width - title.width)
    return [title, *rest.cells(2 if count in (1, 2, 4) else 3, 2 if count > MOST_NAMED else 1)]


def _draw_welcome(sheet: Sheet, hand: Hand, language: str) -> None:
    y = _TILES.top + _TILES.height // 2
    sheet.put(bunnies.portrait(bunnies.HERO, bunnies.Mood.HOPEFUL, LARGE_PORTRAIT, c.PAPER), 320, y)
    for words, size, dy in (
        (phrase("Take a row or a column."), 40, -24),
        (phrase("Your bunnies will wait here for food."), 30, 26),
    ):
        sheet.write(translate(words, language), 390, y + dy, size, c.PAPER, room=590, align=LEFT)


def _draw_totals(sheet: Sheet, hand: Hand, language: str) -> None:
    """Needs, spare cards and sweeping. Labels give way first when the row is full."""

    def label(words: Text, x: int, room: int = 170, align: float = LEFT) -> int:
        text = translate(words, language)
        return sheet.write(text, x, _TOTALS_Y, 28, c.PAPER, room=room, align=align, ink=c.FADED_INK)

    x, right = _TILES.left + 8, _TILES.left + _TILES.width - 2
    if missing := wants(hand).missing:
        x += label(tally.needs_label(food_must_move(hand)), x, 320) + 10
        x = tally.draw_needs(sheet, missing, x, _TOTALS_Y) + 14
    spare, sweeps = closest_to_fed(hand).spare, DROPS_PER_BROOM * hand.brooms - hand.drops
    if sweeps:
        right -= tally.COUNTED
        drawing = things.broom if sweeps > 0 else foods.drop
        tally.draw_counted(sheet, drawing, abs(sweeps), right, _TOTALS_Y)
        if right - x - (140 + tally.cards_width(spare) if spare else 0) >= 190:
            words = (
                # Translators: before the number of further drops that the brooms can sweep.
                phrase_in("in a picture", "Can sweep")
                if sweeps > 0
                else phrase_in("in a picture", "Unswept")
            )
            right -= label(words, right - 6, align=RIGHT) + 6
    if spare:
        if right - x >= min(280, 140 + tally.cards_width(spare)):
            # Translators: before the food cards that no bunny of this player can use.
            x += label(phrase_in("in a picture", "Spare"), x, 130) + 10
        tally.draw_cards(sheet, spare, x, _TOTALS_Y, right - x - 8)
