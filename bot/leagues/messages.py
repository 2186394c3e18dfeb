"""A league as a message: its sign-up, and the notes about its start and end."""

from collections.abc import Collection, Iterable, Sequence

from bot.chat.buttons import Controls
from bot.chat.message import Message, fitted, small_print
from bot.leagues.model import Edition, Holdup, League, Title
from bot.leagues.rules import pairings, sign_up, standings
from bot.leagues.rules.sign_up import LONGEST_NAME
from bot.leagues.rules.terms import figure
from bot.render.controls import Button, Look
from bot.tables.labels import FORGOTTEN
from bot.text import (
    Text,
    commas,
    joined,
    labelled,
    lines,
    listed,
    phrase,
    phrase_in,
    plural,
    plural_in,
    translate,
)
from bot.text.markup import address, bold, clip, mention, plain, timestamp
from bot.text.names import for_message

JOIN = Button(phrase("Join"), "league-join", look=Look.MAIN)
LEAVE = Button(phrase("Leave"), "league-leave")
_START = Button(phrase("Start"), "league-start", look=Look.GO)
# Translators: a button for the organiser of a league or a game night.
MANAGE = Button(phrase("Manage"), "league-manage")
_LISTED = 5
"""Leaders or open games in a digest."""
_CHAMPIONS_LISTED = 10
_NAMED = 6
"""Latecomers, leavers or removed players. Any more are counted."""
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
    return address(league.guild_id, league.channel_id, league.message_id)


def bold_name(league: League) -> str:
    return f"**{plain(league.name, LONGEST_NAME)}**"


def numbered(season: int, night: bool) -> Text:
    if night:
        return phrase("Game night {number}", number=season)
    return phrase("Season {number}", number=season)


def season_name(league: League) -> Text:
    return numbered(league.season, league.is_night)


def edition_name(edition: Edition) -> Text:
    return joined(" · ", [edition.name, numbered(edition.season, edition.night)])


def heading(league: League, *more: str | None) -> Text:
    return joined(" · ", [bold_name(league), season_name(league), *more])


def round_name(league: League) -> Text:
    return phrase("Round {number} of {total}", number=league.round, total=league.rounds)


