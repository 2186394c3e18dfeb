"""The playground, clicked through in Chromium at the width of a phone."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chance import SEED

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SCREENSHOTS = os.environ.get("SCREENSHOTS")
"""A folder to save the page in along the way."""
SEEDED_BUNNYBOT = f"""
from random import Random
from bot.cli.main import main
from bot import app
app.SystemRandom = lambda: Random({SEED!r})
main()
"""

pytestmark = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="the playground test needs Chromium"
)


@pytest.fixture
def page(tmp_path):
    command = [sys.executable, "-c", SEEDED_BUNNYBOT, "demo"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
                page = browser.new_page(viewport={"width": 400, "height": 860})
                expect.set_options(timeout=30_000)
                page.goto(address)
                yield page
        finally:
            demo.terminate()
    assert demo.returncode == 0
    assert list(tmp_path.iterdir()) == []


def snap(page, name):
    if SCREENSHOTS:
        page.wait_for_timeout(5_000)
        page.get_by_role("article").last.scroll_into_view_if_needed()
        page.screenshot(path=Path(SCREENSHOTS, f"{name}.png"))


def settle(page):
    """Until its pictures have loaded, the page moves under the pointer and a click can miss."""
    page.wait_for_function("() => window.simcordPreview?.ready")


def click(control):
    control.wait_for()
    settle(control.page)
    control.click()


def send(page, command, **options):
    page.locator("#channel-composer-input").fill(command)
    click(page.get_by_role("option", name=command))
    for number, (name, choice) in enumerate(options.items()):
        if number:
            click(page.locator(".command-ghost"))
        click(page.get_by_role("option", name=re.compile(f"^{name}")))
        click(page.get_by_role("option", name=choice))
    click(page.get_by_role("button", name="Send", exact=True))


def channel(page):
    return page.get_by_role("region", name="Conversation")


def button(page, *labels):
    return page.get_by_role("button", name=re.compile(rf"^\W*({'|'.join(labels)})$")).last


def act_as(page, name):
    (chosen,) = page.get_by_label("Viewing as", exact=True).select_option(label=name)
    page.wait_for_function("id => simcordPreview.viewerId === id", arg=chosen)


def press(page, *labels):
    """Click, and wait until the bot has replaced that button."""
    settle(page)
    pressed = button(page, *labels)
    key = pressed.get_attribute("data-control-key")
    label = pressed.locator(".button-label").inner_text()
    pressed.click()
    expect(page.locator(f'[data-control-key="{key}"]').and_(button(page, label))).to_have_count(0)


def expect_to_be_in(page, name):
    expect(channel(page).get_by_role("heading", level=1).first).to_contain_text(name)
    expect(page.locator('a[href*="discord.com"]')).to_have_count(0)


@pytest.mark.thorough
def test_both_games_are_played_to_the_end_one_of_them_in_a_thread(page):
    expect(channel(page).get_by_text("/drops new").first).to_be_visible()
    snap(page, "welcome")
    send(page, "/drops new", thread="True")
    click(channel(page).get_by_role("link", name="Bunny Drops").last)
    expect_to_be_in(page, "Bunny Drops")
    expect(button(page, "Join")).to_be_visible()
    act_as(page, "Bo")
    click(button(page, "Join"))
    expect(channel(page).get_by_text("enough players have joined")).to_be_visible()
    act_as(page, "Ann")
    snap(page, "lobby")
    press(page, "Start")
    for turn in range(16):
        board = page.get_by_role("article").filter(has=page.get_by_text("Row 1", exact=True))
        act_as(page, re.search(r"@(\w+), your turn", board.inner_text())[1])
        if turn == 7:
            snap(page, "drops")
        press(page, "Column B" if turn % 3 else "Row 2")
    expect(channel(page).get_by_text(re.compile("wins with|share the win"))).to_be_visible()
    picture = page.get_by_alt_text(re.compile("^Bunny Drops result"))
    picture.scroll_into_view_if_needed()
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator(".message-edited-compact").last).to_have_css("display", "none")
    snap(page, "drops-result")
    page.reload()
    expect(button(page, "Rematch")).to_be_in_viewport()

    page.get_by_label("Go to", exact=True).select_option(index=0)
    expect_to_be_in(page, "games")
    send(page, "/happy new")
    press(page, "Start")
    press(page, "Roll")
    snap(page, "happy")
    click(button(page, "More"))
    press(page, "Choose a hole")
    press(page, "C")
    snap(page, "holes")
    press(page, "C2")
    over = channel(page).get_by_text("hopped to the barn")
    for _ in range(80):
        if over.count():
            break
        press(page, "Roll", "Roll and pull", "Pull for me")
    expect(
        channel(page).get_by_text(re.compile("The (bunny|farmer) wins|It is a draw"))
    ).to_be_visible()
    snap(page, "happy-result")


@pytest.mark.thorough
def test_whoever_knows_only_new_can_nudge_unstick_look_back_and_leave(page):
    send(page, "/drops new")
    act_as(page, "Bo")
    click(button(page, "Join"))
    act_as(page, "Ann")
    press(page, "Start")
    board = page.get_by_role("article").filter(has=page.get_by_text("Row 1", exact=True))
    silent = re.search(r"@(\w+), your turn", board.inner_text())[1]
    act_as(page, "Bo" if silent == "Ann" else "Ann")
    click(button(page, "More"))
    snap(page, "more")
    press(page, "Nudge")
    for day in range(2, 6):
        click(button(page, "Skip to tomorrow"))
        expect(page.locator("#today")).to_contain_text(f"{day} Jan")
    snap(page, "reminder")
    press(page, f"Let the computer play for {silent}")
    expect(channel(page).get_by_text("keeps the seat warm")).to_be_visible()
    click(button(page, "More"))
    press(page, "History")
    expect(channel(page).get_by_text("move 1 of 1")).to_be_visible()
    click(button(page, "More"))
    press(page, "Leave")
    expect(channel(page).get_by_text("You have left")).to_be_visible()
    snap(page, "left")
    for command in ("help", "settings"):
        send(page, f"/bunny {command}")
        snap(page, command)


@pytest.mark.thorough
def test_a_day_can_be_skipped_and_a_games_link_leads_to_its_thread(page):
    act_as(page, "Hal")
    send(page, "/happy new", thread="True")
    expect(page.get_by_label("Go to", exact=True).get_by_role("option")).to_have_count(2)
    expect(page.locator("#today")).to_contain_text("1 Jan")
    click(button(page, "Skip to tomorrow"))
    expect(page.locator("#today")).to_contain_text("2 Jan")

    send(page, "/bunny games")
    listing = page.get_by_role("article").filter(has=page.get_by_text("/bunny", exact=True))
    expect(listing.get_by_role("link").first).to_be_visible()
    expect_to_be_in(page, "games")
    snap(page, "games")
    click(listing.get_by_role("link").first)
    expect_to_be_in(page, "Happy Bunny")
    expect(page.get_by_label("Viewing as", exact=True).locator(":checked")).to_have_text("Hal")
    expect(button(page, "Start")).to_be_visible()


@pytest.mark.thorough
def test_a_translated_challenge_has_its_times_translated_and_its_board_holds_still(page):
    send(page, "/drops new", language="Deutsch", **{"with": "Bo bo"})
    expect(channel(page).get_by_text("1. Januar 2026")).to_be_visible()
    act_as(page, "Bo")
    page.route("**/api/assets/**", lambda route: None)  # no picture comes yet
    click(button(page, "Annehmen", "Accept"))
    picture, row = channel(page).locator(".attachment-image").last, button(page, "Reihe 1")
    row.wait_for()
    expect(picture).to_have_js_property("naturalWidth", 0)
    room = picture.bounding_box()["height"]
    page.unroute_all()
    settle(page)
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    assert picture.bounding_box()["height"] == room
    expect(channel(page).get_by_role("button", name="Download")).to_have_count(0)

    page.locator("#channel-composer-input").fill("/drops take")
    click(page.get_by_role("option", name="/drops take"))
    expect(page.locator(".command-suggestion")).to_have_count(6)


@pytest.mark.thorough
def test_two_members_who_have_read_nothing_get_a_game_with_one_press_each(page):
    click(button(page, "Play someone"))
    expect(button(page, "Join")).to_be_visible()
    act_as(page, "Bo")
    click(button(page, "Play someone"))
    expect(button(page, "Row 1")).to_be_visible()


@pytest.mark.thorough
def test_five_turns_in_five_games_are_played_by_next_game(page):
    for number in range(5):
        click(button(page, "Play the computer"))
        expect(channel(page).get_by_text("Your game has begun")).to_have_count(number + 1)
    visited = set()
    for waiting in range(4, -1, -1):
        press(page, "Row 1")
        visited.add(page.get_by_label("Go to", exact=True).input_value())
        if waiting:
            with page.expect_navigation():
                click(channel(page).get_by_role("link", name="Next game").last)
            expect(button(page, "Row 1")).to_be_in_viewport()
    snap(page, "next-game")
    assert len(visited) == 5


def test_a_click_made_while_the_page_is_busy_is_kept(page):
    send(page, "/happy new")
    button(page, "Start").wait_for()
    settle(page)
    page.evaluate(
        "buttons => buttons.forEach(each => each.click())",
        [button(page, label).element_handle() for label in ("How to play", "Add computer")],
    )
    expect(channel(page).get_by_text("Computer 1")).to_be_visible()
