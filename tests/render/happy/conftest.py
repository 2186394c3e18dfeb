import gettext
import re
from math import ceil

import pytest

from bot.text import texts


class Longer(gettext.NullTranslations):
    """Writes every letter as a ü, and makes each message 40% longer."""

    def gettext(self, message):
        parts = re.split(r"(\{\w+\})", message)
        extra = ceil(0.4 * sum(map(len, parts[::2]))) if re.search("[a-z]", message) else 0
        parts[::2] = [re.sub("[A-Za-z]", "ü", part) for part in parts[::2]]
        return "".join(parts) + "ü" * extra

    def ngettext(self, one, many, number):
        return self.gettext(one if number == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture
def longer(monkeypatch):
    """The code of a made-up language, in which any English that is left stands out."""
    real = texts.catalogue
    monkeypatch.setattr(texts, "catalogue", lambda code: Longer() if code == "zz" else real(code))
    return "zz"