def points(halves: int) -> Text:
    if halves % 2:
        # Translators: of a league or a game night. {points} is a number and a half, such as 2.5.
        return phrase_in("league points", "{points} points", points=figure(halves))
    # Translators: points in the standings of a league or a game night, not a game's score.
    return plural_in("league points", "{n} point", "{n} points", halves // 2)


def group_name(group: int) -> Text:
    return phrase("Group {number}", number=group + 1)


def names(league: League) -> list[str]:
    """Each entrant's, ready for a message."""
    return list(map(for_message, standings.labels(league)))


def more_players(left_out: int) -> Text | None:
    return plural("…and {n} more player", "…and {n} more players", left_out) if left_out else None


def some_of(everyone: Sequence[str], most: int = _NAMED) -> Text:
    return joined(" ", [commas(everyone[:most]), more_players(max(0, len(everyone) - most))])


def signed_up(league: League) -> list[str]:
    everyone = names(league)
    return [everyone[number] for number in pairings.present(league)]


def _actor(user_id: int | None, name: str | None) -> str:
    return plain(name or "") if user_id else FORGOTTEN


def removals_line(league: League) -> Text | None:
    told = [
        # Translators: someone was sent away from a league or a game night.
        phrase("{name} (by {remover})", name=name, remover=_actor(e.removed_by_id, e.removed_by))
        for e, name in zip(league.entrants, names(league), strict=True)
        if e.removed_by
    ]
    # Translators: {names} were sent away from a league or a game night.
    return small_print(phrase("Removed: {names}", names=some_of(told))) if told else None


def _next_step(league: League) -> Text:
    if missing := sign_up.waiting_for_more(league):
        return missing
    if sign_up.free_seats(league):
        return phrase("The organiser can start.")
    return phrase("The sign-up is full. The organiser can start.")


def _terms(league: League) -> tuple[Text, Text]:
    """What one signs up for, and its small print."""
    if league.is_night:
        about = plural(
            "{n} round of Bunny Drops. A turn has **one minute**, even in quiet hours "
            "or on holiday.",
            "{n} rounds of Bunny Drops. A turn has **one minute**, even in quiet hours "
            "or on holiday.",
            league.rounds,
        )
        return about, phrase("Miss two turns in a row, and you are out until you press **Join**.")
    about = plural(
        "Four games of Bunny Drops at once, with a day for each turn. The season lasts {n} day.",
        "Four games of Bunny Drops at once, with a day for each turn. The season lasts {n} days.",
        league.days,
    )
    if league.follows:
        return about, phrase("Groups follow last season. Newcomers start at the bottom.")
    return about, phrase("Groups of four to seven are made by rating.")


def sign_up_message(league: League) -> Message:
    about, detail = _terms(league)
    closes = phrase("This sign-up closes {when}.", when=timestamp(league.ends_at))
    organiser = phrase("Organiser: {name}", name=mention(league.organiser_id))
    everyone, removals = signed_up(league), removals_line(league)

    def content(shown: int) -> Text:
        players = some_of(everyone, shown)
        return lines(
            heading(league, phrase("Sign-up")),
            about,
            phrase("**Players ({count}):** {names}", count=len(everyone), names=players)
            if everyone
            else None,
            _next_step(league),
            removals,
            small_print(joined(" ", [detail, closes])),
            small_print(organiser if league.organiser_id else None),
        )

    text = fitted(map(content, range(len(everyone), -1, -1)), league.language)
    controls = Controls([[JOIN, LEAVE, _START, MANAGE]], league.key)
    return Message(text, controls, language=league.language)


def moved_message(league: League) -> Message:
    """What is left of the league's message once it has been posted further down."""
    text = small_print(heading(league), phrase("The standings are further down."))
    return Message(text or "", language=league.language)


def seating_message(league: League, reachable: Collection[int]) -> Message:
    """Mentions and links are short enough for sixty players to fit, if little else is said."""
    told = [bold(round_name(league))]
    seated = []
    for fixture in pairings.last_round(league):
        entrants = (league.entrants[each] for each in fixture.entrants)
        here = [each.user_id for each in entrants if each.user_id and not each.withdrawn]
        if fixture.thread_id:
            told.append(joined(" ", [f"<#{fixture.thread_id}>", *map(mention, here)]))
            seated += here
    notify = [user_id for user_id in seated if user_id in reachable]
    return Message(lines(*told), notify=notify, language=league.language)


def digest_message(league: League) -> Message:
    """A season's week: who leads, and what is still open."""
    everyone, groups = names(league), standings.standings(league)
    told: list[Text | None] = []
    for number, group in enumerate(groups):
        leaders = [everyone[line.entrant] for line in group if line.place == 1 and line.halves]
        label = group_name(number) if len(groups) > 1 else phrase("In the lead")
        # Translators: {names} are the leaders of a group. {points} is such as "6 points".
        lead = phrase(
            "{names} with {points}", names=listed(leaders), points=points(group[0].halves)
        )
        told += [labelled(label, lead)] if leaders else []
    waiting = [fixture for fixture in league.fixtures if not fixture.ended_at]
    threads = [f"<#{each.thread_id}>" for each in waiting if each.thread_id]
    still_open = plural("{n} game is still open.", "{n} games are still open.", len(waiting))

    def content(shown: int) -> Text:
        return lines(
            heading(league, phrase("This week")),
            *told[:shown],
            joined(" ", [still_open, *(threads if len(threads) <= _LISTED else ())]),
            small_print(ends_line(league), link_to(league)),
        )

    text = fitted(map(content, range(min(len(told), _LISTED), -1, -1)), league.language)
    return Message(text, language=league.language)


def ends_line(league: League) -> Text:
    return phrase("The season ends {when}.", when=timestamp(league.ends_at))


def champions_lines(titles: Sequence[Title], hidden: Collection[int]) -> Text | None:
    def line(title: Title) -> Text:
        is_named = title.user_id and title.user_id not in hidden
        name = plain(title.name) if is_named else FORGOTTEN
        return joined(" ", ["👑", labelled(numbered(title.season, title.night), name)])

    listing = map(line, titles[:_CHAMPIONS_LISTED])
    return lines(phrase("**Past champions**"), *listing) if titles else None


def _ender(league: League) -> str:
    return _actor(league.ended_by_id, league.ended_by)


def cancelled_message(league: League) -> Message:
    why = (
        # Translators: {league} is the name of a league or a game night, called off for everyone.
        phrase("{name} cancelled {league}.", name=_ender(league), league=bold_name(league))
        if league.ended_by
        # Translators: {league} is the name of a league or of a game night.
        else phrase("The sign-up for {league} closed without a start.", league=bold_name(league))
    )
    # A new league would forget the groups and champions so far.
    then = (
        phrase("To carry on, use the button under the last standings: `/league standings`.")
        if league.season > 1
        else phrase("`/league new` opens another.")
    )
    text = joined(" ", [why, None if league.is_night and league.season == 1 else then])
    return Message(text, language=league.language)


def holdup_line(league: League) -> Text | None:
    if league.holdup is None:
        return None
    return joined(" ", [_HOLDUPS[league.holdup], phrase("I will keep trying; no game is lost.")])


def holdup_notice(league: League, reachable: Sequence[int]) -> Message | None:
    if league.holdup is None:
        return None
    organisers = [league.organiser_id] if league.organiser_id else []
    # Translators: {league} is the name of a league or of a game night.
    waiting = phrase("Some games of {league} are waiting to open.", league=bold_name(league))
    text = joined(" ", [*map(mention, organisers), waiting, holdup_line(league)])
    return Message(text, notify=reachable, language=league.language)


def tie_break(league: League, upper: standings.Standing, lower: standings.Standing) -> Text | None:
    """What puts one player above another who has as many points."""
    if upper.halves != lower.halves or upper.place == lower.place or not lower.played:
        return None
    totals = standings.totals(league)
    if not totals[lower.entrant].moved:
        # Translators: a tie-break. This player made a move, and the next one never did.
        return phrase("took part")
    if upper.wins != lower.wins:
        return phrase("more wins")
    if totals[upper.entrant].stayed != totals[lower.entrant].stayed:
        # Translators: a tie-break at a game night. Rounds that were played to the end.
        return phrase("more rounds")
    # Translators: a tie-break. The margin is a score minus the average at its table.
    return phrase("better margin") if league.is_night else phrase("higher score")


def ending_lines(league: League) -> Iterable[Text]:
    """Who won a finished league, and who ended it if anyone did."""
    everyone, winners = names(league), standings.winners(league)
    match [bold(everyone[n]) for n in winners]:
        case []:
            # Translators: a league or a game night. The point is one in its standings.
            yield phrase("Nobody won, as it takes a move and half a point.")
        case [winner] if league.is_night:
            yield phrase("👑 {name} wins the night!", name=winner)
        case [winner]:
            yield phrase("👑 {name} wins the season!", name=winner)
        case several:
            yield phrase("👑 {names} share the title!", names=listed(several))
    top = standings.standings(league)[0]
    if 0 < len(winners) < len(top) and (rule := tie_break(league, top[0], top[len(winners)])):
        yield phrase("Tie-break: {rule}", rule=rule)
    if league.ended_by:
        # Translators: "it" is a season or a game night.
        yield phrase("{name} ended it early.", name=_ender(league))
    elif league.round < league.rounds and sign_up.waiting_for_more(league):
        yield phrase("Too few players were left for another round.")
    elif league.round < league.rounds or any(fixture.cut_off for fixture in league.fixtures):
        yield phrase("The night was cut short, so only complete rounds count.")


def summary_message(league: League) -> Message:
    """The standings are edited in place, which nobody would notice weeks later."""
    where = phrase("Final standings: {link}", link=link_to(league))
    return Message(lines(heading(league), *ending_lines(league), where), language=league.language)


def game_name(league: League, number: int) -> Text:
    if league.is_night:
        # Translators: a table at which people play.
        return phrase("Table {number}", number=pairings.table_number(league, number) + 1)
    group = league.fixtures[number].group
    in_group = sum(fixture.group == group for fixture in league.fixtures[: number + 1])
    if league.fixtures[-1].group == 0:
        return phrase("Game {number}", number=in_group)
    return phrase("Group {group}, game {number}", group=group + 1, number=in_group)


def thread_tag(league: League, number: int) -> str:
    """It ends the name of a thread that would otherwise be called like another."""
    return f"#{league.key[:4].upper()}-{number + 1}"


def thread_names(league: League, number: int) -> tuple[str, str]:
    """The second is for when AutoMod refuses the league's name."""
    parts = (season_name(league), game_name(league, number))
    bare = " · ".join(clip(translate(part, league.language), 26) for part in parts)
    return f"{clip(league.name, 30)} · {bare}", bare
