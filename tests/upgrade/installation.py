"""An installation that the maker fills, or that starts from a release's database."""

from contextlib import ExitStack, contextmanager

from tests.support.coach_script import DRAFT, INTENT, TEACHING, VERDICT, coaching
from tests.support.desk import Desk
from tests.support.document_script import POINTERS, slip_pointers
from tests.support.intake_chat import READING, stating
from tests.support.model_server import ScriptedModel
from tests.support.questions_script import helpful
from tests.support.servers import Redis
from tests.upgrade import dumps

# With rates of its own, so that a new price list changes no cost.
MODEL = {"model": "gpt-4.1-mini", "model_rates": "0.4,1.6,0.1"}
ROLES = ("admin", "client", "underwriter", "auditor", "monitor")
# They have a real key's shape, and can't be taken for one.
KEYS = {name: f"ldk_{number:048}" for number, name in enumerate((*ROLES, "revoked"))}


def every_agent(asked):
    if asked.shape == POINTERS:
        return slip_pointers()
    if asked.shape in (INTENT, TEACHING, DRAFT, VERDICT):
        return coaching()(asked)
    return stating()(asked) if asked.shape == READING else helpful(asked)


class ScriptedDesk(Desk):
    def __init__(self, folder, **settings):
        self.model = ScriptedModel(every_agent)
        super().__init__(folder, model_url=self.model.url, **MODEL, **settings)

    def close(self):
        super().close()
        self.model.close()


class KeptDesk(ScriptedDesk):
    """Its database is kept from one release to the next, with its keys."""

    def key(self, role="admin"):
        return KEYS[role]


@contextmanager
def fresh(folder, **settings):
    """On SQLite, and serving."""
    desk = ScriptedDesk(folder, **settings)
    try:
        yield desk.start()
    finally:
        desk.close()


@contextmanager
def serving(folder, postgres=None, dump=None, broker=True):
    """Migrated and serving. With a broker no worker is started, so open jobs stay as they are."""
    with ExitStack() as cleanup:
        desk = KeptDesk(folder, database_url=postgres and postgres.new_database())
        cleanup.callback(desk.close)
        if broker:
            redis = Redis(desk.folder)
            cleanup.callback(redis.stop)
            desk.settings["broker_url"] = redis.url
        if dump:
            dumps.load(desk, dump)
        desk.cli("db", "upgrade")
        desk.start_server()
        yield desk


@contextmanager
def working(folder, postgres, dump):
    """As each database is usually run: SQLite in one process, and PostgreSQL with a worker."""
    with serving(folder, postgres, dump, broker=bool(postgres)) as desk:
        if postgres:
            desk.start_worker()
        yield desk
