"""Comparing pictures."""

from hashlib import sha256
from io import BytesIO

from PIL import Image


def pixels(png):
    """Compare these, not files: now and then ISA-L packs the same pixels into other bytes."""
    picture = Image.open(BytesIO(png)).convert("RGB")
    return picture.size, sha256(picture.tobytes()).hexdigest()
