"""A deck file that a group might bring."""


def own_deck(cards=140, name="Nibbles {n}"):
    rows = [f"{name.format(n=n)};Blue;carrots, apples;2 Carrots" for n in range(cards)]
    return "\r\n".join(["My deck", "Bunny;Color;Needs;Back", *rows]).encode("utf-16")
