"""A game's pictures as a GIF."""

from io import BytesIO
from itertools import repeat

import pytest
from PIL import Image, ImageSequence

from benchmarks.contact_sheet import FRIENDS, draw, recorded
from bot.engine.errors import Refusal
from bot.render.animation import animate
from bot.render.paint.palette import BLUE, RED, index
from bot.render.paint.sheet import encode

TEN_MIB = 10 * 2**20


@pytest.fixture(scope="module")
def frames():
    return [draw(view, FRIENDS) for view in recorded("drops-2-players-1")[-4:]]


def plain_png(size, colour):
    return encode(Image.new("P", size, index(colour)))


def test_the_gif_loops_through_the_very_same_pictures_and_rests_on_the_last(frames):
    gif, times = Image.open(BytesIO(animate(iter(frames), TEN_MIB))), []
    assert gif.info["loop"] == 0
    for frame, png in zip(ImageSequence.Iterator(gif), frames, strict=True):
        assert frame.convert("RGB").tobytes() == Image.open(BytesIO(png)).convert("RGB").tobytes()
        times.append(frame.info["duration"])
    assert times[-1] > 2 * max(times[:-1])


def test_it_shrinks_to_fit_and_keeps_every_frame(frames):
    gif = animate(frames, 100_000)
    assert len(gif) <= 100_000
    assert Image.open(BytesIO(gif)).n_frames == len(frames)


def test_pictures_may_differ_in_size():
    gif = animate([plain_png((200, 100), RED), plain_png((150, 120), BLUE)], TEN_MIB)
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))]
    assert [frame.size for frame in frames] == [(200, 120)] * 2
    assert [frame.getpixel((100, 60)) for frame in frames] == [RED, BLUE]


def test_a_picture_that_repeats_is_still_a_frame(frames):
    assert Image.open(BytesIO(animate([frames[0]] * 3, TEN_MIB))).n_frames == 3


def test_one_picture_is_enough(frames):
    assert Image.open(BytesIO(animate(frames[:1], TEN_MIB))).n_frames == 1


def test_a_limit_that_nothing_could_meet_is_refused(frames):
    with pytest.raises(Refusal, match="too large"):
        animate(frames, 500)


def test_endless_frames_are_refused(frames):
    with pytest.raises(Refusal, match="at most 256"):
        animate(repeat(frames[0]), TEN_MIB)
