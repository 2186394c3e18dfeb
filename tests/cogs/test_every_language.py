"""Everything is played in each language, and in a made-up one that is 40% longer than English."""

import re
from contextlib import ExitStack

import discord
import pytest
from babel.messages.pofile import read_po
from simcord.results import to_discord_message

from bot.chat import internals
from bot.chat.buttons import MAX_CHOICE, MAX_LABEL
from bot.chat.commands import CatalogueTranslator
from bot.chat.message import MAX_ALT_TEXT, MAX_CONTENT
from bot.components.shipped import DECK_FILE
from bot.render.paint import text as lettering
from bot.text import catalogues, translate
from tests.days import idle
from tests.locales import MADE_UP, discord_in, ids_of, offering_pseudo_language, press
from tests.pseudo import english_words, template
from tests.server import DAY, HOUR, MINUTE, choose, private
from tests.shortcuts import TEST_ALL
from tests.stub.commands import check_commands

pytestmark = pytest.mark.no_shortcuts

LOCALES = {"es": "es-419"}
BUNNIES = [line.partition(",")[0] for line in DECK_FILE.read_text().splitlines()[1:]]
NAMES = {"Ann", "Bo", "Cy", "Dee", "Cup", "UTC", "bunnies@example.org", *BUNNIES} - {
    "Broom & Dustpan"
}


@pytest.fixture(params=[MADE_UP, *(catalogues.languages()[1:] if TEST_ALL else ())])
def language(request, server):
    with ExitStack() as stack:
        if request.param == MADE_UP:
            stack.enter_context(offering_pseudo_language(server))
        stack.enter_context(discord_in(LOCALES.get(request.param, request.param)))
        yield request.param


@pytest.fixture
def cut_in_pictures(monkeypatch):
    """The lines that a picture had no room for."""
    found, real = set(), lettering.cut

    def cut(text, size, room):
        if (shown := real(text, size, room)) != text:
            found.add(text)
        return shown

    monkeypatch.setattr(lettering, "cut", cut)
    return found


class Tour:
    """Uses the bot by button ids, and keeps every text that shows, with Discord's limit on it."""

    def __init__(self, server):
        self.server, self.seen = server, set()

    def look(self):
        env = self.server.env
        for stored in (m for channel in env.backend.messages.values() for m in channel.values()):
            self.seen.add((stored.content, MAX_CONTENT))
            self.seen |= {(file.get("description"), MAX_ALT_TEXT) for file in stored.attachments}
            for item in (item for row in stored.components for item in row["components"]):
                self.seen |= {(item.get("label"), MAX_LABEL), (item.get("placeholder"), MAX_CHOICE)}
                self.seen |= {(option["label"], MAX_CHOICE) for option in item.get("options", ())}

    def newest(self, action, channel=None):
        backend = self.server.env.backend
        stored = backend.messages[(channel or self.server.channel).id].values()
        messages = (
            to_discord_message(self.server.env, m) for m in reversed(stored) if m.components
        )
        return next(m for m in messages if not m.flags.ephemeral and ids_of(m, action))

    def _replied(self, result):
        self.look()
        return next(reversed(private(result)), None)

    async def run(self, member, command, channel=None, /, **options):
        return self._replied(await self.server.run(member, command, channel, **options))

    async def press(self, member, action, message=None):
        return self._replied(await press(member, message or self.newest(action), action))

    async def more(self, member, action, channel=None):
        menu = await self.press(member, "more", self.newest("more", channel))
        return await self.press(member, action, menu)

    async def find_a_game(self, member):
        await self.press(member, "find", await self.run(member, "bunny games"))

    async def play_out(self, action):
        """Ann is the only person at the table."""
        while ids_of(board := self.server.messages()[-1], action):
            await self.press(self.server.ann, action, board)
        assert ids_of(board, "rematch")

    async def review(self, member):
        """The first button leads to a mistake, to trying again, and to a verdict."""
        page = await self.press(member, "review")
        for _ in range(3):
            await self.press(member, "review-page", page)
        for answer in [each for each in ids_of(page, "review-page") if each.endswith("answer")]:
            self._replied(await member.click(page, custom_id=answer))

    async def lesson(self, member):
        page = await self.press(member, "how-to-play")
        while ids_of(page, "lesson-next"):
            await self.press(member, "lesson-next", page)


