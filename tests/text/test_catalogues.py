"""Every language's file agrees with the source, and the tools that keep it so."""

import pytest
import typer
from babel.messages.pofile import read_po

from bot.text import catalogues, update
from bot.text.checks import problems
from bot.text.extraction import extract
from tests.pseudo import catalogues_in, template

SOURCE = """
# Translators: said to
# the player.
phrase(
    "Hello {name}, try `/drops new`.",
    name=listed([plural("{n} carrot", "{n} carrots", 2)]),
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


def test_a_text_that_is_not_a_literal_is_refused(extracted):
    with pytest.raises(ValueError, match=r"bot/words.py, line 2"):
        extracted('\nphrase(f"Hello {name}")')


@pytest.mark.parametrize(("code", "forms"), [("pt-BR", 2), ("es", 2), ("ja", 1), ("ru", 3)])
def test_a_new_file_has_every_text_with_its_notes(code, forms, extracted, tmp_path):
    update.update(file := tmp_path / f"{code}.po", extracted())
    written = file.read_text("utf-8")
    assert "#. Translators: said to the player.\n#: bot/words.py\n#, python-brace-format" in written
    assert (written.count("msgstr["), written.count("python-format")) == (forms, 0)
    assert [line.endswith("is missing") for line in problems(file, extracted())] == [True] * 4


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ('Button(phrase("Roll"), "roll")', "A button"),
        ('command(phrase_in("command name", "back"), phrase("End your time away"))', "time away"),
        ('phrase("Try {when}.", when=timestamp(then))', "in 2 hours"),
        ('phrase("Until {when}.", when=timestamp(then, "f"))', "a date"),
        ('phrase_in("in a picture", "Spare")', "room for 7 letters"),
        ('import bot.render.paint\nphrase("No bunnies")', "room for 14 letters"),
        ('phrase("Add `thread:True`.")', "your name for it"),
    ],
)
def test_a_text_is_explained_by_the_code_around_it(source, note, extracted):
    first = next(message for message in extracted(source) if message.id)
    assert note in " ".join(first.auto_comments)


@pytest.mark.parametrize(("holder", "most"), [("Button(", 80), ("option(NAME, ", 100)])
def test_a_text_that_is_too_long_for_discord_is_found(holder, most, russian, extracted):
    source = extracted(SOURCE.replace('phrase("50% of it")', f'{holder}phrase("50% of it"))'))
    for length, faults in ((most, 0), (most + 1, 1)):
        russian.write_text(RUSSIAN.replace("половина", "я" * length), "utf-8")
        assert len(problems(russian, source)) == faults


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


@pytest.mark.parametrize("code", ["pt_BR", "German", "qq", "en"])
def test_a_language_is_named_as_discord_names_it(code, tmp_path):
    with catalogues_in(tmp_path), pytest.raises(typer.BadParameter):
        update.main(code)
