"""The Markdown files lead only to pages, headings and commands that exist."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from bot.cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
MANUAL = [page for page in PAGES if page.name != "CHANGELOG.md"]  # which names what has gone

FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)


def read(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', FENCED.sub("", read(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def code_in(page):
    """Each line of a code block, and each span in backticks."""
    text = read(page)
    blocks = [line.strip() for block in FENCED.findall(text) for line in block.splitlines()]
    spans = re.findall(r"`([^`]+)`", FENCED.sub("", text))
    return blocks + [" ".join(span.split()) for span in spans]


def named(pattern):
    found = {
        each for page in MANUAL for code in code_in(page) for each in re.findall(pattern, code)
    }
    assert found
    return found


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    text = '# It\'s `here`\n[a](#its-here) [b](page.md#gone) [c](gone.md) <img src="gone.png">'
    page.write_text(text, encoding="utf-8")
    assert list(broken_links(page)) == ["page.md#gone", "gone.md", "gone.png"]


async def test_every_slash_command_exists_with_the_options_shown(server):
    options = {
        command.qualified_name: {each.display_name for each in command.parameters}
        for group in server.env.bot.tree.get_commands()
        for command in group.commands
    }
    for command, rest in named(r"^/([\w-]+ [\w-]+)(.*)"):
        assert command in options
        assert set(re.findall(r" (\w+):", rest)) <= options[command], command


def test_every_subcommand_exists_with_the_options_shown():
    commands = get_command(app).commands
    for command, rest in named(r"(?:^|bot |bin/)bunnybot ([a-z]+)([^|<>#]*)"):
        assert command in commands
        flags = {
            flag for each in commands[command].params for flag in each.opts + each.secondary_opts
        }
        assert set(re.findall(r"--[\w-]+", rest)) <= flags, command


def test_every_make_target_exists():
    targets = re.findall(r"^(\w+):", read(ROOT / "Makefile"), re.MULTILINE)
    assert named(r"\bmake ([a-z]+)") <= set(targets)


def test_every_module_of_ours_that_is_run_exists():
    modules = named(r"-m ((?:bot|benchmarks|tests)\.[\w.]+)")
    assert [each for each in modules if not (ROOT / f"{each.replace('.', '/')}.py").exists()] == []
