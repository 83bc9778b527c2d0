"""The short form of `make chaos`: every fault, once."""

from tests.chaos.faults import FAULTS
from tests.chaos.promises import check_promises
from tests.chaos.run import ChaosRun


def test_nothing_is_lost_or_paid_for_twice_while_everything_fails(tmp_path):
    with ChaosRun(tmp_path, seed=1) as run:
        run.play(reviews=180, faults=len(FAULTS))
        figures = check_promises(run)

    assert len(figures["faults"]) == len(FAULTS)
    assert figures["resumed_reviews"] > 0
    assert figures["documents_read_by"].keys() >= {"code", "model"}
    assert figures["incomes"].keys() >= {"contradicted", "unverified"}
    assert figures["decisions"].keys() == {"approved", "denied"}
    assert figures["webhook_requests"].keys() >= {204, 503}
    assert figures["ledger_rows"].keys() >= {"error", "rate_limited"}
