"""A made-up language, 40% longer than English, in which any English that is left stands out."""

import gettext
import re
from math import ceil
from unittest.mock import patch

from bot.text import texts, translate

LONGER = "x-longer"
_ACCENTED = str.maketrans("aeiouyAEIOUY", "äéíöüÿÄÉÍÖÜÝ")


class _Longer(gettext.NullTranslations):
    def gettext(self, message):
        parts = re.split(r"(\{\w+\})", message)
        extra = (
            ceil(0.4 * sum(map(len, parts[::2]))) if re.search("[a-z]", "".join(parts[::2])) else 0
        )
        parts[::2] = [part.translate(_ACCENTED) for part in parts[::2]]
        return "".join(parts) + ("ñíé" * extra)[:extra]

    def ngettext(self, one, many, number):
        return self.gettext(one if number == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


def with_longer_language():
    real = texts.catalogue
    return patch.object(
        texts, "catalogue", lambda code: _Longer() if code == LONGER else real(code)
    )


def english_in(text, names=()):
    """The words that kept a plain vowel, other than `names`."""
    words = re.findall(r"[A-Za-z]{2,}", translate(text, LONGER))
    return {word for word in words if re.search("[aeiouy]", word)} - set(names)
