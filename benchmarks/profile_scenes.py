"""Made-up profiles for the contact sheet, drawn by the bot's own code."""

from itertools import accumulate
from random import Random

from bot.chat.model import Member
from bot.daily.model import DailyHistory
from bot.leagues.model import Title
from bot.profiles.messages import profile_picture
from bot.profiles.model import Profile, Tally, Totals
from bot.tables.results import LEVELS


def keen(name, games, spread):
    rng = Random(games)
    ratings = list(accumulate((rng.randint(-28, 30) for _ in range(games)), initial=1000))
    days = [rng.randint(-spread, spread // 2) for _ in range(14)]
    return Profile(
        Member(1, name, "ann"),
        [Totals("drops", None, games, games // 2, 38), Totals("happy", "cooperative", 7, 4, 80)],
        ratings,
        DailyHistory(days, games, games // 3, games // 2),
        {level: Tally(games // (3 + n), n * games // 8, n) for n, level in enumerate(LEVELS)},
        [Title("Warren Cup", 2, False, 1, name, 1)],
    )


def every_profile(language):
    """PNGs by title."""
    nothing = DailyHistory(), dict.fromkeys(LEVELS, Tally()), []
    veteran = keen("Wilhelmina Wolkenwanderer-Mümmel", 2000, 60)
    profiles = {
        "profile of a newcomer": Profile(Member(1, "Bo"), [], [], *nothing),
        "profile after a month": keen("Ann", 24, 12),
        "profile of another, after years": veteran._replace(against_reader=Tally(120, 245, 11)),
    }
    return {
        title: profile_picture(profile, profile.against_reader is None, language).data
        for title, profile in profiles.items()
    }
