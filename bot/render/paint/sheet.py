"""The sheet on which a picture is pasted together."""

from collections.abc import Hashable

from PIL import Image

from bot.render.paint.palette import INK, Rgb, index
from bot.render.paint.png import encode
from bot.render.paint.sprites import Drawing, Sprite, icon
from bot.render.paint.text import lettering

WIDTH, HEIGHT = 1100, 820
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Sheet:
    """A copy of a backdrop of any size, such as `sprites.backdrop(drawing, 1100, 1100, WOOD)`."""

    def __init__(self, backdrop: Image.Image) -> None:
        self.image = backdrop.copy()
        self.width, self.height = backdrop.size

    def paste(self, sprite: Sprite, left: float, top: float) -> None:
        self.image.paste(sprite.image, (int(left), int(top)), sprite.mask)

    def put(self, sprite: Sprite, x: float, y: float) -> None:
        """Paste a sprite by its middle."""
        width, height = sprite.image.size
        self.paste(sprite, x - width // 2, y - height // 2)

    def icon(
        self, drawing: Drawing, x: float, y: float, width: int, on: Rgb, *details: Hashable
    ) -> None:
        self.put(icon(drawing, width, on, *details), x, y)

    def bar(self, left: int, top: int, width: int, height: int, colour: Rgb) -> None:
        self.image.paste(index(colour), (left, top, left + width, top + height))

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: int,
        on: Rgb,
        *,
        room: int = WIDTH,
        align: float = CENTRE,
        ink: Rgb = INK,
    ) -> int:
        """Write one line with its middle at height `y`, and return its width."""
        sprite = lettering(text, size, room, ink, on)
        width, height = sprite.image.size
        self.paste(sprite, x - int(width * align), y - height // 2)
        return width

    def png(self) -> bytes:
        return encode(self.image)
