"""What the console's tests share."""

import pytest

from tests.support.browser import signed_in


@pytest.fixture(scope="module")
def underwriter(desk):
    return signed_in(desk)
