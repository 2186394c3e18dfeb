"""Holding all that a channel ever showed against the record that its game exported."""

from collections import defaultdict
from random import Random

from bot.engine.records import read_record, seal_of
from bot.games import GAMES, RULES
from bot.opponents.levels import Level
from tests.soak.match import press_of


def audit(rig, matches, spoiled=()):
    """Each turn had one board, apart from the first of those matches whose turn trouble spoiled."""
    rig.count("games", len(matches))
    rig.count("moves", sum(_audit(match, match in spoiled) for match in matches))
    if hard := sum(match.level == "hard" for match in matches):
        rig.count("games against hard", hard)
    if late := sum(len(m.channel.ever_posted) - len(_without_late_copies(m)) for m in matches):
        rig.count("copies after the nonce window", late)


def _audit(match, spoiled):
    record = read_record(match.record, RULES)
    views = [position.view for position in record.positions()]
    people = {n for n, name in enumerate(record.players) if not name.startswith("Computer")}
    timed_out = bool(match.said("time ran out"))
    boards, firsts = defaultdict(list), _without_late_copies(match)
    for message in match.channel.ever_posted:
        if message.versions[0].attachments:
            _shows_only_what_was_kept(match, message, record, views)
            if message in firsts:
                boards[press_of(message.versions[0].controls).number].append(message)
    if not timed_out:
        _each_move_was_asked_for(match, record, views, people)
    if match.level:
        _the_computer_kept_to_its_level(match, record, views)

    due = [
        number
        for number, view in enumerate(views)
        if view.to_move is None
        or (
            view.to_move in people
            and (not number or views[number - 1].turns_done < view.turns_done)
        )
    ]
    assert set(due) <= set(boards), f"a board is missing in {match}"
    for extra in set(boards) - set(due):  # half a turn is an edit, unless Discord fails that
        assert views[extra].to_move in people and _edit_failed(match), f"out of place in {match}"
    if spoiled:
        assert len(boards[0]) > 1, f"no fresh board in {match}"
        del boards[0][:-1]
    once = [*boards.values(), match.said("** lobby")]
    if len(record.players) > 1:
        once.append(match.said("begins!"))
    if match.said("**Ratings:**"):
        once.append(match.said(seal_of(record.deal, record.salt)))
    for copies in once:
        assert sum(copy in firsts for copy in copies) == 1, f"{copies} is not one post in {match}"
    result = GAMES[match.game].words.result(views[-1], _names(match, record))
    assert result in boards[len(record.moves)][0].content, f"another result in {match}"
    return len(record.moves)


def _names(match, record):
    """As messages give them. A record leaves out a computer's level."""
    levels = {"Computer 1": match.level or "normal"}
    return [
        f"{name} ({levels.get(name, 'normal')})"
        if name.startswith("Computer") and GAMES[match.game].skill
        else name
        for name in record.players
    ]


def _edit_failed(match):
    edits = ("callback", "edit_reply", "edit_message")
    requests = (each for each in match.stub.requests if each.channel_id == match.channel.id)
    return any(each.route in edits and each.status not in (200, 204) for each in requests)


def _shows_only_what_was_kept(match, message, record, views):
    """A picture's alt text spells out the position, so a lost move would show here."""
    words = GAMES[match.game].words
    for version in message.versions:
        if not version.attachments:
            assert not version.controls and "<@" not in version.content, f"half shrunk in {match}"
            continue
        number = press_of(version.controls).number
        assert number < len(views), f"move {number} was announced and lost in {match}"
        shown, kept = (
            version.attachments[0].description,
            words.alt_text(views[number], _names(match, record)),
        )
        assert shown.removesuffix("…") == kept[: len(shown.removesuffix("…"))], match


def _each_move_was_asked_for(match, record, views, people):
    """A move applied twice would stand at a number for which nobody asked for it."""
    typed, finishing = list(match.typed), None
    for number, (move, view) in enumerate(zip(record.moves, views, strict=False)):
        asked = {wish.lower() for wish in match.pressed[number]}
        finishing = view.turns_done if "finish" in asked else finishing
        move = "roll" if move.startswith("roll") else move.lower()
        if view.to_move in people and move not in asked and finishing != view.turns_done:
            fitting = [wish for wish in typed if wish[0] <= number and wish[1] == move]
            assert fitting, f"nobody asked for move {number + 1}, {move}, in {match}"
            typed.remove(fitting[-1])


def _the_computer_kept_to_its_level(match, record, views):
    """`hard` thinks in a process of its own, and must choose the same whatever dies meanwhile."""
    seat, choose = record.players.index("Computer 1"), GAMES[match.game].choose
    for number, (move, view) in enumerate(zip(record.moves, views, strict=False)):
        if view.to_move == seat:
            assert move == choose(view, Level(match.level), Random(f"{record.salt}:{number}"))


def _without_late_copies(match):
    """Discord forgets a nonce after a while, and then nothing can prevent a second copy."""
    posted_at, firsts = {}, []
    for message in match.channel.ever_posted:
        if message.nonce in posted_at:
            assert message.posted_at - posted_at[message.nonce] > match.stub.nonce_window, match
        else:
            firsts.append(message)
        posted_at[message.nonce] = message.posted_at
    return firsts
