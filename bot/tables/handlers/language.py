"""Tips for someone who reads one language where games are in another."""

from bot.chat.request import Request
from bot.settings.store import PeopleStore
from bot.storage.model import NO_SERVER
from bot.text import Text, joined, lines, phrase
from bot.text.catalogues import ENGLISH, language_name


async def tip_once(request: Request, language: str, opened: str | None = None) -> Text | None:
    """For a reply about a game in `language`. `opened` names one that they have just opened."""
    people, me, theirs = request.services[PeopleStore], request.member.id, await request.language()
    if theirs == language or not (opened or theirs == ENGLISH):
        return None
    person = await people.preferences(me)
    by_default = theirs == ENGLISH and person.language is None
    is_stand_in = by_default and not request.interaction.locale.value.startswith(ENGLISH)
    if person.told_of_language or (is_stand_in if opened else not by_default):
        return None
    request.harmless_twice()
    await people.update(me, told_of_language=True)
    return lines(
        how_to_play_in(theirs, request, opened) if opened else None,
        how_to_read_in(language) if by_default else None,
    )


def how_to_read_in(language: str) -> Text:
    return phrase(
        "I also speak {language}: pick it with the `language` option of `/bunny settings`.",
        language=language_name(language),
    )


def how_to_play_in(language: str, request: Request, game: str) -> Text:
    for_one_game = phrase(
        "For a game in {language}, pick it with the `language` option of `/{game} new`.",
        language=language_name(language),
        game=game,
    )
    for_all = phrase("An admin can make it the default with `/bunny-admin setup`.")
    return joined(" ", [for_one_game, None if request.guild_id == NO_SERVER else for_all])