async def bunny_drops(tour, server):
    ann, bo = server.ann, server.bo
    await tour.run(ann, "drops new", hints=True, pace="daily")
    await tour.press(ann, "start")
    await tour.press(ann, "add-computer")
    await tour.lesson(bo)
    await tour.find_a_game(bo)
    await tour.run(bo, "happy new", thread=False)
    await tour.run(bo, "happy roll")
    await tour.more(ann, "remove-menu")
    await tour.press(ann, "start")
    await tour.press(bo, "move")
    for typed in ("9", "b"):
        await tour.run(ann, "drops take", line=typed)
    await ann.select(await tour.more(ann, "offer-menu"), [bo])
    await tour.press(bo, "decline")
    await idle(server, 25 * HOUR)
    for action in ("hint", "hand"):
        await tour.press(ann, action)
    for action in ("history", "seal", "describe", "leave-ask", "end-ask", "lend", "take-back"):
        await tour.more(ann, action)
    await tour.run(ann, "bunny games")
    await tour.play_out("move")
    await tour.review(ann)
    await tour.press(ann, "hand")
    for action in ("describe", "record"):
        await tour.more(ann, action)


async def stalled_game(tour, server):
    channel = server.guild.create_text_channel("slow")
    await tour.run(server.cy, "drops new", channel)
    for member, action in ((server.dee, "join"), (server.cy, "start")):
        await tour.press(member, action, tour.newest(action, channel))
    waiting = server.dee if server.cy.mention in tour.newest("move", channel).content else server.cy
    await tour.more(waiting, "nudge", channel)
    await tour.press(waiting, "more", tour.newest("more", channel))
    await idle(server, 3 * DAY + HOUR)
    await tour.press(waiting, "hand-over", tour.newest("hand-over", channel))
    await tour.run(waiting, "bunny board", channel)


async def happy_bunny(tour, server):
    ann = server.ann
    for options in ({}, {"mode": "competitive"}):
        await tour.run(ann, "happy new", **options)
        await tour.press(ann, "animal", await tour.more(ann, "add-guest"))
        for action in ("add-computer", "add-computer", "start"):
            await tour.press(ann, action)
        await tour.run(ann, "happy roll")
        await tour.run(ann, "happy pull", holes="Z9")
        for action in ("describe", "focus"):
            await tour.more(ann, action)
        await tour.press(ann, "finish")
        await tour.play_out("whole-turn")
    await tour.more(ann, "history")
    await tour.run(ann, "happy new", anyone=True)
    await tour.lesson(ann)
    for _ in range(2):
        await tour.press(ann, "whole-turn")


async def starting_in_one_step(tour, server):
    ann, bo, channel = server.ann, server.bo, server.guild.create_text_channel("duels")
    for challenger, member, answer in ((ann, bo, "decline"), (bo, ann, "accept")):
        await tour.run(challenger, "drops new", channel, **{"with": member})
        await tour.run(member, "bunny games")
        await tour.press(member, f"challenge-{answer}", tour.newest("challenge-accept", channel))
    await tour.run(ann, "happy new", thread=False, **{"with": bo})
    await tour.run(bo, "drops new", server.guild.create_text_channel("solo"), computer="easy")
    channel = server.guild.create_text_channel("lobby")
    await tour.run(bo, "drops new", channel)
    await tour.more(bo, "first-menu", channel)


async def getting_a_game(tour, server):
    cy, dee, channel = server.cy, server.dee, server.guild.create_text_channel("pairs")
    for options in ({"players": 9}, {"players": 2, "computer": "easy"}):
        await tour.run(cy, "drops new", channel, **options)
    for member in (cy, dee):
        await tour.press(member, "someone", await tour.run(member, "bunny games", channel))
    await tour.run(cy, "happy new", channel, players=3, pace="live")
    await idle(server, 15 * MINUTE)
    while ids_of(board := tour.newest("more", channel), "move"):
        await tour.press(cy if cy.mention in board.content else dee, "move", board)
    await tour.press(cy, "rematch", board)
    for member, action in ((server.ann, "join"), (cy, "start"), (dee, "leave")):
        await tour.press(member, action, tour.newest(action, channel))
    tour.seen |= {(thread.name, 100) for thread in channel.threads}


async def practice(tour, server):
    board = await tour.run(server.bo, "drops practice")
    await tour.press(server.bo, "hint", board)
    while ids_of(board, "move"):
        await tour.press(server.bo, "move", board)


async def daily_deal(tour, server):
    ann = server.ann
    board = await tour.run(ann, "drops daily")
    while ids_of(board, "daily-move"):
        await tour.press(ann, "daily-move", board)
    await tour.press(ann, "daily-share", board)
    await tour.run(ann, "drops daily", day=1)
    await idle(server, DAY)
    assert tour.newest("daily-play").attachments
    await tour.run(ann, "drops daily", day=1)


