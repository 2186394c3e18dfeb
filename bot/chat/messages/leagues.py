"""A league as a message: its sign-up, and the notes about its start and end."""

from collections.abc import Callable, Iterable

from bot.chat.messages.buttons import Controls
from bot.chat.messages.message import MAX_CONTENT, Message, small_print
from bot.leagues import standings
from bot.leagues.sign_up import FEWEST_PLAYERS, LONGEST_NAME, MOST_PLAYERS
from bot.render.controls import Button, Look
from bot.storage.league_models import Holdup, League
from bot.tables.labels import FORGOTTEN
from bot.text import Text, joined, lines, listed, phrase, plural, translate
from bot.text.markup import clip, mention, plain, timestamp
from bot.text.names import for_message

_SIGN_UP_BUTTONS = [
    Button(phrase("Join"), "league-join", look=Look.MAIN),
    Button(phrase("Leave"), "league-leave"),
    Button(phrase("Start"), "league-start", look=Look.GO),
]
_HOLDUPS = {
    Holdup.PERMISSION: phrase(
        "I lack a permission here. I need **Create Public Threads**, **Send Messages in Threads** "
        "and **Attach Files**, which a moderator can grant."
    ),
    Holdup.TOO_FAST: phrase("Discord lets me open only so many threads every few minutes."),
    Holdup.TOO_MANY: phrase(
        "This server has as many open threads as Discord allows. A moderator can close some."
    ),
    Holdup.REFUSED: phrase("Discord refuses to open a thread. A moderator can check AutoMod."),
    Holdup.NO_ANSWER: phrase("Discord does not answer when I ask for a thread."),
}


def link_to(league: League) -> str:
    channel = f"https://discord.com/channels/{league.guild_id}/{league.channel_id}"
    return f"{channel}/{league.message_id}" if league.message_id else channel


def bold_name(league: League) -> str:
    return f"**{plain(league.name, LONGEST_NAME)}**"


def season_name(league: League) -> Text:
    return phrase("Season {number}", number=league.season)


def group_name(group: int) -> Text:
    return phrase("Group {number}", number=group + 1)


def names(league: League) -> list[str]:
    """Each entrant's, ready for a message."""
    return list(map(for_message, standings.labels(league)))


def more_players(left_out: int) -> Text | None:
    return plural("…and {n} more player", "…and {n} more players", left_out) if left_out else None


def fitting(most: int, content: Callable[[int], Text], language: str) -> Text:
    """`content` with as many of its `most` parts as one message holds."""
    tries = map(content, range(most, 0, -1))
    return next((t for t in tries if len(translate(t, language)) <= MAX_CONTENT), content(0))


def _next_step(league: League) -> Text:
    if (missing := FEWEST_PLAYERS - len(league.entrants)) > 0:
        return plural("Waiting for {n} more player.", "Waiting for {n} more players.", missing)
    if room := MOST_PLAYERS - len(league.entrants):
        return plural(
            "The organiser can start, or wait for up to {n} more player.",
            "The organiser can start, or wait for up to {n} more players.",
            room,
        )
    return phrase("The league is full. The organiser can start.")


def sign_up_message(league: League) -> Message:
    about = plural(
        "Everyone plays four games of Bunny Drops at once, with a day for each turn. "
        "The season lasts {n} day.",
        "Everyone plays four games of Bunny Drops at once, with a day for each turn. "
        "The season lasts {n} days.",
        league.days,
    )
    groups = (
        phrase(
            "Groups follow last season, with one up and one down. Newcomers start at the bottom."
        )
        if league.follows
        else phrase("Groups of four to seven are made by rating.")
    )
    closes = phrase("This sign-up closes {when}.", when=timestamp(league.ends_at))
    organiser = phrase("Organiser: {name}", name=mention(league.organiser_id))
    everyone = names(league)

    def content(shown: int) -> Text:
        players = joined(" ", [joined(", ", everyone[:shown]), more_players(len(everyone) - shown)])
        return lines(
            joined(" · ", [bold_name(league), season_name(league), phrase("League sign-up")]),
            about,
            phrase("**Players ({count}):** {names}", count=len(everyone), names=players)
            if everyone
            else None,
            _next_step(league),
            small_print(joined(" ", [groups, closes])),
            small_print(organiser if league.organiser_id else None),
        )

    text = fitting(len(everyone), content, league.language)
    return Message(text, Controls([_SIGN_UP_BUTTONS], league.key), language=league.language)


def _ender(league: League) -> str:
    return plain(league.ended_by or "") if league.ended_by_id else FORGOTTEN


def cancelled_message(league: League) -> Message:
    why = (
        phrase("{name} cancelled {league}.", name=_ender(league), league=bold_name(league))
        if league.ended_by
        else phrase("The sign-up for {league} closed without a start.", league=bold_name(league))
    )
    text = joined(" ", [why, phrase("`/league new` opens another.")])
    return Message(text, language=league.language)


def holdup_line(league: League) -> Text | None:
    if league.holdup is None:
        return None
    return joined(" ", [_HOLDUPS[league.holdup], phrase("I will keep trying; no game is lost.")])


def holdup_notice(league: League, may_notify: bool) -> Message | None:
    if league.holdup is None:
        return None
    organisers = [league.organiser_id] if league.organiser_id else []
    waiting = phrase("Some games of {league} are waiting to open.", league=bold_name(league))
    text = joined(" ", [*map(mention, organisers), waiting, holdup_line(league)])
    return Message(text, notify=organisers if may_notify else (), language=league.language)


def ending_lines(league: League) -> Iterable[Text]:
    """Who won a finished season, and who ended it if anyone did."""
    everyone = names(league)
    match [joined("", ["**", everyone[n], "**"]) for n in standings.winners(league)]:
        case []:
            yield phrase("Nobody won: the top group earned no points.")
        case [winner]:
            yield phrase("👑 {name} wins the season!", name=winner)
        case winners:
            yield phrase("👑 {names} share the title!", names=listed(winners))
    if league.ended_by:
        yield phrase("{name} ended the season early.", name=_ender(league))


def summary_message(league: League) -> Message:
    """The standings are edited in place, which nobody would notice weeks later."""
    over = phrase("The season of {league} is over.", league=bold_name(league))
    where = phrase("Final standings: {link}", link=link_to(league))
    return Message(lines(over, *ending_lines(league), where), language=league.language)


def game_name(league: League, number: int) -> Text:
    group = league.fixtures[number].group
    in_group = sum(fixture.group == group for fixture in league.fixtures[: number + 1])
    if league.fixtures[-1].group == 0:
        return phrase("Game {number}", number=in_group)
    return phrase("Group {group}, game {number}", group=group + 1, number=in_group)


def thread_tag(league: League, number: int) -> str:
    """It ends the thread's name, so that the thread can be found again."""
    return f"#{league.key[:4].upper()}-{number + 1}"


def thread_names(league: League, number: int) -> tuple[str, str]:
    """The second is for when AutoMod refuses the league's name."""
    game = clip(translate(game_name(league, number), league.language), 40)
    bare = f"{game} {thread_tag(league, number)}"
    return f"{clip(league.name, 40)} · {bare}", bare
