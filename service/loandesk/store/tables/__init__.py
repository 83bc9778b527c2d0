"""The schema. JSON is kept as text, so that it reads back byte for byte on either database."""

from sqlalchemy import Table
from sqlmodel import SQLModel

from loandesk.store.tables import access, applications, feed, files, work  # noqa: F401 (they declare the tables)


def _table(name: str) -> Table:
    return SQLModel.metadata.tables[name]


api_keys = _table("api_keys")
people = _table("people")
sign_on_marks = _table("sign_on_marks")
sessions = _table("sessions")
idempotency_keys = _table("idempotency_keys")
applicants = _table("applicants")
cases = _table("cases")
case_words = _table("case_words")
history = _table("history")
policies = _table("policies")
prompts = _table("prompts")
jobs = _table("jobs")
steps = _table("steps")
model_calls = _table("model_calls")
usage_totals = _table("usage_totals")
counters = _table("counters")
decisions = _table("decisions")
intakes = _table("intakes")
documents = _table("documents")
imports = _table("imports")
named_imports = _table("named_imports")
imported_rows = _table("imported_rows")
column_maps = _table("column_maps")
policy_drafts = _table("policy_drafts")
backtests = _table("backtests")
backtest_applicants = _table("backtest_applicants")
events = _table("events")
webhooks = _table("webhooks")
deliveries = _table("deliveries")
