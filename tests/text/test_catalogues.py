"""Every language's file agrees with the source, and the tools that keep it so."""

import ast
from csv import DictReader
from pathlib import Path
from unittest.mock import Mock

import pytest
import typer
from babel.messages.pofile import read_po

from bot.cogs import drops, happy
from bot.cogs.admin import Admin
from bot.cogs.bunny import Bunny
from bot.cogs.league import LeagueCog
from bot.components.shipped import DECK_FILE
from bot.text import bunny_names, catalogues, joined, phrase, translate, update
from bot.text.bunny_names import NAMES
from bot.text.update import PACKAGE, extract, problems
from tests.pseudo import catalogues_in, template

SOURCE = """
# Translators: said to
# the player.
phrase(
    "Hello {name}, try `/drops new`.",
    name=plural("{n} carrot", "{n} carrots", 2),
)
phrase_in("command name", "games")
phrase("50% of it")
"""
RUSSIAN = """
msgid ""
msgstr ""
"Language: ru\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2;\\n"

msgid "Hello {name}, try `/drops new`."
msgstr "Привет, {name}: `/drops new`."

msgid "{n} carrot"
msgid_plural "{n} carrots"
msgstr[0] "{n} морковка"
msgstr[1] "{n} морковки"
msgstr[2] "{n} морковок"

msgctxt "command name"
msgid "games"
msgstr "игры"

msgid "50% of it"
msgstr "половина"
"""


@pytest.fixture
def extracted(tmp_path):
    def of(source=SOURCE):
        (tmp_path / "bot").mkdir(exist_ok=True)
        (tmp_path / "bot" / "words.py").write_text(source)
        return extract(tmp_path / "bot")

    return of


@pytest.fixture
def russian(tmp_path):
    (file := tmp_path / "ru.po").write_text(RUSSIAN, "utf-8")
    return file


def test_every_language_is_complete_and_correct():
    wanted = template()
    found = {file.name: problems(file, wanted) for file in catalogues.FOLDER.glob("*.po")}
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_the_languages_that_are_promised_are_there():
    assert {"en", "de", "es", "fr", "ja", "pt-BR", "ru"} <= set(catalogues.languages())


def test_every_language_has_a_name_of_its_own():
    names = [catalogues.language_name(code) for code in catalogues.languages()]
    assert names[0] == "English" and len(set(names)) == len(names)


def test_both_english_forms_of_a_plural_have_the_number():
    plurals = [message.id for message in template() if message.pluralizable]
    assert plurals and [ids for ids in plurals if not all("{n" in form for form in ids)] == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"половина"', '""', "is missing"),
        ('msgid "50% of it"\nmsgstr "половина"', "", "is missing"),
        ('msgid "50%', '#, fuzzy\nmsgid "50%', "is fuzzy"),
        ('"половина"', '"половина"\n\nmsgid "Gone"\nmsgstr "Нет"', "is stale"),
        ('"{n} carrots"', '"{n} old carrots"', "is stale"),
        ("Привет, {name}", "Привет", "placeholders: {name}"),
        ("Привет, {name}", "Привет, {имя}", "placeholders: {name}"),
        ("Привет, {name}", "Привет, {name:d}", "placeholders: {name}"),
        ("Привет, {name}", "Привет, {name", "placeholders: {name}"),
        ("{n} морковка", "одна морковка", "placeholders: {n}"),
        ('msgstr[2] "{n} морковок"', "", "needs 3 plural forms"),
        ('морковок"', 'морковок"\nmsgstr[3] "{n}"', "cannot be read"),
        ("n%10==1 && n%100!=11", "n==1", "Plural-Forms"),
        (": `/drops new`", ": `/drops новая`", "commands: `/drops new`"),
        ('"игры"', '"Мои игры"', "lower-case letters"),
        ("msgctxt", "context", "cannot be read"),
    ],
)
def test_each_fault_in_a_file_is_found(old, new, fault, russian, extracted):
    assert problems(russian, extracted()) == []
    russian.write_text(RUSSIAN.replace(old, new), "utf-8")
    assert fault in "\n".join(problems(russian, extracted()))


def missed_texts(package, found):
    """The places of the texts that are not in the template `found`."""
    for file in sorted(set(package.rglob("*.py")) - {Path(bunny_names.__file__)}):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            function = getattr(getattr(call, "func", None), "id", None)
            if function in ("phrase", "plural", "phrase_in", "plural_in"):
                first, second, *_ = [*(getattr(arg, "value", None) for arg in call.args), None]
                context, text = (first, second) if function.endswith("_in") else (None, first)
                if not isinstance(text, str) or found.get(text, context) is None:
                    yield f"{file.name}, line {call.lineno}"


def test_every_text_in_the_source_is_found():
    advice = "Write it as a literal. Inside another text's values, give it a variable first."
    assert list(missed_texts(PACKAGE, template())) == [], advice


