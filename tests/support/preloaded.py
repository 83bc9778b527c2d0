"""What every Loandesk process would otherwise do for itself, done once in the process that forks them."""

import gc
from importlib import import_module

from fastapi.routing import iter_route_contexts

from loandesk.app import create_app
from loandesk.cli import server
from loandesk.console.pages import _templates

for name in (
    *("alembic.command", "alembic.config", "psycopg", "pytest", "redis"),
    *("openai.resources.chat.chat", "genai_prices.data", "httpcore2", "truststore"),
    *("celery.worker.components", "celery.worker.consumer", "celery.worker.strategy", "celery.app.amqp"),
    *("celery.backends.base", "kombu.transport.memory", "kombu.transport.redis"),
    *(
        "uvicorn.protocols.http.auto",
        "uvicorn.protocols.websockets.auto",
        "uvloop",
        "anyio._backends._asyncio",
    ),
    *("loandesk.jobs.work.review", "langchain_core.tracers.context"),
    *("sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite"),
    *("loandesk.cli.main", "loandesk.llm.gateway", "loandesk.runtime"),
    *("loandesk.store.adoption", "loandesk.store.schema", "loandesk.usecases.verification"),
    *("loandesk_worker.worker", "loandesk.jobs.outbox", "tests.support.processes"),
):
    import_module(name)
for name in _templates.list_templates():
    _templates.get_template(name)

# FastAPI works out its routes at the first request. A child serves one application, so it can take this one.
_app = create_app(None)
list(iter_route_contexts(_app.routes))


def _app_around(state):
    if state.services.settings.path_prefix:  # it needs one more layer
        return create_app(state)
    _app.state.loandesk = state
    return _app


server.create_app = _app_around
gc.freeze()  # or each child's first collection copies the whole heap
