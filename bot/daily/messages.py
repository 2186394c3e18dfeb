"""One member's daily deal as messages: the board, the result, and what they share of it."""

from collections.abc import Sequence

from bot.chat.buttons import Controls
from bot.chat.message import Message, Upload, bullet, small_print
from bot.chat.model import Member
from bot.daily import rules
from bot.daily.model import Day, Entry, Play, Scorecard, Standings
from bot.engine.drops.position import DropsView
from bot.games import GAMES
from bot.opponents.levels import Level
from bot.render.controls import CANCEL, REMATCH, Button, Look, with_more
from bot.render.drops.board import draw
from bot.render.drops.result import Solo
from bot.render.drops.words import hand_text, took
from bot.render.names import Player, with_faces
from bot.storage.model import NO_SERVER
from bot.tables.labels import COMPUTER_LABELS, in_short, with_level
from bot.text import Text, joined, labelled, lines, phrase, plural
from bot.text.markup import bold, plain, sentences, timestamp
from bot.text.names import distinct, for_label, for_message

DROPS = GAMES[rules.GAME]
STAR = "⭐"
# Translators: stands for a player's name where no names are shown.
SOMEONE = phrase("Someone")
_COMPUTER = with_level(COMPUTER_LABELS[0], Level.NORMAL)
PLAY_TODAY = Button(phrase("Play today's deal"), "daily-play", look=Look.GO)
# Translators: a button that posts a player's result in the channel.
_SHARE = Button(phrase("Share"), "daily-share", look=Look.GO)


def title(day: Day) -> Text:
    return phrase("Daily deal, day {number}", number=day.number)


def heading(day: Day) -> Text:
    return bold(title(day))


def par_name(par: int) -> Text:
    return phrase("Par {par}", par=par)


def players(member: Member, animal: str = "") -> list[Player]:
    own, computer = distinct([(member.name, member.username), (_COMPUTER, "")])
    rival = Player(computer, computer=True, short=in_short(computer))
    return with_faces([Player(own, member.username, animal=animal), rival])


def headline(result: Scorecard) -> Text:
    """What was achieved."""
    # Translators: these head a result and its picture. Par is a score to reach; more is better.
    if result.won:
        both = phrase("Computer beaten, par reached!")
        return both if result.score >= result.par else phrase("Computer beaten!")
    return phrase("Par reached!") if result.score >= result.par else phrase("Deal finished!")


def labels(entries: Sequence[Entry]) -> dict[int, str]:
    """By account: names that tell everyone in one message apart."""
    named = {each.user_id: (each.name, each.username) for each in entries if each.name}
    nameless: dict[int, str] = {each.user_id: SOMEONE for each in entries}
    return nameless | dict(zip(named, distinct(list(named.values())), strict=True))


def places(entries: Sequence[Entry], names: dict[int, str]) -> Text:
    def line(entry: Entry) -> Text:
        name = for_message(names[entry.user_id])
        return sentences(f"`{entry.place}`", labelled(name, str(entry.points)), STAR * entry.stars)

    return lines(*map(line, entries))


def alt_text(view: DropsView, member: Member, title: str = "") -> str:
    """`title` is a result's headline."""
    names = [for_label(player.name) for player in players(member)]
    if not (title and (outcome := view.outcome())):
        return DROPS.words.alt_text(view, names)
    scores = map(labelled, names, map(str, outcome.scores))
    return joined(" · ", [phrase("Daily deal"), title, *scores])


def _names(member: Member) -> list[str]:
    return [for_message(player.name) for player in players(member)]


def _controls(day: Day, play: Play, view: DropsView) -> Controls:
    """The usual buttons, with actions of their own because a play is not a table."""
    rows = [
        [b._replace(action=f"daily-{b.action}") for b in row if b is not REMATCH]
        for row in with_more(DROPS.controls(view))
    ]
    if view.to_move is None:
        rows[0].insert(0, PLAY_TODAY if play.score is None else _SHARE)
    return Controls(rows, day.key, len(play.moves))


def _last_round(view: DropsView, member: Member) -> tuple[Text, Text]:
    own = len(view.turns) - rules.SEATS
    return took(view, own), took(view, own + 1, _names(member)[1])


def _board(day: Day, view: DropsView, member: Member, is_late: bool) -> Text:
    words, closes = DROPS.words, phrase("the day closes {when}", when=timestamp(day.closes_at))
    if view.turns:
        late = phrase(
            "The day has closed. Finish by {time} to keep your streak.",
            time=timestamp(day.closes_at + rules.GRACE, "t"),
        )
        ahead = small_print(words.progress(view), None if is_late else closes)
        return lines(*_last_round(view, member), late if is_late else None, ahead)
    # Translators: keep it short, or a phone has no room for the buttons.
    aim = phrase("One try. Earn a star for finishing, for beating the computer and for par.")
    # Translators: a code by which anyone can check afterwards that the deal was not changed.
    seal = labelled(phrase("Seal"), f"`{rules.seal(day)}`")
    return lines(aim, small_print(words.progress(view), closes, seal))