@pytest.mark.parametrize("text", ['phrase(f"Hello {name}")', 'phrase("{a}", a=f([phrase("b")]))'])
def test_a_text_that_cannot_be_found_is_noticed(text, extracted, tmp_path):
    found = extracted(f"\n{text}")
    assert list(missed_texts(tmp_path / "bot", found)) == ["words.py, line 2"]


@pytest.mark.parametrize(("code", "forms"), [("pt-BR", 2), ("es", 2), ("ja", 1), ("ru", 3)])
def test_a_new_file_has_every_text_with_its_notes(code, forms, extracted, tmp_path):
    update.update(file := tmp_path / f"{code}.po", extracted())
    written = file.read_text("utf-8")
    assert "#. Translators: said to the player.\n#: bot/words.py\n#, python-brace-format" in written
    assert (written.count("msgstr["), written.count("python-format")) == (forms, 0)
    assert [line.endswith("is missing") for line in problems(file, extracted())] == [True] * 4


def test_a_label_that_is_too_long_for_a_button_is_found(russian, extracted):
    for length, faults in ((80, 0), (81, 1)):
        russian.write_text(RUSSIAN.replace("половина", "я" * length), "utf-8")
        assert len(problems(russian, extracted())) == faults


def test_every_description_of_a_command_or_option_fits_in_every_language():
    services = Mock()
    cogs = [drops.Cog(services), happy.Cog(services), Bunny(services)]
    groups = [cog.app_command for cog in (*cogs, LeagueCog(services), Admin(services))]
    commands = [command for group in groups for command in group.commands]
    described = [each._locale_description for each in (*groups, *commands)]
    described += [option.locale_description for each in commands for option in each.parameters]
    texts = [each.extras.get("text", each.message) for each in described]
    assert len(texts) > 60
    translated = [translate(text, code) for code in catalogues.languages() for text in texts]
    assert [text for text in translated if len(text) > 100] == []


def test_the_template_has_every_text():
    with (catalogues.FOLDER / update.TEMPLATE).open("rb") as file:
        written = read_po(file)
    assert {(m.context, m.id) for m in written} == {(m.context, m.id) for m in template()}


@pytest.mark.parametrize("name", ["pt_BR", "pt-BR"])
def test_a_file_is_read_under_the_name_that_weblate_or_discord_gives_it(name, russian):
    russian.rename(russian.with_stem(name))
    with catalogues_in(russian.parent):
        assert catalogues.languages() == ("en", "pt-BR")
        assert translate(phrase("50% of it"), "pt-BR") == "половина"


def test_every_shipped_bunny_has_a_name_of_its_own_in_every_language():
    assert set(NAMES) == {card["bunny"] for card in DictReader(DECK_FILE.open()) if card["colour"]}
    for code in catalogues.languages():
        names = {translate(name, code) for name in NAMES.values()}
        assert len(names) == len(NAMES) and max(map(len, names)) <= 10, code
    assert not any(translate(name, "ru").isascii() for name in NAMES.values())


def test_moving_texts_about_changes_nothing_in_a_file(russian, extracted):
    update.update(russian, extracted())
    before = russian.read_bytes()
    update.update(russian, extracted('phrase("50% of it")\n\n' + SOURCE))
    assert russian.read_bytes() == before
    assert problems(russian, extracted()) == []


def test_a_changed_text_becomes_fuzzy_and_a_removed_one_goes(russian, extracted):
    changed = extracted(SOURCE.replace("Hello", "Hullo").replace('phrase("50% of it")', ""))
    update.update(russian, changed)
    assert problems(russian, changed) == ["'Hullo {name}, try `/drops new`.': is fuzzy"]
    assert "половина" not in russian.read_text("utf-8")


def test_adding_a_language_takes_one_file(tmp_path, monkeypatch):
    monkeypatch.setattr(update, "extract", template)
    with catalogues_in(tmp_path):
        update.main("de")
    [file] = tmp_path.glob("*.po")
    with file.open("rb") as stream:
        assert len(read_po(stream)) == len(template())
    entry = 'msgid "English"\nmsgstr "'
    file.write_text(file.read_text("utf-8").replace(entry, f"{entry}Deutsch"), "utf-8")
    with catalogues_in(tmp_path):
        assert [*map(catalogues.language_name, catalogues.languages())] == ["English", "Deutsch"]


@pytest.mark.parametrize("code", ["pt br", "German", "qq", "en"])
def test_a_language_is_named_by_its_code(code, tmp_path):
    with catalogues_in(tmp_path), pytest.raises(typer.BadParameter):
        update.main(code)


def test_a_command_is_named_once_as_the_readers_picker_shows_it_too():
    text = joined(" ", ["`/drops new pace:live`", "`/drops new`", "`/drops new`", "`/drops alike`"])
    assert translate(text, "de") == (
        "`/drops new pace:live` (`/drops neu tempo:live`) `/drops new` (`/drops neu`) "
        "`/drops new` `/drops alike`"
    )
    assert translate(text, "en") == text


def test_japanese_has_no_space_after_a_full_stop():
    assert (
        translate(joined(" ", ["はい。", "**いいえ！**", "Ann", "Bo"]), "ja")
        == "はい。**いいえ！**Ann Bo"
    )
