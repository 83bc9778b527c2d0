"""What every Loandesk process would otherwise do for itself, done once in the process that forks them."""

import gc
from importlib import import_module

from loandesk.console.pages import _templates

for name in (
    *("alembic.command", "alembic.config", "psycopg", "pytest", "redis"),
    *("genai_prices.data", "httpcore2", "truststore"),
    *("celery.worker.components", "celery.worker.consumer", "celery.worker.strategy", "celery.app.amqp"),
    *("celery.backends.base", "kombu.transport.memory", "kombu.transport.redis"),
    *("uvicorn.protocols.http.auto", "uvloop", "anyio._backends._asyncio"),
    *("loandesk.jobs.work.review", "langchain_core.tracers.context"),
    *("sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite"),
    *("loandesk.cli.server", "loandesk.console.routers"),
    *("loandesk.cli.main", "loandesk.llm.gateway", "loandesk.runtime"),
    *("loandesk.store.adoption", "loandesk.store.schema", "loandesk.usecases.verification"),
    *("loandesk_worker.worker", "loandesk.jobs.outbox", "tests.support.processes"),
):
    import_module(name)
for name in _templates.list_templates():
    _templates.get_template(name)
gc.freeze()  # or each child's first collection copies the whole heap
