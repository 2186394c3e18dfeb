"""The commands that there are, and that no text names any other."""

import ast
import re

import pytest
from babel.messages.pofile import read_po

from bot.games import GAMES
from bot.text import catalogues
from bot.text.update import PACKAGE
from tests.pseudo import template

COMMANDS = {
    "drops": {"new", "take", "daily", "practice"},
    "happy": {"new", "roll", "pull"},
    "bunny": {"board", "games", "stats", "settings", "away", "forget-me", "help"},
    "league": {"new", "night", "standings"},
    "bunny-admin": {"setup", "block", "unblock", "games"},
}
NAMED = re.compile(r"`/([\w{}-]+) ([\w{}-]+)")
"""In backticks, which is what makes a command clickable."""


def strangers(texts):
    """The commands that these texts name, and that do not exist. `{game}` may be any game."""
    for text in texts:
        for group, verb in NAMED.findall(text):
            groups = [*GAMES] if group == "{game}" else [group]
            if not any(verb in COMMANDS.get(each, ()) for each in groups):
                yield f"/{group} {verb}"


def forms(value):
    return [value] if isinstance(value, str) else value


async def test_there_are_twenty_one_commands(server):
    groups = server.env.bot.tree.get_commands()
    assert {group.name: {each.name for each in group.commands} for group in groups} == COMMANDS


def test_a_command_that_does_not_exist_is_noticed():
    texts = ["`/drops new pace:live`", "`/{game} seat`", "`/bunny open`", "`/hase games`"]
    assert list(strangers(texts)) == ["/{game} seat", "/bunny open", "/hase games"]


def test_no_text_in_the_source_names_a_command_that_does_not_exist():
    nodes = [n for file in PACKAGE.rglob("*.py") for n in ast.walk(ast.parse(file.read_text()))]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
    assert list(strangers(value for value in values if isinstance(value, str))) == []


@pytest.mark.parametrize("language", catalogues.languages()[1:])
def test_no_translation_does_either(language):
    with catalogues.file_of(language).open("rb") as file:
        catalogue = read_po(file)
    used = (catalogue.get(message.id, message.context) for message in template() if message.id)
    texts = [form for message in used if message for form in forms(message.string)]
    assert any(map(NAMED.search, texts)) and list(strangers(texts)) == []