async def league(tour, server):
    ann = server.ann
    await tour.run(ann, "league new", name="Cup")
    await tour.press(ann, "league-start")
    for member in (ann, server.bo, server.cy, server.dee):
        await tour.press(member, "league-join")
    await tour.press(ann, "league-start")
    await idle(server, MINUTE)
    await tour.press(ann, "more", tour.newest("more", server.channel.threads[0]))
    await tour.press(ann, "league-games")
    await tour.run(ann, "league standings")
    question = await tour.press(ann, "league-end", await tour.press(ann, "league-manage"))
    await tour.press(ann, "league-end", question)
    await idle(server, MINUTE)
    tour.look()
    tour.seen |= {(thread.name, 100) for thread in server.channel.threads}
    assert tour.newest("league-next").attachments


async def game_night(tour, server):
    ann = server.ann
    await tour.run(ann, "league night", name="Cup", rounds=2)
    for member in (ann, server.bo, server.cy, server.dee):
        await tour.press(member, "league-join")
    await tour.press(server.dee, "league-leave")
    await tour.press(ann, "league-start")
    await tour.find_a_game(server.dee)
    await tour.run(ann, "drops new", server.channel.threads[-1])
    await tour.press(server.bo, "league-leave", await tour.press(server.bo, "league-leave"))
    await tour.press(server.dee, "league-join")
    await tour.press(ann, "league-text")
    whom = await tour.press(ann, "league-whom", await tour.press(ann, "league-manage"))
    await choose(ann, whom, server.cy.user.global_name)
    await tour.press(server.cy, "league-join")
    await idle(server, 5 * MINUTE)
    await tour.press(ann, "league-text")
    tour.seen |= {(thread.name, 100) for thread in server.channel.threads}


async def settings_and_lists(tour, server):
    await tour.press(server.ann, "rules", await tour.run(server.ann, "bunny help"))
    await tour.press(server.ann, "show-profile", await tour.run(server.ann, "bunny stats"))
    await tour.run(server.bo, "bunny stats", member=server.ann)
    await tour.run(server.ann, "bunny games", finished=True)
    await tour.press(server.ann, "back", await tour.run(server.ann, "bunny away", days=1))
    for command in ("settings", "forget-me"):
        await tour.run(server.ann, f"bunny {command}")
    await tour.run(server.cy, "bunny-admin games")
    await tour.run(server.cy, "bunny-admin block", member=server.bo)
    await tour.run(server.bo, "drops new")


def words_of(text):
    """Its words in Latin letters, apart from names, placeholders and code."""
    for name in sorted(NAMES, key=len, reverse=True):
        text = re.sub(rf"\b{re.escape(name)}s?(?![A-Za-z])", " ", text, flags=re.ASCII)
    return english_words(re.sub(r"\{\w+\}", " ", text))


def forms(value):
    return [value] if isinstance(value, str) else value


def english_in(shown, language):
    """Words that its catalogue does not have, and English entries of three words or more."""
    with catalogues.file_of(language).open("rb") as file:
        translations = [form for m in read_po(file) if m.id for form in forms(m.string)]
    strangers = set(words_of(shown)) - set(words_of("\n".join(translations)))
    english = (form for message in template() for form in forms(message.id))
    pieces = {piece.strip() for form in english for piece in re.split(r"\{\w+\}|\n", form)}
    return strangers | {piece for piece in pieces if piece in shown and len(words_of(piece)) > 2}


async def test_no_english_shows_and_nothing_is_cut(server, language, cut_in_pictures):
    role = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    server.cy, tour = server.member("Cy", roles=[role]), Tour(server)
    await tour.run(server.cy, "bunny-admin setup", language=language, channel=server.channel)
    games = (bunny_drops, happy_bunny, starting_in_one_step, practice, daily_deal, league)
    for part in (*games, game_night, stalled_game, getting_a_game, settings_and_lists):
        await part(tour, server)

    seen = {(text, limit) for text, limit in tour.seen if text}
    assert len(seen) > 150
    assert english_in("\n".join(text for text, _ in seen), language) == set()
    assert [text for text, limit in seen if len(text) > limit] == []
    # Alt text has the most useful part first, so its end may go.
    at_the_limit = [text for text, limit in seen if MAX_ALT_TEXT != limit <= len(text) + 1]
    assert [text for text in at_the_limit if text.endswith("…")] == []
    assert cut_in_pictures == set()


async def test_discord_takes_every_command_with_all_of_its_translations(server, language):
    """The bot leaves out a translation that Discord would refuse, but none should need that."""
    left_out, translations = [], []

    class Watchful(CatalogueTranslator):
        async def translate(self, string, locale, context):
            sent = await super().translate(string, locale, context)
            text = string.extras.get("text", string.message)
            if locale.value == LOCALES.get(language, language):
                translations.append(sent)
                left_out.extend([text] if (sent or text) != translate(text, language) else [])
            return sent

    await server.env.bot.tree.set_translator(Watchful())
    check_commands(await internals.command_payloads(server.env.bot.tree), install_types=(0, 1))
    assert len(list(filter(None, translations))) > 100
    assert left_out == []
