"""Every test here runs for each release's folder, and those of a database for each database."""

import pytest

from tests.upgrade.releases import DATABASES, RELEASES, read


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module", params=DATABASES)
def kept(request, release):
    """The folder of one database."""
    return release / request.param


@pytest.fixture(scope="module")
def held(kept):
    return read(kept / "held.json")


@pytest.fixture(scope="module")
def site(request, kept, tmp_path_factory):
    """Where to install it: a folder, a PostgreSQL server if it needs one, and the dump."""
    postgres = request.getfixturevalue("postgres") if kept.name == "postgresql" else None
    return tmp_path_factory.mktemp("upgraded"), postgres, kept / "database.sql"
