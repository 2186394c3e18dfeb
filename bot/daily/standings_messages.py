"""A closed day as messages: its standings and its summary."""

from functools import partial

from bot.chat.buttons import Controls
from bot.chat.message import Message, Undrawn, Upload, small_print
from bot.daily import messages
from bot.daily.messages import PLAY_TODAY, STAR
from bot.daily.model import Entry, Play, Scorecard, Standings, Summary, Week
from bot.render.controls import Button
from bot.render.drops.controls import REVIEW
from bot.render.names import Player
from bot.render.plaques import signed
from bot.render.standings import Mark, StandingsRow, draw_standings
from bot.settings.messages import STOP_SUMMARIES
from bot.text import Text, commas, joined, labelled, lines, listed, phrase, phrase_in, plural
from bot.text.markup import timestamp
from bot.text.names import for_label, for_message

_BEST_GAME = Button(phrase("Replay the best game"), "daily-best")
_WEEKS_LEADERS = 3


def _turnout(standings: Standings) -> Text:
    players = plural("{n} player", "{n} players", standings.players)
    return joined(" · ", [messages.par_name(standings.par), players])


def _best_of(standings: Standings, names: dict[int, str]) -> Text:
    """Without it, the week's leaders would read as the day's."""
    best = (each for each in standings.top if each.points == standings.top[0].points)
    return phrase(
        "Best of the day: {names}", names=listed(for_message(names[each.user_id]) for each in best)
    )


def _crown(week: Week | None, names: dict[int, str]) -> Text | None:
    if not (week and week.is_over and week.leaders):
        return None
    won = [for_message(names[each.user_id]) for each in week.leaders if each.place == 1]
    values = {"names": listed(won), "date": timestamp(week.monday, "D")}
    stars = f"{week.leaders[0].stars} {STAR}"
    # Translators: {date} is the week's Monday, and {stars} such as "15 ⭐".
    alone = phrase("👑 **{names}** won the week of {date} with {stars}", stars=stars, **values)
    shared = phrase("👑 **{names}** share the week of {date} with {stars}", stars=stars, **values)
    return alone if len(won) == 1 else shared


def _week(week: Week, names: dict[int, str]) -> Text:
    def line(entry: Entry) -> Text:
        stars = labelled(for_message(names[entry.user_id]), f"{entry.stars} {STAR}")
        # Translators: {points} is such as +12. It breaks a tie in stars.
        against_par = phrase("({points} against par)", points=signed(entry.points))
        is_tied = sum(each.stars == entry.stars for each in week.leaders) > 1
        return joined(" ", [f"`{entry.place}`", stars, against_par if is_tied else None])

    return lines(phrase("**The week's leaders**"), *map(line, week.leaders[:_WEEKS_LEADERS]))


def _with_picture(message: Message, standings: Standings, names: dict[int, str]) -> Undrawn:
    rows = [
        StandingsRow(
            entry.place,
            Player(names[entry.user_id], entry.username, animal=entry.animal),
            [signed(entry.points, plus=""), signed(entry.points - standings.par)],
            Mark.CROWN if entry.place == 1 else None,
        )
        for entry in standings.top
    ]
    # Translators: the second column has how far a score is above or below par.
    columns = [phrase_in("column", "Points"), phrase_in("column", "To par")]
    name, turnout = messages.title(standings.day), _turnout(standings)
    draw = partial(draw_standings, name, rows, columns, subtitle=turnout, language=message.language)
    each = (
        joined(" ", [f"{entry.place}.", for_label(names[entry.user_id]), str(entry.points)])
        for entry in standings.top
    )
    return Undrawn(message, "daily.png", draw, joined(" · ", [name, turnout, commas(each)]))


def standings_message(
    standings: Standings,
    own: Scorecard | None,
    record: Upload | None,
    language: str,
    play: Play | None = None,
) -> Message:
    """For one member, with their own result and record. Slow: call it off the event loop."""
    day, names = standings.day, messages.labels(standings.top)
    yours = None
    if own:
        yours = lines(phrase("**Your game**"), messages.result_lines(day, own))
    elif play and play.is_finished:
        yours = messages.late_lines(play)
    elif record:
        yours = phrase("You did not finish this day's game.")
    text = lines(
        joined(" · ", [messages.heading(day), _turnout(standings)]),
        messages.places(standings.top, names) or phrase("Nobody finished this day's game."),
        yours,
        small_print(phrase("Your record is attached.") if record else None),
    )
    buttons = [PLAY_TODAY, _BEST_GAME] if standings.top else [PLAY_TODAY]
    buttons += [REVIEW._replace(action="daily-review")] if play and play.is_finished else []
    controls, uploads = Controls([buttons], day.key), [record] if record else []
    message = Message(text, controls, language=language, more_uploads=uploads)
    if not standings.top:
        return message
    undrawn = _with_picture(message, standings, names)
    return undrawn.with_picture(undrawn.draw())


def summary_message(summary: Summary, language: str) -> Undrawn:
    standings, days_in_a_row, week, earlier = summary
    day = standings.day
    names = messages.labels([*standings.top, *week.leaders, *(earlier.leaders if earlier else ())])
    streak = plural(
        "This server's streak: {n} day", "This server's streak: {n} days", days_in_a_row
    )
    # The day's other places are in the picture, and their text is behind a button.
    weeks = _crown(earlier, names), _week(week, names), _crown(week, names)
    text = lines(messages.heading(day), _best_of(standings, names), *weeks, small_print(streak))
    buttons = [PLAY_TODAY, Button(phrase("Standings and my record"), "daily-standings")]
    message = Message(text, Controls([buttons, [STOP_SUMMARIES]], day.key), language=language)
    return _with_picture(message, standings, names)
