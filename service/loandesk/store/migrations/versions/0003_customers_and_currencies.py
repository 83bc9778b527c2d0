"""Lets applicants be found by customer, and fixes the currency of each reviewed record that names none."""

import json

import sqlalchemy as sa
from alembic import op

from loandesk.domain.yaml_file import load_yaml

revision = "0003"
down_revision = "0002"

_WITH_A_CUSTOMER = sa.text(
    """SELECT id, record FROM applicants WHERE id > :after AND record LIKE '%"customer_id"%'
    ORDER BY id LIMIT 5000"""
)
_SET_CUSTOMER = sa.text("UPDATE applicants SET customer_id = :customer WHERE id = :id")
_SET_CURRENCY = sa.text(
    """UPDATE applicants SET assumed_currency = :currency
    WHERE latest_review_id IN (SELECT id FROM jobs WHERE policy_version = :version)
    AND record NOT LIKE :names_a_currency"""
)


def upgrade() -> None:
    op.add_column("applicants", sa.Column("customer_id", sa.String()))
    op.add_column("applicants", sa.Column("assumed_currency", sa.String()))
    conn, after = op.get_bind(), ""
    while rows := conn.execute(_WITH_A_CUSTOMER, {"after": after}).all():
        customers = [
            {"id": id_, "customer": json.loads(record).get("customer_id") or None} for id_, record in rows
        ]
        conn.execute(_SET_CUSTOMER, customers)
        after = rows[-1].id
    op.create_index("ix_applicants_customer", "applicants", ["customer_id"])
    # The newest review is the one that a person has seen, or has decided.
    for version, text in conn.execute(sa.text("SELECT version, text FROM policies")).all():
        if currency := load_yaml(text).value.get("currency"):
            conn.execute(
                _SET_CURRENCY,
                {"currency": currency.upper(), "version": version, "names_a_currency": '%"currency":"%'},
            )
