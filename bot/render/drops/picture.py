"""The picture of a view."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from bot.engine.drops.position import DropsView
from bot.render.names import Player


def draw(view: DropsView, players: Sequence[Player]) -> bytes:
    image = Image.new("L", (1100, 700), 240)
    ImageDraw.Draw(image).text((40, 40), f"Turn {len(view.turns)}: {view.legal_moves()}", 0)
    out = BytesIO()
    image.save(out, "PNG")
    return out.getvalue()
