"""What a league does next, when Discord or another process is in the way."""

from datetime import timedelta

from bot.leagues.model import Holdup, LeaguePost
from bot.leagues.rules import sign_up, work
from bot.leagues.rules.work import HeldUp, Job
from bot.runtime import outbox
from bot.runtime.outbox import Failed, Obstacle
from tests.leagues.seasons import NOW, ORGANISER, dealt, play_all, signed_up, started


def post_all(league):
    """The kinds that were owed."""
    owed = list(league.outbox)
    for post in owed:
        work.posted(league, NOW, post, 7, league.holdup)
    return [post.kind for post in owed]


def test_a_first_post_keeps_its_nonce_whoever_joins_meanwhile():
    league = signed_up([])
    (first,) = league.outbox
    sign_up.join(league, NOW, ORGANISER)
    assert league.outbox[0] == first and len(league.outbox) == 2


def test_the_next_thread_waits_as_long_as_discord_says_and_the_organiser_hears_of_it_once():
    league = started(8)
    post_all(league)
    work.held_up(league, NOW, HeldUp(Holdup.TOO_FAST, retry_after=280))
    assert LeaguePost.NOTICE in post_all(league)
    work.schedule(league, NOW)
    assert league.due_at == NOW + timedelta(seconds=280)

    work.opened(league, NOW, 0, dealt(league, 0))
    work.held_up(league, NOW, HeldUp(Holdup.TOO_FAST, retry_after=280))
    assert post_all(league) == [LeaguePost.STANDINGS]


def test_a_post_that_fails_holds_up_neither_the_games_nor_the_end():
    league = started(4)
    work.post_failed(league, NOW, league.outbox[0], Failed(passing=True, retry_after=10**7))
    assert work.next_step(league, NOW).job is Job.OPEN_GAME
    assert work.next_step(league, league.ends_at).job is Job.FINISH_GAME


def test_deleted_standings_are_posted_again_before_the_note_that_links_to_them():
    league = started(4)
    post_all(league)
    play_all(league, strength=abs)
    work.post_failed(league, NOW, league.outbox[0], Failed(passing=False, message_gone=True))
    assert league.message_id is None
    assert post_all(league) == [LeaguePost.SIGN_UP, LeaguePost.SUMMARY]


def test_a_league_whose_channel_is_deleted_ends_at_once():
    league = started(4)
    work.post_failed(league, NOW, league.outbox[0], Failed(False, Obstacle.DELETED))
    assert work.next_step(league, NOW).job is Job.FINISH_GAME


def test_a_second_process_waits_for_the_first_ones_lease():
    league = started(4)
    for process in ("first", "second"):
        work.claim(league, NOW, process)
    work.schedule(league, NOW)
    assert (league.lease_holder, league.due_at) == ("first", NOW + outbox.LEASE)
    work.claim(league, league.due_at, "second")
    assert league.lease_holder == "second"
