"""Publishing a policy in another currency relabels nothing."""

import re

from tests.console.lender import publish
from tests.console.reading import NEW, address, words
from tests.support.browser import signed_in
from tests.support.desk import sample


def test_amounts_keep_their_currency_when_the_policys_changes(new_desk):
    desk = new_desk()
    visitor = signed_in(desk)

    def store(applicant_id, amount, **more):
        desk.api.put(
            f"/applicants/{applicant_id}", json=sample(requested_amount=amount, currency=None) | more
        )

    def amounts(path):
        return set(re.findall(r"(?:[A-Z]{3} )?7,00\d", words(visitor.get(path))))

    first = desk.review(sample(requested_amount=7001, currency=None), "reviewed")
    store("idle", 7002)
    store("stated", 7003, currency="EUR")
    assert amounts("/console?stage=all") == {"INR 7,001", "INR 7,002", "EUR 7,003"}

    publish(desk)
    store("later", 7004)
    labelled = {"reviewed": "INR 7,001", "idle": "7,002", "stated": "EUR 7,003", "later": "USD 7,004"}
    assert amounts("/console?stage=all") == set(labelled.values())
    for applicant_id, amount in labelled.items():
        assert amounts(f"/console/applicants/{applicant_id}") == {amount}
    again = desk.review(sample(requested_amount=7001, currency=None), "reviewed")
    for review in first, again:
        assert "Requested amount INR 7,001" in words(visitor.get(address(review)), "record")
    assert "Empty means INR." in visitor.get("/console/applicants/reviewed/edit").text
    assert "Empty means that of the policy at its next" in visitor.get("/console/applicants/idle/edit").text
    assert "Empty means USD." in visitor.get(NEW).text
