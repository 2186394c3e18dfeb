"""Every check in order, and those of the settings and the bot's own files."""

import difflib
from collections.abc import AsyncIterator, Iterator
from random import Random

from bot import config, paths
from bot.cli.console import explain
from bot.cli.doctor.application import examine_application
from bot.cli.doctor.database import examine_database
from bot.cli.doctor.running import ask_the_bot
from bot.cli.settings import load_settings
from bot.components.deck_file import load_deck_with_notes
from bot.config import Settings
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.opponents.levels import Level
from bot.render.names import Player
from bot.render.paint.fonts import drawable_scripts
from bot.runtime.findings import Finding, ok, problem, warning
from bot.settings.rules import zones
from bot.text.english import counted, listed

_BUNDLED_SCRIPTS = {"Latin", "Cyrillic", "Japanese"}
_REINSTALL = "Install Bunnybot again, or in a checkout run `git restore assets`."


async def examine() -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
    except (Refusal, OSError) as error:
        yield problem("settings", explain(error))
        yield _assets()
        yield warning("the rest", "Not checked until the settings are right.")
        return
    for finding in _settings(settings):
        yield finding
    for finding in (*await examine_application(settings), _assets(), _fonts(), _deck(settings)):
        yield finding
    async for finding in examine_database(settings):
        yield finding
    if settings.health_port:
        yield await ask_the_bot(settings)


def _settings(settings: Settings) -> Iterator[Finding]:
    file = config.ENV_FILE
    yield ok("settings", f"Read from the environment{f' and {file}' if file.is_file() else ''}.")
    if file.is_file():
        known = [name.upper() for name in Settings.model_fields]
        for name in map(str.upper, config.env_file_values()):
            if name not in known and (meant := difflib.get_close_matches(name, known, 1, 0.8)):
                yield warning("settings", f"{name} is no setting.", f"Rename it to {meant[0]}.")
    elif (saved_as := file.with_name(".env.txt")).exists():
        yield warning("settings", f"{saved_as} is not read.", "Rename it to .env.")
    if not settings.operator_contact:
        yield warning(
            "settings",
            "OPERATOR_CONTACT is not set, so /bunny help names nobody to report trouble to.",
            "Set it to an e-mail address or a link before strangers use the bot.",
        )


def _assets() -> Finding:
    """Deal, draw and think once, which reads every file that play needs."""
    for game in GAMES.values():
        try:
            mode = next(iter(game.rules.modes), None)
            view = game.components().deal(2, mode, Random(0)).start().view
            game.draw(view, [Player("Ann"), Player("Bo")])
            game.choose(view, Level.HARD, Random(0))
        except Exception as error:  # a damaged file can fail in any way
            cause = explain(error) if isinstance(error, Refusal | OSError) else repr(error)
            return problem(
                "assets",
                f"A file that {game.rules.title} needs in {paths.ASSETS} is unusable: {cause}",
                _REINSTALL,
            )
    try:
        zones.zones_by_name()
    except (OSError, ValueError, LookupError):
        return problem("assets", f"{zones.NAMES_FILE} is missing or damaged.", _REINSTALL)
    return ok("assets", "Both games can be dealt, drawn and played by the computer.")


def _fonts() -> Finding:
    scripts = drawable_scripts()
    lacking = [name for name in scripts if not scripts[name]]
    if _BUNDLED_SCRIPTS.intersection(lacking):
        return problem("fonts", f"A font in {paths.ASSETS} is missing or damaged.", _REINSTALL)
    text = f"Pictures can show names in {listed(name for name in scripts if scripts[name])}."
    if lacking:
        return warning(
            "fonts",
            f"{text} A name in {listed(lacking, 'or')} gives way to the player's username.",
            "Install Debian's fonts-noto-core, fonts-noto-cjk and libfribidi0, then restart.",
        )
    return ok("fonts", text)


def _deck(settings: Settings) -> Finding:
    if settings.deck_file is None:
        return ok("deck", "DECK_FILE is not set, so Bunnybot's own deck is dealt.")
    try:
        deck, notes = load_deck_with_notes(settings.deck_file)
    except (Refusal, OSError) as error:
        fix = "Correct the file until `bunnybot deck FILE` accepts it, or unset DECK_FILE."
        return problem("deck", f"DECK_FILE: {explain(error)}", fix)
    text = f"{settings.deck_file} has {counted(len(deck.cards), 'card')}."
    return warning("deck", " ".join([text, *notes])) if notes else ok("deck", text)
