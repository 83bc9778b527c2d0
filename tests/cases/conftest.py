"""One desk for a module's cases, under a policy that prices loans."""

import pytest

from tests.support.closing import POLICY, key_named


@pytest.fixture(scope="module")
def desk(new_shared_desk, layout):
    made = new_shared_desk(layout)
    made.api.post("/policies", json={"text": POLICY}).raise_for_status()
    yield made
    made.cli("audit", "verify")  # whatever the tests did, the record must hold


@pytest.fixture(scope="module")
def first(desk):
    return desk.client(key_named(desk, "First Approver"))


@pytest.fixture(scope="module")
def second(desk):
    return desk.client(key_named(desk, "Second Approver"))
