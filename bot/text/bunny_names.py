"""The shipped deck's bunnies have names in every language. Deals and records keep the English."""

from bot.text import Text, phrase_in

CONTEXT = "bunny name"
LONGEST = 10
"""A card has room for so many letters."""
_SHIPPED = """
Acorn Bagel Barley Basil Biscuit Bluebell Bobbin Bramble Breezy Brioche Bumble Butterbean Buttercup
Button Caramel Chestnut Churro Cinnamon Clover Cobble Cocoa Comet Cricket Crumble Crumpet Custard
Daisy Dandelion Domino Doodle Dot Dumpling Fennel Fern Flurry Freckles Fudge Ginger Gumdrop Hazel
Honey Hopscotch Ivy Jellybean Juniper Lupin Maple Marigold Marzipan Meadow Misty Mittens Mochi Moss
Muffin Nibbles Noodle Nougat Nutmeg Olive Pancake Parsnip Peanut Pebble Pickle Pip Pistachio Pompom
Popcorn Poppy Posy Praline Pretzel Primrose Pudding Puddle Pumpkin Quince Rascal Saffron Scamper
Scone Sesame Sherbet Skip Smudge Snowdrop Snuggles Socks Sorrel Sprout Strudel Tansy Thimble Thistle
Toffee Tofu Truffle Tuft Tulip Tumble Turnip Twinkle Velvet Waffle Whiskers Wiggles Willow Wren
Yarrow Ziggy Zigzag
"""
NAMES = {name: phrase_in(CONTEXT, name) for name in _SHIPPED.split()}


def bunny_name(name: str, own: bool) -> Text | None:
    """None for a name from someone's own deck, which is their text and must be escaped."""
    return None if own else NAMES.get(name)