def _against_par(result: Scorecard) -> Text:
    score = plural("{n} point", "{n} points", result.score)
    if result.score == result.par:
        return phrase("**{points}**, exactly par.", points=score)
    values = {"points": score, "gap": abs(result.score - result.par), "par": result.par}
    # Translators: par is the score to beat. Unlike in golf, more is better.
    better = phrase("**{points}**, {gap} better than par ({par}).", **values)
    worse = phrase("**{points}**, {gap} short of par ({par}).", **values)
    return better if result.score > result.par else worse


def _streak(days_in_a_row: int) -> Text:
    return plural("Streak: {n} day.", "Streak: {n} days.", days_in_a_row)


def result_lines(
    day: Day, result: Scorecard, squares: str | None = None, rival: Text | None = None
) -> Text:
    """Nothing here tells of a card or a move. A share has squares, and no place that may change."""
    values = {"place": result.place, "players": result.players}
    so_far = None if squares else phrase("Place {place} of {players} so far.", **values)
    standing = phrase("Place {place} of {players}.", **values) if day.closed else so_far
    return lines(
        sentences(STAR * result.stars, bold(headline(result))),
        _against_par(result),
        rival,
        squares,
        joined(" ", [standing, _streak(result.streak)]),
    )


def late_lines(play: Play) -> Text:
    late = phrase("You finished after the day had closed, so there is no score or place.")
    return joined(" ", [late, _streak(play.streak)])


def _result(day: Day, result: Scorecard, standings: Standings, rival: Text) -> Text:
    shown = [*standings.top, *standings.shared] if day.guild_id != NO_SERVER else []
    following = phrase("The next deal comes {when}.", when=timestamp(day.closes_at))
    others = places(shown, labels(shown)) if len(shown) > 1 else None
    told = result_lines(day, result, rival=rival)
    return lines(told, others, None if day.closed else small_print(following))


def play_message(
    day: Day,
    play: Play,
    member: Member,
    animal: str,
    par: int,
    result: tuple[Scorecard, Standings] | None,
    language: str,
    is_late: bool,
) -> Message:
    """The board, or the result once there is one. Slow: call it off the event loop."""
    view, title, head = rules.position_after(day, play.moves).view, "", heading(day)
    if not (outcome := view.outcome()):
        head, text = joined(" · ", [head, par_name(par)]), _board(day, view, member, is_late)
    else:
        # Translators: a picture's headline.
        title = headline(result[0]) if result else phrase("Streak kept!")
        rival = labelled(_names(member)[1], str(outcome.scores[1]))
        told = _result(day, *result, rival) if result else late_lines(play)
        text = lines(told, *map(small_print, _last_round(view, member)))
    stars = result[0].stars if result else 0
    png = draw(view, players(member, animal), language, Solo(title, stars))
    upload = Upload(f"{rules.GAME}.png", png, alt_text(view, member, title))
    return Message(lines(head, text), _controls(day, play, view), upload)


def preview_message(day: Day, play: Play, line: str) -> Message:
    """It takes the board's place, so cancelling brings that back."""
    position = rules.position_after(day, play.moves)
    line = position.play(line).moves[-1]
    confirm = Button(phrase("Confirm"), "daily-confirm", line, Look.GO)
    controls = Controls([[confirm, CANCEL._replace(action="daily-show")]], day.key, len(play.moves))
    return Message(lines(DROPS.words.preview(position.view, line)), controls)


def description(day: Day, play: Play, member: Member) -> Message:
    view = rules.position_after(day, play.moves).view
    if view.to_move is not None:
        return Message(DROPS.words.describe(view, _names(member)), apart=True)
    hands = zip(view.hands, _names(member), strict=True)  # beating the computer is not the aim
    return Message(lines(*(hand_text(hand, name, True) for hand, name in hands)), apart=True)


def closed_message(day: Day) -> Message:
    text = phrase(
        "Day {number} closed {when}, so it takes no more moves. A new deal is waiting.",
        number=day.number,
        when=timestamp(day.closes_at),
    )
    return Message(text, Controls([[PLAY_TODAY]]))


def share_message(
    day: Day, member: Member, result: Scorecard, squares: str, language: str
) -> Message:
    who = joined(" · ", [heading(day), DROPS.rules.title, plain(member.name)])
    text = lines(who, result_lines(day, result, squares))
    return Message(text, Controls([[PLAY_TODAY]]), language=language)


def daily_line(day: Day) -> Text:
    return bullet(labelled(title(day), phrase("**your turn**")), "`/drops daily`")
