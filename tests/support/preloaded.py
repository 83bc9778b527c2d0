"""What every Loandesk process would otherwise do for itself, done once in the process that forks them."""

import gc
from importlib import import_module

from loandesk.console.pages import _templates

for name in (
    *("alembic.command", "alembic.config", "openai.resources.chat", "psycopg", "pytest", "redis"),
    *("sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite"),
    *("loandesk.cli.main", "loandesk.cli.server", "loandesk.llm.gateway", "loandesk.runtime"),
    *("loandesk.store.adoption", "loandesk.store.schema", "loandesk.usecases.verification"),
    *("loandesk_worker.worker", "tests.support.processes"),
):
    import_module(name)
for name in _templates.list_templates():
    _templates.get_template(name)
gc.freeze()  # or each child's first collection copies the whole heap
