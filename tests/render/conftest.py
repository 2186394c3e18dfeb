import pytest

from tests.pseudo import pseudo_language


@pytest.fixture(scope="module")
def longer():
    """The code of a made-up language, 40% longer, in which any English that is left stands out."""
    with pseudo_language() as language:
        yield language
