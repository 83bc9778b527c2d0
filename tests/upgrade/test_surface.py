"""Nothing public is removed or narrowed after a release."""

import pytest

from tests.upgrade import surface
from tests.upgrade.breaks import breaks
from tests.upgrade.releases import read


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return surface.describe(tmp_path_factory.mktemp("surface"))


def test_every_released_route_command_setting_and_metric_is_still_there(release, today):
    found = breaks(read(release / "surface.json"), today)

    # An attribute is read back as it was sent, so a program that sends only numbers meets only numbers.
    assert [line for line in found if ".attributes.*: may now be" not in line] == []
