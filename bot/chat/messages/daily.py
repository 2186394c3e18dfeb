"""One member's daily deal as messages: the board, the result, and what they share of it."""

from bot.chat.messages.buttons import Controls
from bot.chat.messages.message import Message, Upload, small_print
from bot.daily import game
from bot.daily.results import Result, squares
from bot.engine.drops.position import DropsView
from bot.games import GAMES
from bot.render.controls import CANCEL, Button, Look
from bot.render.drops.picture import draw_hand
from bot.render.drops.words import hand_alt_text, hand_text
from bot.render.names import Player
from bot.storage.daily_models import Day, Play
from bot.storage.models import NO_SERVER
from bot.tables.labels import COMPUTER_LABELS
from bot.tables.table import Member
from bot.text import Text, joined, lines, phrase, phrase_in, plural
from bot.text.markup import plain, timestamp
from bot.text.names import distinct, for_label, for_message

DROPS = GAMES[game.GAME]
PLAY_TODAY = Button(phrase("Play today's deal"), "daily-play", look=Look.GO)
# Translators: a button that posts a player's result in the channel.
_SHARE = Button(phrase("Share"), "daily-share", look=Look.GO)
_ON_A_RESULT = ("hand", "describe")


def title(day: Day) -> Text:
    return phrase("Daily deal, day {number}", number=day.number)


def heading(day: Day) -> Text:
    return joined("", ["**", title(day), "**"])


def players(member: Member) -> list[Player]:
    own, computer = distinct([(member.name, member.username), (COMPUTER_LABELS[0], "")])
    return [Player(own, member.username), Player(computer, computer=True)]


def alt_text(view: DropsView, member: Member) -> str:
    return DROPS.words.alt_text(view, [for_label(player.name) for player in players(member)])


def _names(member: Member) -> list[str]:
    return [for_message(player.name) for player in players(member)]


def _controls(day: Day, play: Play, view: DropsView) -> Controls:
    """The usual buttons, with actions of their own because a play is not a table."""
    over = view.to_move is None
    rows = [
        [
            button._replace(action=f"daily-{button.action}")
            for button in row
            if not over or button.action in _ON_A_RESULT
        ]
        for row in DROPS.controls(view, "")
    ]
    if over:
        rows[0].insert(0, _SHARE)
    return Controls(rows, day.key, len(play.moves))


def _last_round(view: DropsView, member: Member) -> Text:
    own, words = len(view.turns) - game.SEATS, DROPS.words
    return lines(words.own_turn(view, own), words.turn(view, own + 1, _names(member)[1]))


def _seal(day: Day) -> Text | None:
    option = phrase_in("option name", "day")
    return small_print(
        phrase(
            "Once the day closes, {command} gives the standings, and your record to check "
            "against this seal: {seal}",
            command=joined("", ["`/drops daily` `", option, f":{day.number}`"]),
            seal=f"`{game.seal(day)}`",
        )
    )


def _board(day: Day, view: DropsView, member: Member) -> Text:
    closes = phrase("the day closes {when}", when=timestamp(day.closes_at))
    ahead = lines(DROPS.words.prompt(view), small_print(DROPS.words.progress(view), closes))
    if view.turns:
        return lines(_last_round(view, member), ahead)
    who = (
        phrase("Everyone who plays outside a server gets the same cards today.")
        if day.guild_id == NO_SERVER
        else phrase("Everyone on this server gets the same cards today.")
    )
    rules = phrase("You have one try, and only you can see it.")
    ours = phrase("The daily deal is our own way to play Bunny Drops, and not in its rulebook.")
    aim = phrase("Can you beat par, the hard computer's score on these cards?")
    intro = lines(joined(" ", [who, rules, aim]), DROPS.words.goal(view))
    return lines(intro, ahead, small_print(ours), _seal(day))


def _against_par(result: Result) -> Text:
    score = plural("{n} point", "{n} points", result.score)
    if result.score == result.par:
        return phrase("**{points}**, exactly par.", points=score)
    values = {"points": score, "gap": abs(result.score - result.par), "par": result.par}
    # Translators: par is the score to beat. Unlike in golf, more is better.
    better = phrase("**{points}**, {gap} better than par ({par}).", **values)
    worse = phrase("**{points}**, {gap} short of par ({par}).", **values)
    return better if result.score > result.par else worse


def result_lines(day: Day, result: Result) -> Text:
    """Nothing here tells of a card or a move."""
    place, among = result.place
    standing = (
        phrase("Place {place} of {players}.", place=place, players=among)
        if day.closed
        else phrase("Place {place} of {players} so far.", place=place, players=among)
    )
    streak = plural("Streak: {n} day.", "Streak: {n} days.", result.streak)
    bar = squares(result.score, result.par)
    return lines(_against_par(result), bar, joined(" ", [standing, streak]))


def _result(day: Day, view: DropsView, member: Member, result: Result) -> Text:
    following = phrase(
        "The next deal comes {when}, at {time}.",
        when=timestamp(day.closes_at),
        time=timestamp(day.closes_at, "t"),
    )
    par = phrase(
        "The daily deal is our own way to play. Par is the middle score of five games that the "
        "hard computer played in your seat."
    )
    return lines(
        result_lines(day, result),
        following,
        _last_round(view, member),
        small_print(par),
        _seal(day),
    )


def play_message(
    day: Day, play: Play, member: Member, result: Result | None, language: str
) -> Message:
    """The board, or the result once there is one. Slow: call it off the event loop."""
    view = game.position_after(day, play.moves).view
    text = _result(day, view, member, result) if result else _board(day, view, member)
    png = DROPS.draw(view, players(member), language)
    upload = Upload(f"{game.GAME}.png", png, alt_text(view, member))
    return Message(lines(heading(day), text), _controls(day, play, view), upload)


def preview_message(day: Day, play: Play, line: str) -> Message:
    """It takes the board's place, so cancelling brings that back."""
    position = game.position_after(day, play.moves)
    line = position.play(line).moves[-1]
    confirm = Button(phrase("Confirm"), "daily-confirm", line, Look.GO)
    controls = Controls([[confirm, CANCEL._replace(action="daily-show")]], day.key, len(play.moves))
    return Message(lines(DROPS.words.preview(position.view, line)), controls)


def cards_message(day: Day, play: Play, member: Member, language: str) -> Message:
    """Slow: call it off the event loop."""
    view, seats = game.position_after(day, play.moves).view, players(member)
    hand, over = view.hands[0], view.to_move is None
    about = hand_alt_text(hand, for_label(seats[0].name), over)
    upload = Upload("cards.png", draw_hand(view, seats, 0, language), about)
    return Message(hand_text(hand, _names(member)[0], over), upload=upload, apart=True)


def description(day: Day, play: Play, member: Member) -> Message:
    view = game.position_after(day, play.moves).view
    return Message(DROPS.words.describe(view, _names(member)), apart=True)


def closed_message(day: Day) -> Message:
    text = phrase(
        "Day {number} closed {when}, so it takes no more moves. A new deal is waiting.",
        number=day.number,
        when=timestamp(day.closes_at),
    )
    return Message(text, Controls([[PLAY_TODAY]]))


def share_message(day: Day, member: Member, result: Result, language: str) -> Message:
    who = joined(" · ", [heading(day), DROPS.rules.title, plain(member.name)])
    text = lines(who, result_lines(day, result))
    return Message(text, Controls([[PLAY_TODAY]]), language=language)
