"""Fixtures that start real services. Each test's processes end with it."""

import contextlib
import gc
import itertools
import os
import shutil

import pytest

from tests.support.desk import Desk
from tests.support.model_server import ScriptedModel
from tests.support.servers import Postgres, Redis

LAYOUTS = ("embedded", "split")  # SQLite in one process; PostgreSQL, Redis and a separate worker


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks every module and test again


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"A skip is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """Copying a migrated database is quicker than migrating each of hundreds."""
    desk = Desk(tmp_path_factory.mktemp("migrated"))
    desk.cli("db", "upgrade")
    return desk.settings["data_dir"]


@pytest.fixture(scope="session")
def migrated_postgres(postgres, tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("migrated"), database_url=postgres.new_database())
    desk.cli("db", "upgrade")
    return desk.database_url


@contextlib.contextmanager
def _desks(request, tmp_path_factory):
    numbers, home = itertools.count(), tmp_path_factory.mktemp("desks")
    with contextlib.ExitStack() as cleanup:

        def make(layout="embedded", model=None, start=True, **settings):
            if isinstance(model, ScriptedModel):
                settings = {"model_url": model.url, "model_rates": "listed"} | settings
                model = "gpt-4.1-mini"
            desk = Desk(home / str(next(numbers)), model=model, **settings)
            is_copied = start and not {"database_url", "data_dir"} & settings.keys()
            if layout == "split":
                desk.redis = Redis(desk.folder)
                cleanup.callback(desk.redis.stop)
                desk.settings["broker_url"] = desk.redis.url
                if "database_url" not in settings:
                    like = [request.getfixturevalue("migrated_postgres")] if is_copied else []
                    desk.settings["database_url"] = request.getfixturevalue("postgres").new_database(*like)
            elif is_copied:
                shutil.copytree(request.getfixturevalue("migrated_sqlite"), desk.settings["data_dir"])
            cleanup.callback(desk.close)
            return desk.start(migrate=not is_copied) if start else desk

        yield make


@pytest.fixture
def new_desk(request, tmp_path_factory):
    """`new_desk(layout, model=model, start=True, **settings)`: one for this test alone."""
    with _desks(request, tmp_path_factory) as make:
        yield make


@pytest.fixture(scope="module")
def new_shared_desk(request, tmp_path_factory):
    with _desks(request, tmp_path_factory) as make:
        yield make


@pytest.fixture(scope="module", params=LAYOUTS)
def layout(request):
    return request.param


@pytest.fixture(scope="module")
def desk(new_shared_desk, layout):
    """In rules mode, in each layout. A module's tests share it, so give applicants fresh ids."""
    return new_shared_desk(layout)


@pytest.fixture(scope="module")
def shared_model():
    server = ScriptedModel()
    yield server
    server.close()


@pytest.fixture
def model(shared_model):
    """The scripted model, with the sensible script and an empty log."""
    shared_model.reset()
    return shared_model


@pytest.fixture(scope="module")
def model_desk(new_shared_desk, layout, shared_model):
    """As `desk`, with the scripted model."""
    return new_shared_desk(layout, model=shared_model)
